//! A font as a TrueType file.

use std::collections::BTreeMap;

use write_fonts::FontBuilder;
use write_fonts::read::tables::glyf::CurvePoint;
use write_fonts::tables::cmap::Cmap;
use write_fonts::tables::glyf::{Bbox, GlyfLocaBuilder, SimpleGlyph};
use write_fonts::tables::head::{Head, MacStyle};
use write_fonts::tables::hhea::Hhea;
use write_fonts::tables::hmtx::{Hmtx, LongMetric};
use write_fonts::tables::maxp::Maxp;
use write_fonts::tables::name::{Name, NameRecord};
use write_fonts::tables::os2::{Os2, SelectionFlags};
use write_fonts::tables::post::Post;
use write_fonts::types::{GlyphId, NameId, Tag, Version16Dot16};

use super::{AssetError, ExportResult, Exported};
use crate::contents::font::{Font, Glyph, StoredFont};
use crate::contents::svg::drawing::{Point, subpaths};
use crate::contents::{Asset, Contents};
use crate::events::FontStyle;

/// TrueType's em has at most 16,384 units, which is less than that of DefineFont3.
const MAX_EM: f64 = 10240.0;
const MIN_EM: f64 = 16.0;
/// The step from one point to the next has to fit in 16 bits too.
const MAX_COORDINATE: f64 = 16383.0;
/// With more, the size of a subtable of `kern` does not fit in its 16 bits.
const MAX_KERNING_PAIRS: usize = 10_920;
/// With more, a table of the Basic Multilingual Plane may not fit in its 64 KiB.
const MAX_CODE_RUNS: usize = 8000;

pub(super) fn export(contents: &Contents, asset: &Asset) -> ExportResult<'static> {
    let id = asset.id.unwrap_or(0);
    let events = contents.drawing_events(&asset.tag)?;
    let font = Font::of(contents, id, &events)?;
    let points = |glyph: &Glyph| {
        glyph
            .edges
            .iter()
            .map(|edge| edge.points().count())
            .sum::<usize>()
    };
    if font.glyphs.len() >= u16::MAX.into()
        || font
            .glyphs
            .iter()
            .any(|glyph| points(glyph) > i16::MAX as usize)
    {
        return Err(AssetError::TrueType(
            "it has too many glyphs, or a glyph has too many points".to_owned(),
        ));
    }

    let measured = contents.advances_in_text();
    let advance = |index: u16| match measured.get(&(id, index)) {
        Some(ems) if font.advances.is_empty() => ems * font.em,
        _ => font.advance(index),
    };
    let advances: Vec<_> = (0..font.glyphs.len() as u16).map(advance).collect();
    let (name, style) = contents.font_name(id);
    let converter = Converter::new(&font);
    let bytes = converter
        .file(&advances, &name, style)
        .map_err(|error| AssetError::TrueType(error.to_string()))?;

    let mut file = Exported::new(bytes, "ttf");
    for remark in StoredFont::of(&events)?.remarks() {
        file.add_remark(remark);
    }
    if font.letters.is_empty() {
        file.add_remark("The movie does not say which characters its glyphs are.");
    }
    Ok(file)
}

type Failure = Box<dyn std::error::Error>;

/// Converts a font to TrueType's units. Its glyph 0 stands for missing characters, so each index
/// grows by one.
struct Converter<'f> {
    font: &'f Font,
    units_per_em: f64,
}

impl<'f> Converter<'f> {
    fn new(font: &'f Font) -> Self {
        let boxes = font.glyphs.iter().map(|glyph| glyph.bounds);
        let reach = boxes
            .flat_map(|area| [area.x0, area.y0, area.x1, area.y1])
            .map(f64::abs)
            .fold(0.0, f64::max);
        let mut units_per_em = font.em.min(MAX_EM);
        while reach * units_per_em / font.em > MAX_COORDINATE && units_per_em > MIN_EM {
            units_per_em = (units_per_em / 2.0).ceil().max(MIN_EM);
        }
        Self { font, units_per_em }
    }

    fn units(&self, length: impl Into<f64>) -> i16 {
        (length.into() * self.units_per_em / self.font.em)
            .round()
            .clamp(-MAX_COORDINATE, MAX_COORDINATE) as i16
    }

