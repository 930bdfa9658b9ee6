//! Gradient fills as SVG gradients.

use std::fmt::Write;

use kurbo::Affine;

use super::paint::is_invertible;
use super::{color, matrix};
use crate::events::Gradient;

/// A gradient's square reaches this far from the origin.
const RADIUS: f64 = 16384.0;
/// Few programs blend a gradient in linear RGB, so it gets a stop this many entries apart.
const LINEAR_STEP: u8 = 4;
const GAMMA: f64 = 2.2;

/// From the gradient's square to the shape, unless that has no area.
pub(super) fn transform(gradient: &Gradient) -> Option<Affine> {
    let [a, b, _, _, x, y] = gradient.transform;
    // A linear gradient's colour depends on x alone, so any y axis across the x axis will do.
    let mended = (!gradient.is_radial).then_some([a, b, -b, a, x, y]);
    let candidates = [gradient.transform].into_iter().chain(mended);
    candidates
        .map(Affine::new)
        .find(|&transform| is_invertible(transform))
}

pub(super) fn write(
    markup: &mut String,
    number: usize,
    (gradient, transform): (&Gradient, Affine),
    stops: &[(u8, [u8; 4])],
    focus: f64,
) {
    let (element, geometry) = if gradient.is_radial {
        let focus = focus.clamp(-0.98, 0.98) * RADIUS;
        (
            "radialGradient",
            format!(r#"cx="0" cy="0" r="{RADIUS}" fx="{focus}" fy="0""#),
        )
    } else {
        ("linearGradient", format!(r#"x1="-{RADIUS}" x2="{RADIUS}""#))
    };
    let transform = matrix(transform);
    let spread = ["pad", "reflect", "repeat", "pad"][gradient.spread as usize];
    _ = write!(
        markup,
        r#"<{element} id="paint{number}" gradientUnits="userSpaceOnUse" {geometry} gradientTransform="{transform}" spreadMethod="{spread}">"#
    );
    let is_plain = !gradient.is_linear_rgb && stops.is_sorted_by(|last, next| last.0 < next.0);
    let stops = if is_plain {
        stops
            .iter()
            .map(|&(ratio, rgba)| (f64::from(ratio) / 255.0, rgba))
            .collect()
    } else {
        from_table(stops, gradient.is_linear_rgb)
    };
    for (offset, rgba) in stops {
        let color = color("stop-color", "stop-opacity", rgba);
        _ = write!(markup, r#"<stop offset="{offset:.4}" {color}/>"#);
    }
    _ = write!(markup, "</{element}>");
}

/// The offsets and colours of SVG stops that look like the table of 256 colours which a player
/// makes of `stops`. It passes at most one stop for each entry, so stops that are out of order or
/// in one place still show.
fn from_table(stops: &[(u8, [u8; 4])], is_linear_rgb: bool) -> Vec<(f64, [u8; 4])> {
    let mut table = Vec::new();
    let mut passed = 0;
    for ratio in 0..=u8::MAX {
        let is_passing = stops.get(passed + 1).is_some_and(|next| next.0 < ratio);
        passed += usize::from(is_passing);
        let (from, first) = stops[passed];
        let (to, second) = *stops.get(passed + 1).unwrap_or(&stops[passed]);
        let is_needed = is_passing || ratio == from || ratio >= to && passed + 1 < stops.len();
        if is_needed || is_linear_rgb && ratio % LINEAR_STEP == 0 {
            let share = if to > from {
                f64::from(ratio.clamp(from, to) - from) / f64::from(to - from)
            } else {
                0.0
            };
            table.push((
                (f64::from(ratio) + 0.5) / 256.0,
                blend(first, second, share, is_linear_rgb),
            ));
        }
    }
    table
}

fn blend(first: [u8; 4], second: [u8; 4], share: f64, is_linear_rgb: bool) -> [u8; 4] {
    std::array::from_fn(|channel| {
        let gamma = if is_linear_rgb && channel < 3 {
            GAMMA
        } else {
            1.0
        };
        let [first, second] = [first, second].map(|rgba| f64::from(rgba[channel]).powf(gamma));
        (first + share * (second - first))
            .powf(gamma.recip())
            .round() as u8
    })
}
