//! A font as an SVG sheet of its glyphs.

use std::fmt::Write;

use kurbo::Rect;

use super::ExportResult;
use crate::contents::font::{StoredFont, StoredGlyph, contours};
use crate::contents::library::commands;
use crate::contents::svg::drawing::{Drawing, path_data};
use crate::contents::svg::{document, highlight};
use crate::contents::{Asset, Contents};

/// The pixels that a glyph gets on the sheet, and alone.
const CELL: f64 = 60.0;
const LONE_CELL: f64 = 240.0;
/// How many glyphs a preview has.
const PREVIEW_GLYPHS: usize = 256;

/// All glyphs. With a `focus` this is a preview: of the glyph that has that bit, or else of the
/// first few.
pub(super) fn export(
    contents: &Contents,
    asset: &Asset,
    focus: Option<u64>,
) -> ExportResult<'static> {
    let events = contents.drawing_events(&asset.tag)?;
    let font = StoredFont::of(&events)?;
    let remarks = font.remarks();
    let StoredFont { em, mut glyphs, .. } = font;

    let selected = focus.and_then(|bit| {
        glyphs
            .iter()
            .find(|glyph| glyph.bits().contains(&bit))
            .copied()
    });
    let is_shortened = selected.is_none() && focus.is_some() && glyphs.len() > PREVIEW_GLYPHS;
    if let Some(selected) = selected {
        glyphs = vec![selected];
    } else if is_shortened {
        glyphs.truncate(PREVIEW_GLYPHS);
    }

    let em = f64::from(em);
    let cell = 1.25 * em;
    let columns = (glyphs.len() as f64).sqrt().ceil().max(1.0) as usize;
    let rows = glyphs.len().div_ceil(columns).max(1);
    let mut body = String::new();
    for (number, glyph) in glyphs.iter().enumerate() {
        let x = (number % columns) as f64 * cell + em / 8.0;
        let y = (number / columns) as f64 * cell + 0.95 * em;
        let letter = contents.letter(asset.id.unwrap_or(0), glyph.index);
        draw_glyph(&mut body, glyph, letter, (x, y), focus);
    }

    let pixels = if selected.is_some() { LONE_CELL } else { CELL };
    let mut file = document(
        Rect::new(0.0, 0.0, columns as f64 * cell, rows as f64 * cell),
        pixels / cell,
        "",
        &body,
    );
    if is_shortened {
        file.add_remark(format_args!("These are its first {PREVIEW_GLYPHS} glyphs."));
    }
    for remark in remarks {
        file.add_remark(remark);
    }
    Ok(file)
}

fn draw_glyph(
    body: &mut String,
    glyph: &StoredGlyph,
    letter: Option<char>,
    (x, y): (f64, f64),
    focus: Option<u64>,
) {
    let drawing = Drawing::of(commands(glyph.outline), focus);
    let code = letter
        .map(|letter| format!(r#" data-code="U+{:04X}""#, u32::from(letter)))
        .unwrap_or_default();
    _ = writeln!(
        body,
        r#"<g id="glyph{}"{code} transform="translate({x:.0} {y:.0})"><path d="{}"/>{}</g>"#,
        glyph.index,
        path_data(&contours(&drawing), true),
        highlight(&drawing)
    );
}
