//! Shapes and fonts as SVG. No text of the movie ever goes into the markup.

use std::cell::RefCell;
use std::fmt::Write;

use crate::events::{Line, Listener, Pen, Record};
use packlens_cursor::limits::MAX_DRAWN;

use super::drawing::{Drawing, Layer, joined, path_data};
use super::paint::Definitions;
use super::{Export, Exported, Unexportable};
use crate::contents::{Asset, Contents};

const TWIPS: f64 = 20.0;
/// The pixels that a glyph gets on a font's sheet, and alone.
const CELL: f64 = 60.0;
const LONE_CELL: f64 = 240.0;
const EXCERPT: usize = 256;

/// The records of the asset's tag that drawing needs.
fn records(contents: &Contents, asset: &Asset) -> Result<Vec<Record>, Unexportable> {
    let records = RefCell::new(Vec::new());
    let hear = |record| match record {
        Record::Pen(_) | Record::Shape(_) | Record::Glyphs { .. } | Record::Glyph(_) => {
            let mut records = records.borrow_mut();
            if records.len() <= MAX_DRAWN {
                records.push(record);
            }
        }
        _ => {}
    };
    contents.movie.reread(contents.bytes, &asset.tag, &Listener { hear: &hear, is_thorough: true });
    Some(records.into_inner()).filter(|records| records.len() <= MAX_DRAWN).ok_or(Unexportable::TooManyRecords)
}

fn steps(records: &[Record]) -> impl Iterator<Item = Pen> {
    records.iter().filter_map(|record| if let Record::Pen(step) = record { Some(step.clone()) } else { None })
}

pub(super) fn shape(contents: &Contents, asset: &Asset, focus: Option<u64>) -> Export<'static> {
    let records = records(contents, asset)?;
    let Some(&Record::Shape(bounds)) = records.first() else { return Err(Unexportable::Empty) };
    let (drawing, mut definitions, mut body) =
        (Drawing::of(steps(&records), focus), Definitions::default(), String::new());
    for layer in &drawing.layers {
        draw_layer(&mut body, layer, drawing.is_non_zero, &mut definitions, contents);
    }
    let [left, top, right, bottom] = bounds.map(f64::from);
    let (width, height) = ((right - left).max(TWIPS), (bottom - top).max(TWIPS));
    // A marked edge may lie on the border.
    let margin = if focus.is_some() { width.max(height) / 40.0 } else { 0.0 };
    let view = [left - margin, top - margin, width + 2.0 * margin, height + 2.0 * margin];
    let file = document(view, 1.0 / TWIPS, &definitions.markup, &(body + &marks(&drawing)));
    Ok(if definitions.lacks_a_bitmap() {
        file.but("A bitmap that it is filled with is missing or too large, and is grey here.")
    } else {
        file
    })
}