    fn file(&self, advances: &[f64], name: &str, style: FontStyle) -> Result<Vec<u8>, Failure> {
        let own = self.font.glyphs.iter().map(|glyph| self.glyph(glyph));
        let glyphs: Vec<_> = [SimpleGlyph::default()].into_iter().chain(own).collect();
        let mut outlines = GlyfLocaBuilder::new();
        for glyph in &glyphs {
            outlines.add_glyph(glyph)?;
        }
        let (glyf, loca, loca_format) = outlines.build();
        let all = glyphs
            .iter()
            .map(|glyph| glyph.bbox)
            .reduce(Bbox::union)
            .unwrap_or_default();

        let advances = [self.font.em / 2.0]
            .into_iter()
            .chain(advances.iter().copied());
        let metric = |(advance, glyph): (f64, &SimpleGlyph)| {
            LongMetric::new(self.units(advance).max(0) as u16, glyph.bbox.x_min)
        };
        let metrics: Vec<_> = advances.zip(&glyphs).map(metric).collect();

        let mut builder = FontBuilder::new();
        builder.add_table(&self.head(all, style, loca_format as i16))?;
        builder.add_table(&self.hhea(all, &metrics))?;
        builder.add_table(&self.os2(all, style))?;
        builder.add_table(&Hmtx::new(metrics, Vec::new()))?;
        builder.add_table(&maxp(&glyphs))?;
        builder.add_table(&self.cmap()?)?;
        builder.add_table(&names(name, self.font.id, style))?;
        builder.add_table(&Post {
            version: Version16Dot16::VERSION_3_0,
            ..Post::default()
        })?;
        builder.add_table(&loca)?;
        builder.add_table(&glyf)?;
        if self.font.is_blank {
            // Browsers refuse an empty table.
            builder.add_raw(Tag::new(b"glyf"), [0].as_slice());
        }
        if !self.font.kerning.is_empty() {
            builder.add_raw(Tag::new(b"kern"), self.kern());
        }
        Ok(builder.build())
    }

    fn glyph(&self, glyph: &Glyph) -> SimpleGlyph {
        // TrueType's y axis points up.
        let point = |(x, y): Point, is_on_curve| {
            CurvePoint::new(self.units(x as f64), self.units(-y as f64), is_on_curve)
        };
        let mut converted = SimpleGlyph::default();
        for contour in subpaths(&glyph.edges) {
            let mut points = Vec::new();
            for edge in contour {
                points.push(point(edge.from, true));
                points.extend(edge.control.map(|control| point(control, false)));
            }
            let end = contour[contour.len() - 1].to;
            if end != contour[0].from {
                points.push(point(end, true));
            }
            converted.contours.push(points.into());
        }
        converted.recompute_bounding_box();
        converted
    }

    fn head(&self, all: Bbox, style: FontStyle, index_to_loc_format: i16) -> Head {
        Head {
            units_per_em: self.units_per_em as u16,
            x_min: all.x_min,
            y_min: all.y_min,
            x_max: all.x_max,
            y_max: all.y_max,
            mac_style: MacStyle::from_bits_truncate(
                u16::from(style.is_bold) | u16::from(style.is_italic) << 1,
            ),
            lowest_rec_ppem: 8,
            index_to_loc_format,
            ..Head::default()
        }
    }

    fn hhea(&self, all: Bbox, metrics: &[LongMetric]) -> Hhea {
        let font = self.font.metrics;
        Hhea {
            ascender: self.units(font.ascent).into(),
            descender: (-self.units(font.descent)).into(),
            line_gap: self.units(font.leading).max(0).into(),
            advance_width_max: metrics
                .iter()
                .map(|metric| metric.advance)
                .max()
                .unwrap_or(0)
                .into(),
            min_left_side_bearing: all.x_min.into(),
            x_max_extent: all.x_max.into(),
            caret_slope_rise: 1,
            number_of_h_metrics: metrics.len() as u16,
            ..Hhea::default()
        }
    }

    fn os2(&self, all: Bbox, style: FontStyle) -> Os2 {
        let font = self.font.metrics;
        let codes = || {
            self.font
                .letters
                .keys()
                .map(|&letter| u32::from(letter).min(0xFFFF) as u16)
        };
        Os2 {
            us_weight_class: if style.is_bold { 700 } else { 400 },
            us_width_class: 5,
            fs_selection: match (style.is_bold, style.is_italic) {
                (false, false) => SelectionFlags::REGULAR,
                (false, true) => SelectionFlags::ITALIC,
                (true, false) => SelectionFlags::BOLD,
                (true, true) => SelectionFlags::BOLD | SelectionFlags::ITALIC,
            },
            us_first_char_index: codes().min().unwrap_or(0),
            us_last_char_index: codes().max().unwrap_or(0),
            s_typo_ascender: self.units(font.ascent),
            s_typo_descender: -self.units(font.descent),
            s_typo_line_gap: self.units(font.leading).max(0),
            us_win_ascent: self.units(font.ascent).max(all.y_max) as u16,
            us_win_descent: self.units(font.descent).max(-all.y_min) as u16,
            ..Os2::default()
        }
    }

