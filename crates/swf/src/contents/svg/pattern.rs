//! Bitmap fills as SVG patterns.
//!
//! A pattern always repeats, but a clipped bitmap extends its edge pixels instead. So its tile is
//! made as large as the painted area, and holds the bitmap with its edges stretched out to the
//! tile's.

use std::fmt::Write;
use std::ops::Range;

use kurbo::{Affine, Rect};

use super::matrix;

/// How many of a bitmap's pixels an area may stick out before that needs the larger tile. It allows
/// for rounding.
const TOLERANCE: f64 = 0.05;

pub(super) struct Pattern {
    /// The character id of the bitmap, which is already defined in the file.
    pub bitmap: u16,
    pub width: f64,
    pub height: f64,
    /// From the bitmap's pixels to twips. It can be inverted.
    pub transform: Affine,
    pub is_smooth: bool,
}

impl Pattern {
    pub fn write_repeating(&self, markup: &mut String, number: usize) {
        let tile = format!(r#"width="{}" height="{}""#, self.width, self.height);
        self.write(markup, number, &tile, &self.image());
    }

    /// `area` is a box around what is painted, in twips.
    pub fn write_clipped(&self, markup: &mut String, number: usize, area: Rect) {
        let pixels = self.transform.inverse().transform_rect_bbox(area);
        let across = pixels.x0..pixels.x1;
        let down = pixels.y0..pixels.y1;
        let fits = |extent: &Range<f64>, size: f64| {
            extent.start > -TOLERANCE && extent.end < size + TOLERANCE
        };
        if fits(&across, self.width) && fits(&down, self.height) {
            self.write_repeating(markup, number);
            return;
        }

        // The margin keeps the next tile from bleeding in.
        let [across, down] =
            [across, down].map(|extent| extent.start.floor() - 1.0..extent.end.ceil() + 1.0);
        let mut content = String::new();
        for (source_y, y) in slices(&down, self.height) {
            for (source_x, x) in slices(&across, self.width) {
                let viewport = viewport(&x, &y, &source_x, &source_y);
                _ = write!(
                    content,
                    r#"<svg {viewport} preserveAspectRatio="none">{}</svg>"#,
                    self.image()
                );
            }
        }
        self.write(
            markup,
            number,
            &viewport(&across, &down, &across, &down),
            &content,
        );
    }

    fn write(&self, markup: &mut String, number: usize, tile: &str, content: &str) {
        _ = write!(
            markup,
            r#"<pattern id="paint{number}" patternUnits="userSpaceOnUse" {tile} patternTransform="{}">{content}</pattern>"#,
            matrix(self.transform)
        );
    }

    fn image(&self) -> String {
        let rendering = if self.is_smooth { "auto" } else { "pixelated" };
        format!(
            r##"<use href="#bitmap{}" image-rendering="{rendering}"/>"##,
            self.bitmap
        )
    }
}

/// Along one axis, each part of a bitmap of `size` pixels, and the part of the `tile` that it is
/// stretched over.
fn slices(tile: &Range<f64>, size: f64) -> impl Iterator<Item = (Range<f64>, Range<f64>)> {
    // Smoothing mixes no other pixel into the outer half of an edge pixel.
    let before = (0.0..0.5, tile.start..0.0);
    let middle = (0.0..size, 0.0..size);
    let after = (size - 0.5..size, size..tile.end);
    [before, middle, after]
        .into_iter()
        .filter(|(_, target)| !target.is_empty())
}

/// The attributes of an element at `x` and `y` that shows `source_x` and `source_y` of its content.
fn viewport(
    x: &Range<f64>,
    y: &Range<f64>,
    source_x: &Range<f64>,
    source_y: &Range<f64>,
) -> String {
    let length = |range: &Range<f64>| range.end - range.start;
    format!(
        r#"x="{}" y="{}" width="{}" height="{}" viewBox="{} {} {} {}""#,
        x.start,
        y.start,
        length(x),
        length(y),
        source_x.start,
        source_y.start,
        length(source_x),
        length(source_y)
    )
}
