//! The zoom of a picture. `None` fits it to its container.

use yew::prelude::*;

use super::controls;

const ZOOMS: [(Option<u32>, &str); 6] = [
    (None, "Fit"),
    (Some(1), "1×"),
    (Some(2), "2×"),
    (Some(4), "4×"),
    (Some(8), "8×"),
    (Some(16), "16×"),
];

pub fn choice(zoom: Option<u32>, on_change: &Callback<Option<u32>>) -> Html {
    controls::choice("Zoom", ZOOMS.into(), &zoom, on_change)
}

/// The width in CSS of a picture with this many pixels.
pub fn width(zoom: Option<u32>, (width, height): (u32, u32)) -> String {
    match zoom {
        Some(factor) => format!("{}px", width.saturating_mul(factor)),
        None => format!("min(100cqw, 100cqh * {width} / {height})"),
    }
}
