//! Shapes, paints and glyphs as SVG.
//!
//! The markup consists of our own words and of numbers. Text of the movie goes in only through
//! [`character_references`].

pub(crate) mod drawing;

mod gradient;
mod paint;
mod pattern;
mod shape;
mod stroke;

use std::fmt::Write;

use kurbo::{Affine, Rect};

use self::drawing::{Drawing, path_data};
use super::Exported;
use crate::events::ColorTransform;

pub(crate) use paint::{Defect, Definitions};
pub(crate) use shape::{Appearance, Shape};

/// Twips in a pixel.
pub(crate) const TWIPS: f64 = 20.0;

/// The selected edge, with a pale border that sets it off from any colour.
pub(crate) fn highlight(drawing: &Drawing) -> String {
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

pub(crate) fn matrix(transform: Affine) -> String {
    let [a, b, c, d, x, y] = transform.as_coeffs().map(|term| term as f32);
    format!("matrix({a} {b} {c} {d} {x} {y})")
}

/// The attributes of an element that covers `area`.
pub(crate) fn rectangle(area: Rect) -> String {
    let [x, y, width, height] =
        [area.x0, area.y0, area.width(), area.height()].map(|length| length as f32);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

/// A colour in `attribute`, and its alpha in `opacity`.
pub(crate) fn color(attribute: &str, opacity: &str, [red, green, blue, alpha]: [u8; 4]) -> String {
    let opacity = if alpha == u8::MAX {
        String::new()
    } else {
        format!(r#" {opacity}="{:.3}""#, f64::from(alpha) / 255.0)
    };
    format!(r##"{attribute}="#{red:02x}{green:02x}{blue:02x}"{opacity}"##)
}

pub(crate) fn fill(rgba: [u8; 4]) -> String {
    color("fill", "fill-opacity", rgba)
}

/// The filter primitive that applies a colour transform to the last result.
pub(crate) fn color_matrix(ColorTransform { factors, addends }: ColorTransform) -> String {
    let [r, g, b, a] = factors;
    let [red, green, blue, alpha] = addends.map(|level| level / 255.0);
    format!(
        r#"<feColorMatrix values="{r} 0 0 0 {red} 0 {g} 0 0 {green} 0 0 {b} 0 {blue} 0 0 0 {a} {alpha}"/>"#
    )
}

/// Text from the movie, with every character as a number, so that none can be markup.
pub(crate) fn character_references(text: &str) -> String {
    let mut references = String::new();
    // XML has no way to write these.
    for letter in text
        .chars()
        .filter(|&letter| !letter.is_control() && !matches!(letter, '\u{FFFE}' | '\u{FFFF}'))
    {
        _ = write!(references, "&#{};", u32::from(letter));
    }
    references
}

/// An `svg` element with this view box, in which a unit takes `scale` pixels.
pub(crate) fn element(view: Rect, scale: f64, definitions: &str, body: &str) -> String {
    let (width, height) = (view.width(), view.height());
    let size = format!(
        r#"width="{:.2}" height="{:.2}" viewBox="{} {} {width} {height}""#,
        width * scale,
        height * scale,
        view.x0,
        view.y0
    );
    let definitions = if definitions.is_empty() {
        String::new()
    } else {
        format!("<defs>{definitions}</defs>\n")
    };
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size}>\n{definitions}{body}</svg>\n")
}

/// A file of that element.
pub(crate) fn document(view: Rect, scale: f64, definitions: &str, body: &str) -> Exported<'static> {
    Exported::new(element(view, scale, definitions, body).into_bytes(), "svg")
}
