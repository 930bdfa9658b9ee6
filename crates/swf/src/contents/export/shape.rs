//! A shape as an SVG file.

use kurbo::Rect;

use super::{AssetError, ExportResult};
use crate::contents::library::commands;
use crate::contents::svg::drawing::Drawing;
use crate::contents::svg::{Appearance, Definitions, Shape, TWIPS, document, highlight};
use crate::contents::{Asset, Contents};
use crate::events::Event;

pub(super) fn export(
    contents: &Contents,
    asset: &Asset,
    focus: Option<u64>,
) -> ExportResult<'static> {
    let events = contents.drawing_events(&asset.tag)?;
    let Some(&Event::Shape { bounds, is_morph }) = events.first() else {
        return Err(AssetError::Empty);
    };
    let drawing = Drawing::of(commands(&events), focus);

    let [left, top, right, bottom] = bounds.map(f64::from);
    let view = Rect::new(left, top, right.max(left + TWIPS), bottom.max(top + TWIPS));
    // The selected edge may lie on the border.
    let margin = if focus.is_some() {
        view.size().max_side() / 40.0
    } else {
        0.0
    };

    let mut definitions = Definitions::new(contents);
    let mut body = String::new();
    Shape::of(&drawing).write(&mut body, Appearance::PLAIN, &mut definitions);
    body += &highlight(&drawing);

    let mut file = document(
        view.inflate(margin, margin),
        1.0 / TWIPS,
        &definitions.with_bitmaps(),
        &body,
    );
    if !drawing.has_ended {
        file.add_remark("It is incomplete: its outline could not be read to the end.");
    }
    if is_morph {
        file.add_remark("It is a morph shape, and only its start is drawn.");
    }
    definitions.add_remarks(&mut file);
    Ok(file)
}