fn draw_layer(body: &mut String, layer: &Layer, is_non_zero: bool, definitions: &mut Definitions, contents: &Contents) {
    let rule = if is_non_zero { "nonzero" } else { "evenodd" };
    for (style, edges) in &layer.areas {
        let Some(paint) = layer.fills.get(*style as usize - 1) else { continue };
        let (fill, data) = (definitions.attributes(contents, "fill", paint), path_data(&joined(edges), true));
        _ = writeln!(body, r#"<path {fill} fill-rule="{rule}" d="{data}"/>"#);
    }
    for (style, edges) in &layer.strokes {
        let Some((line, Some(paint))) = layer.lines.get(*style as usize - 1) else { continue };
        let (stroke, data) = (definitions.attributes(contents, "stroke", paint), path_data(edges, !line.stays_open));
        _ = writeln!(body, r#"<path fill="none" {stroke} {} d="{data}"/>"#, line_attributes(line));
    }
}

fn line_attributes(line: &Line) -> String {
    let (cap, join) = (
        ["round", "butt", "square", "round"][line.cap as usize],
        ["round", "bevel", "miter", "round"][line.join as usize],
    );
    let limit =
        if join == "miter" { format!(r#" stroke-miterlimit="{}""#, line.miter_limit.max(1.0)) } else { String::new() };
    format!(
        r#"stroke-width="{}" stroke-linecap="{cap}" stroke-linejoin="{join}"{limit}"#,
        f64::from(line.width).max(TWIPS)
    )
}

/// A sheet of all glyphs, or the one in focus, or the first few if the focus is on none.
pub(super) fn font(contents: &Contents, asset: &Asset, focus: Option<u64>) -> Export<'static> {
    let records = records(contents, asset)?;
    let Some(&Record::Glyphs { em }) = records.first() else { return Err(Unexportable::Empty) };
    let glyphs = records[1..].chunk_by(|_, next| !matches!(next, Record::Glyph(_)));
    let mut glyphs: Vec<_> = (0..=u16::MAX).zip(glyphs).collect();
    let has_focus = |records: &[Record]| {
        let Some((bit, &Record::Glyph(start))) = focus.zip(records.first()) else { return false };
        let end = steps(records)
            .filter_map(|step| if let Pen::Edge(edge) = step { Some(edge.bits.end) } else { None })
            .last();
        (8 * start as u64..end.unwrap_or(8 * start as u64) + 6).contains(&bit)
    };
    let lone = glyphs.iter().find(|(_, records)| has_focus(records)).copied();
    let is_excerpt = lone.is_none() && focus.is_some() && glyphs.len() > EXCERPT;
    if let Some(lone) = lone {
        glyphs = vec![lone];
    } else if is_excerpt {
        glyphs.truncate(EXCERPT);
    }

    let (em, columns, mut body) = (f64::from(em), (glyphs.len() as f64).sqrt().ceil().max(1.0) as usize, String::new());
    let cell = 1.25 * em;
    for (place, &(index, records)) in glyphs.iter().enumerate() {
        let drawing = Drawing::of(steps(records), focus);
        let edges: Vec<_> = drawing.layers.iter().flat_map(|layer| layer.areas.values().flatten()).copied().collect();
        let (x, y) = ((place % columns) as f64 * cell + em / 8.0, (place / columns) as f64 * cell + 0.95 * em);
        let letter = contents.inventory.passages.letter(asset.id.unwrap_or(0), index, contents.movie.encoding());
        let code = letter.map(|letter| format!(r#" data-code="U+{:04X}""#, u32::from(letter))).unwrap_or_default();
        let (data, marks) = (path_data(&joined(&edges), true), marks(&drawing));
        _ = writeln!(
            body,
            r#"<g id="glyph{index}"{code} transform="translate({x:.0} {y:.0})"><path d="{data}"/>{marks}</g>"#
        );
    }
    let view = [0.0, 0.0, columns as f64 * cell, glyphs.len().div_ceil(columns).max(1) as f64 * cell];
    let file = document(view, if lone.is_some() { LONE_CELL } else { CELL } / cell, "", &body);
    Ok(if is_excerpt { file.but(format!("These are its first {EXCERPT} glyphs.")) } else { file })
}

/// The marked edge, with a pale border that sets it off from any colour.
fn marks(drawing: &Drawing) -> String {
    let stroke = |data: &str, color: &str, width: u8| {
        format!(
            r#"<path fill="none" stroke="{color}" stroke-width="{width}" stroke-linecap="round" vector-effect="non-scaling-stroke" d="{data}"/>"#
        )
    };
    let Some(marked) = drawing.marked.map(|edge| path_data(&[edge], false)) else { return String::new() };
    stroke(&path_data(&drawing.end_outline, false), "gray", 1)
        + &stroke(&marked, "white", 7)
        + &stroke(&marked, "#e6007e", 4)
}

fn document([x, y, width, height]: [f64; 4], scale: f64, definitions: &str, body: &str) -> Exported<'static> {
    let size =
        format!(r#"width="{:.2}" height="{:.2}" viewBox="{x} {y} {width} {height}""#, width * scale, height * scale);
    let definitions = if definitions.is_empty() { String::new() } else { format!("<defs>{definitions}</defs>\n") };
    Exported::new(
        format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size}>\n{definitions}{body}</svg>\n").into_bytes(),
        "svg",
    )
}
