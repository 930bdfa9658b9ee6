//! A font as an SVG sheet of its glyphs.

use std::fmt::Write;

use packlens_base::Count;
use packlens_cursor::limits::MAX_DRAWN;

use super::drawing::{Drawing, chained, path_data};
use super::svg::{commands, document, drawing_events, highlight};
use super::{AssetError, ExportResult};
use crate::contents::{Asset, Contents};
use crate::events::{DrawCommand, Event, GlyphOutline};

/// The pixels that a glyph gets on the sheet, and alone.
const CELL: f64 = 60.0;
const LONE_CELL: f64 = 240.0;
/// How many glyphs a preview has.
const PREVIEW_GLYPHS: usize = 256;
const END_RECORD_BITS: u64 = 6;

#[derive(Clone, Copy)]
struct Glyph<'e> {
    index: u16,
    offset: usize,
    is_misplaced: bool,
    outline: &'e [Event],
}

impl Glyph<'_> {
    fn is_whole(&self) -> bool {
        matches!(
            self.outline.last(),
            Some(Event::DrawCommand(DrawCommand::End))
        )
    }

    fn contains_bit(&self, bit: u64) -> bool {
        let start = 8 * self.offset as u64;
        let last_edge_end = self.outline.iter().rev().find_map(|event| match event {
            Event::DrawCommand(DrawCommand::Edge(edge)) => Some(edge.bits.end),
            _ => None,
        });
        (start..last_edge_end.unwrap_or(start) + END_RECORD_BITS).contains(&bit)
    }
}

/// All glyphs. With a `focus` this is a preview: of the glyph that has that bit, or else of the
/// first few.
pub(super) fn export(
    contents: &Contents,
    asset: &Asset,
    focus: Option<u64>,
) -> ExportResult<'static> {
    let events = drawing_events(contents, asset)?;
    let Some(&Event::Glyphs { em, count }) = events.first() else {
        return Err(AssetError::Empty);
    };
    let mut glyphs = glyphs(&events[1..]);
    // A shared outline is drawn once for each of its glyphs.
    if glyphs
        .iter()
        .map(|glyph| glyph.outline.len() as u64)
        .sum::<u64>()
        > MAX_DRAWN as u64
    {
        return Err(AssetError::TooManyRecords);
    }
    let whole_count = glyphs.iter().filter(|glyph| glyph.is_whole()).count();
    let has_misplaced = glyphs.iter().any(|glyph| glyph.is_misplaced);

    let selected =
        focus.and_then(|bit| glyphs.iter().find(|glyph| glyph.contains_bit(bit)).copied());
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
        let letter = contents.inventory.text_index.letter(
            asset.id.unwrap_or(0),
            glyph.index,
            contents.movie.encoding(),
        );
        draw_glyph(&mut body, glyph, letter, (x, y), focus);
    }

    let pixels = if selected.is_some() { LONE_CELL } else { CELL };
    let mut file = document(
        [0.0, 0.0, columns as f64 * cell, rows as f64 * cell],
        pixels / cell,
        "",
        &body,
    );
    if is_shortened {
        file.add_remark(format_args!("These are its first {PREVIEW_GLYPHS} glyphs."));
    }
    if whole_count < count.into() {
        file.add_remark(format_args!(
            "It is incomplete: only {} of its {} could be read to the end.",
            Count(whole_count, ""),
            Count(count, "glyph")
        ));
    }
    if has_misplaced {
        file.add_remark(
            "Its offsets are damaged, so outlines are matched to glyphs in the order that they are stored.",
        );
    }
    Ok(file)
}

/// The glyphs in `events`, by index.
fn glyphs(events: &[Event]) -> Vec<Glyph<'_>> {
    let mut glyphs: Vec<Glyph> = Vec::new();
    // Backwards, because a glyph shares the outline of the one after it.
    for events in events
        .chunk_by(|_, next| !matches!(next, Event::Glyph { .. }))
        .rev()
    {
        let [
            Event::Glyph {
                index,
                offset,
                outline: kind,
            },
            ref own @ ..,
        ] = *events
        else {
            continue;
        };
        let outline = match glyphs.last() {
            Some(next) if kind == GlyphOutline::Shared => next.outline,
            _ => own,
        };
        glyphs.push(Glyph {
            index,
            offset,
            is_misplaced: kind == GlyphOutline::Misplaced,
            outline,
        });
    }
    glyphs.sort_unstable_by_key(|glyph| glyph.index);
    glyphs
}

fn draw_glyph(
    body: &mut String,
    glyph: &Glyph,
    letter: Option<char>,
    (x, y): (f64, f64),
    focus: Option<u64>,
) {
    let drawing = Drawing::of(commands(glyph.outline), focus);
    let edges: Vec<_> = drawing
        .layers
        .iter()
        .flat_map(|layer| layer.areas.values().flatten())
        .copied()
        .collect();
    let code = letter
        .map(|letter| format!(r#" data-code="U+{:04X}""#, u32::from(letter)))
        .unwrap_or_default();
    _ = writeln!(
        body,
        r#"<g id="glyph{}"{code} transform="translate({x:.0} {y:.0})"><path d="{}"/>{}</g>"#,
        glyph.index,
        path_data(&chained(&edges), true),
        highlight(&drawing)
    );
}
