//! What shapes and fonts share as SVG files. No text of the movie ever goes into the markup.

use std::cell::RefCell;

use packlens_cursor::limits::MAX_DRAWN;

use super::drawing::{Drawing, path_data};
use super::{AssetError, Exported};
use crate::contents::{Asset, Contents};
use crate::events::{DrawCommand, Event, EventSink, Transform};

/// Twips in a pixel.
pub(super) const TWIPS: f64 = 20.0;

/// The events of the asset's tag that drawing needs.
pub(super) fn drawing_events(contents: &Contents, asset: &Asset) -> Result<Vec<Event>, AssetError> {
    let events = RefCell::new(Vec::new());
    let collect = |event| {
        let mut events = events.borrow_mut();
        let is_needed = matches!(
            event,
            Event::DrawCommand(_)
                | Event::Shape { .. }
                | Event::Glyphs { .. }
                | Event::Glyph { .. }
        );
        if is_needed && events.len() <= MAX_DRAWN {
            events.push(event);
        }
    };
    contents.movie.reread(
        contents.bytes,
        &asset.tag,
        &EventSink {
            on_event: &collect,
            wants_details: true,
        },
    );
    let events = events.into_inner();
    if events.len() > MAX_DRAWN {
        Err(AssetError::TooManyRecords)
    } else {
        Ok(events)
    }
}

pub(super) fn commands(events: &[Event]) -> impl Iterator<Item = DrawCommand> {
    events.iter().filter_map(|event| {
        if let Event::DrawCommand(command) = event {
            Some(command.clone())
        } else {
            None
        }
    })
}

/// The selected edge, with a pale border that sets it off from any colour.
pub(super) fn highlight(drawing: &Drawing) -> String {
    let stroke = |data: &str, color: &str, width: u8| {
        format!(
            r#"<path fill="none" stroke="{color}" stroke-width="{width}" stroke-linecap="round" vector-effect="non-scaling-stroke" d="{data}"/>"#
        )
    };
    let Some(edge) = drawing.selected else {
        return String::new();
    };
    let edge = path_data(&[edge], false);
    stroke(&path_data(&drawing.end_outline, false), "gray", 1)
        + &stroke(&edge, "white", 7)
        + &stroke(&edge, "#e6007e", 4)
}

pub(super) fn matrix([a, b, c, d, x, y]: Transform) -> String {
    format!("matrix({a} {b} {c} {d} {x} {y})")
}

/// An SVG file with this view box, in which a unit takes `scale` pixels.
pub(super) fn document(
    [x, y, width, height]: [f64; 4],
    scale: f64,
    definitions: &str,
    body: &str,
) -> Exported<'static> {
    let size = format!(
        r#"width="{:.2}" height="{:.2}" viewBox="{x} {y} {width} {height}""#,
        width * scale,
        height * scale
    );
    let definitions = if definitions.is_empty() {
        String::new()
    } else {
        format!("<defs>{definitions}</defs>\n")
    };
    let markup =
        format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size}>\n{definitions}{body}</svg>\n");
    Exported::new(markup.into_bytes(), "svg")
}
