//! Fonts as TrueType, as ttf-parser reads them.

use std::fs;

use packlens_fixtures::{Writer, movie, tag};
use resvg::usvg::{Node, Options, Resolvers, Tree};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::movies::{font, static_text};
use crate::support::{corpus, extracted};

/// The points of an outline, on its curves and off them.
#[derive(Default)]
struct Points(Vec<(f32, f32)>);

impl OutlineBuilder for Points {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push((x, y));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.0.extend([(control_x, control_y), (x, y)]);
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        panic!("TrueType has no cubic curves");
    }

    fn close(&mut self) {}
}

fn points(face: &Face, glyph: GlyphId) -> Vec<(f32, f32)> {
    let mut points = Points::default();
    face.outline_glyph(glyph, &mut points);
    points.0
}

fn true_type(tags: &[Vec<u8>]) -> Vec<u8> {
    let files = extracted(movie(8, 0, tags.concat()));
    files
        .into_iter()
        .find(|file| file.name == "fonts/1.ttf")
        .unwrap()
        .bytes
}

#[test]
fn a_font_keeps_its_name_codes_outlines_advances_and_kerning() {
    let file = true_type(&[font(1, "Blocks")]);
    let face = Face::parse(&file, 0).unwrap();
    assert_eq!(face.names().get(0).unwrap().to_string().unwrap(), "Blocks");
    let [a, b] = ['A', 'B'].map(|letter| face.glyph_index(letter).unwrap());
    assert_eq!(face.units_per_em(), 1024);
    assert_eq!(
        points(&face, b),
        [
            (0.0, 256.0),
            (256.0, 256.0),
            (256.0, 0.0),
            (0.0, 0.0),
            (0.0, 256.0)
        ]
    );
    assert_eq!(
        [a, b].map(|glyph| face.glyph_hor_advance(glyph)),
        [Some(1024), Some(512)]
    );
    let kerning = face
        .tables()
        .kern
        .unwrap()
        .subtables
        .into_iter()
        .next()
        .unwrap();
    assert_eq!(
        (kerning.glyphs_kerning(a, b), kerning.glyphs_kerning(b, a)),
        (Some(-128), None)
    );
}

#[test]
fn a_font_without_a_layout_takes_its_advances_from_static_text() {
    let blank_glyphs = Writer::new().u16s(&[1, 4, 6]).bytes([0x10, 0, 0x10, 0]);
    let file = true_type(&[tag(10, blank_glyphs), static_text(2, 1)]);
    // 50 pixels at a height of 40.
    assert_eq!(
        Face::parse(&file, 0).unwrap().glyph_hor_advance(GlyphId(1)),
        Some(1280)
    );
}

#[test]
fn real_fonts_have_the_outlines_of_their_svg_sheets() {
    let Some(corpus) = corpus() else { return };
    let mut glyphs = 0;
    for entry in fs::read_dir(corpus.join("frames")).unwrap().flatten() {
        if entry
            .path()
            .extension()
            .is_none_or(|extension| extension != "swf")
        {
            continue;
        }
        for [sheet, font] in extracted(fs::read(entry.path()).unwrap()).array_windows() {
            if font.name.ends_with(".ttf") {
                glyphs += compare(&sheet.bytes, &Face::parse(&font.bytes, 0).unwrap());
            }
        }
    }
    assert!(glyphs > 50, "{glyphs}");
}

/// Returns how many glyphs have been compared.
fn compare(sheet: &[u8], face: &Face) -> usize {
    let sheet = Tree::from_data(sheet, &Options::default(), &Resolvers::default()).unwrap();
    // DefineFont3 has twice as many units as its TrueType file.
    let scale = if face.units_per_em() == 1024 {
        1.0
    } else {
        2.0
    };
    let mut compared = 0;
    for index in 1..face.number_of_glyphs() {
        let own: Vec<_> = points(face, GlyphId(index))
            .into_iter()
            .map(|(x, y)| (scale * x, -scale * y))
            .collect();
        let drawn: Vec<_> = match sheet.node_by_id(&format!("glyph{}", index - 1)) {
            Some(Node::Group(group)) if let [Node::Path(path)] = group.children() => path
                .data()
                .points()
                .iter()
                .map(|point| (point.x, point.y))
                .collect(),
            _ => Vec::new(),
        };
        let is_among = |(x, y): &(f32, f32), others: &[(f32, f32)]| {
            others
                .iter()
                .any(|other| (x - other.0).abs() <= 1.0 && (y - other.1).abs() <= 1.0)
        };
        assert!(
            own.iter().all(|point| is_among(point, &drawn))
                && drawn.iter().all(|point| is_among(point, &own)),
            "glyph {index}"
        );
        compared += usize::from(!own.is_empty());
    }
    compared
}
