//! A shape as SVG.

use std::fmt::Write;

use super::drawing::{Drawing, Layer, chained, path_data};
use super::paint::Definitions;
use super::svg::{TWIPS, commands, document, drawing_events, highlight};
use super::{AssetError, ExportResult, stroke};
use crate::contents::{Asset, Contents};
use crate::events::Event;

pub(super) fn export(
    contents: &Contents,
    asset: &Asset,
    focus: Option<u64>,
) -> ExportResult<'static> {
    let events = drawing_events(contents, asset)?;
    let Some(&Event::Shape { bounds, is_morph }) = events.first() else {
        return Err(AssetError::Empty);
    };
    let drawing = Drawing::of(commands(&events), focus);

    let [left, top, right, bottom] = bounds.map(f64::from);
    let width = (right - left).max(TWIPS);
    let height = (bottom - top).max(TWIPS);
    // The selected edge may lie on the border.
    let margin = if focus.is_some() {
        width.max(height) / 40.0
    } else {
        0.0
    };
    let view = [
        left - margin,
        top - margin,
        width + 2.0 * margin,
        height + 2.0 * margin,
    ];

    let mut definitions = Definitions::new(contents);
    let mut body = String::new();
    for layer in &drawing.layers {
        draw_layer(&mut body, layer, drawing.is_non_zero, &mut definitions);
    }
    body += &highlight(&drawing);

    let mut file = document(view, 1.0 / TWIPS, &definitions.markup, &body);
    if !drawing.has_ended {
        file.add_remark("It is incomplete: its outline could not be read to the end.");
    }
    if is_morph {
        file.add_remark("It is a morph shape, and only its start is drawn.");
    }
    definitions.add_remarks(&mut file);
    Ok(file)
}

fn draw_layer(body: &mut String, layer: &Layer, is_non_zero: bool, definitions: &mut Definitions) {
    let rule = if is_non_zero { "nonzero" } else { "evenodd" };
    for (style, edges) in &layer.areas {
        let Some(paint) = layer.fills.get(*style as usize - 1) else {
            continue;
        };
        let fill = definitions.define(paint, edges, 0.0).attributes("fill");
        let data = path_data(&chained(edges), true);
        _ = writeln!(body, r#"<path {fill} fill-rule="{rule}" d="{data}"/>"#);
    }
    for (style, edges) in &layer.strokes {
        let Some((line, Some(paint))) = layer.lines.get(*style as usize - 1) else {
            continue;
        };
        let paint = definitions.define(paint, edges, stroke::reach(line));
        stroke::draw(body, line, paint, edges);
    }
}