    fn cmap(&self) -> Result<Cmap, Failure> {
        let letters = self
            .font
            .letters
            .iter()
            .filter(|&(&letter, _)| letter != '\u{FFFF}');
        let mut ids: BTreeMap<_, _> = letters
            .map(|(&letter, &index)| (letter, u32::from(index) + 1))
            .collect();
        // A font has to map something, so glyphs without codes get those for private use.
        if ids.is_empty() {
            ids = ('\u{E000}'..='\u{F8FF}')
                .zip(1..=self.font.glyphs.len() as u32)
                .collect();
        }
        let pairs: Vec<_> = ids.into_iter().collect();
        let runs = pairs
            .chunk_by(|last, next| (u32::from(last.0) + 1, last.1 + 1) == (next.0.into(), next.1));
        if runs.count() > MAX_CODE_RUNS {
            return Err("its codes are too scattered".into());
        }
        Ok(Cmap::from_mappings(
            pairs
                .into_iter()
                .map(|(letter, id)| (letter, GlyphId::new(id))),
        )?)
    }

    /// write-fonts has no `kern` table.
    fn kern(&self) -> Vec<u8> {
        const PAIR_SIZE: u16 = 6;
        const HEADER_SIZE: u16 = 14;
        const HORIZONTAL: u16 = 1;
        let pairs = self.font.kerning.iter();
        let mut pairs: Vec<_> = pairs
            .map(|(&(left, right), &change)| [left + 1, right + 1, self.units(change) as u16])
            .collect();
        pairs.sort_unstable();
        let mut words = vec![0, pairs.len().div_ceil(MAX_KERNING_PAIRS) as u16];
        for subtable in pairs.chunks(MAX_KERNING_PAIRS) {
            let count = subtable.len() as u16;
            let steps = count.ilog2() as u16;
            let search_range = PAIR_SIZE << steps;
            words.extend([0, HEADER_SIZE + PAIR_SIZE * count, HORIZONTAL]);
            words.extend([count, search_range, steps, PAIR_SIZE * count - search_range]);
            words.extend(subtable.as_flattened());
        }
        words.into_iter().flat_map(u16::to_be_bytes).collect()
    }
}

fn maxp(glyphs: &[SimpleGlyph]) -> Maxp {
    let most =
        |count: fn(&SimpleGlyph) -> usize| glyphs.iter().map(|glyph| count(glyph) as u16).max();
    Maxp {
        num_glyphs: glyphs.len() as u16,
        max_points: most(|glyph| glyph.contours.iter().map(|contour| contour.len()).sum()),
        max_contours: most(|glyph| glyph.contours.len()),
        max_composite_points: Some(0),
        max_composite_contours: Some(0),
        max_zones: Some(2),
        max_twilight_points: Some(0),
        max_storage: Some(0),
        max_function_defs: Some(0),
        max_instruction_defs: Some(0),
        max_stack_elements: Some(0),
        max_size_of_instructions: Some(0),
        max_component_elements: Some(0),
        max_component_depth: Some(0),
    }
}

fn names(name: &str, id: u16, style: FontStyle) -> Name {
    const WINDOWS: u16 = 3;
    const UNICODE: u16 = 1;
    const ENGLISH: u16 = 0x409;
    let family = if name.is_empty() {
        format!("Font {id}")
    } else {
        packlens_base::printable(name)
    };
    let subfamily = [["Regular", "Italic"], ["Bold", "Bold Italic"]][usize::from(style.is_bold)]
        [usize::from(style.is_italic)];
    let full = format!("{family} {subfamily}");
    let postscript = full
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .take(63)
        .collect();
    let records = [
        (NameId::FAMILY_NAME, family),
        (NameId::SUBFAMILY_NAME, subfamily.to_owned()),
        (NameId::UNIQUE_ID, format!("{full} {id}")),
        (NameId::FULL_NAME, full),
        (NameId::VERSION_STRING, "Version 1.0".to_owned()),
        (NameId::POSTSCRIPT_NAME, postscript),
    ];
    Name::new(
        records
            .map(|(name, text)| NameRecord::new(WINDOWS, UNICODE, ENGLISH, name, text.into()))
            .into(),
    )
}
