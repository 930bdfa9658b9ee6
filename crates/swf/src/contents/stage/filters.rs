//! Bitmap filters as SVG filter primitives. Their lengths are in the stage's pixels.

use std::fmt::Write;

use kurbo::Rect;

use crate::contents::svg::color;
use crate::events::{Blur, Convolution, Effect, Filter};

/// A player takes no larger values.
const MAX_BLUR: f64 = 255.0;
const MAX_CONVOLUTION_SIDE: u8 = 15;
/// How many entries stand for the gradient of a filter.
const TABLE_SIZE: u8 = 64;

/// The box around what `filters` make of something inside `bounds`.
pub(super) fn region(filters: &[Filter], bounds: Rect) -> Rect {
    filters.iter().fold(bounds, |bounds, filter| {
        let (blur, (x, y)) = match filter {
            Filter::Blur(blur) => (blur, (0.0, 0.0)),
            Filter::Shadow(_, effect)
            | Filter::Bevel { effect, .. }
            | Filter::GradientGlow(_, effect)
            | Filter::GradientBevel(_, effect) => (&effect.blur, effect.offset),
            Filter::Convolution(_) | Filter::ColorMatrix(_) => return bounds,
        };
        let (across, down) = deviations(blur);
        bounds.inflate(3.0 * across + x.abs(), 3.0 * down + y.abs())
    })
}

/// About how many times each pixel is worked on, where painting it counts as 1.
pub(super) fn cost(filters: &[Filter]) -> f64 {
    let cost = |filter: &Filter| match filter {
        Filter::Convolution(convolution) => 10.0 * convolution.weights.len() as f64,
        Filter::ColorMatrix(_) => 20.0,
        _ => 100.0,
    };
    filters.iter().map(cost).sum()
}

/// The primitives of `filters`. The last one's result is the whole.
pub(super) fn primitives(filters: &[Filter]) -> String {
    let mut chain = Chain::default();
    let mut source = "SourceGraphic".to_owned();
    for filter in filters {
        source = chain.filter(filter, &source);
    }
    chain.markup
}

/// The standard deviations of the Gaussian blur that is closest to repeated box blurs.
fn deviations(blur: &Blur) -> (f64, f64) {
    let deviation = |width: f64| {
        let width = width.clamp(1.0, MAX_BLUR);
        // A box covers an odd number of whole pixels, and a part of the next one on each side.
        let whole = ((width - 1.0) / 2.0).floor();
        let part = (width - 1.0) / 2.0 - whole;
        let squares =
            whole * (whole + 1.0) * (2.0 * whole + 1.0) / 6.0 + part * (whole + 1.0).powi(2);
        (f64::from(blur.passes) * 2.0 * squares / width).sqrt()
    };
    (deviation(blur.size.0), deviation(blur.size.1))
}

/// Primitives, each of which is known by the name of its result.
#[derive(Default)]
struct Chain {
    markup: String,
    count: usize,
}

impl Chain {
    fn filter(&mut self, filter: &Filter, source: &str) -> String {
        match filter {
            Filter::Blur(blur) => self.blur(source, blur),
            Filter::Shadow(rgba, effect) => {
                let amount = self.shadow(source, effect);
                let shadow = self.colored(&amount, *rgba);
                self.join(&shadow, source, effect)
            }
            Filter::GradientGlow(stops, effect) => {
                let amount = self.shadow(
                    source,
                    &Effect {
                        is_inner: false,
                        ..*effect
                    },
                );
                let glow = self.graded(&amount, stops);
                self.join(&glow, source, effect)
            }
            Filter::Bevel {
                highlight,
                shadow,
                effect,
            } => {
                let (lit, shaded) = self.sides(source, effect);
                let strength = effect.strength;
                let light = self.sum((strength, &lit), (-strength, &shaded), 0.0);
                let light = self.colored(&light, *highlight);
                let shade = self.sum((strength, &shaded), (-strength, &lit), 0.0);
                let shade = self.colored(&shade, *shadow);
                let bevel = self.sum((1.0, &light), (1.0, &shade), 0.0);
                self.join(
                    &bevel,
                    source,
                    &Effect {
                        has_source: true,
                        ..*effect
                    },
                )
            }
            Filter::GradientBevel(stops, effect) => {
                let (lit, shaded) = self.sides(source, effect);
                let strength = effect.strength / 2.0;
                let slope = self.sum((strength, &shaded), (-strength, &lit), 0.5);
                let bevel = self.graded(&slope, stops);
                self.join(
                    &bevel,
                    source,
                    &Effect {
                        has_source: true,
                        ..*effect
                    },
                )
            }
            Filter::Convolution(convolution) => self.convolve(source, convolution),
            Filter::ColorMatrix(weights) => {
                let in_svg = |(place, weight): (usize, &f32)| {
                    if place % 5 == 4 {
                        weight / 255.0
                    } else {
                        *weight
                    }
                };
                let values = numbers(weights.iter().enumerate().map(in_svg));
                self.add(
                    "feColorMatrix",
                    source,
                    &format!(r#"values="{values}""#),
                    "",
                )
            }
        }
    }

    /// Adds a primitive, and returns the name of its result.
    fn add(&mut self, element: &str, input: &str, attributes: &str, content: &str) -> String {
        self.count += 1;
        let result = format!("r{}", self.count);
        _ = write!(
            self.markup,
            r#"<{element} in="{input}" {attributes} result="{result}">{content}</{element}>"#
        );
        result
    }

    fn blur(&mut self, input: &str, blur: &Blur) -> String {
        let (across, down) = deviations(blur);
        self.add(
            "feGaussianBlur",
            input,
            &format!(r#"stdDeviation="{across:.2} {down:.2}""#),
            "",
        )
    }

    fn shift(&mut self, input: &str, (x, y): (f64, f64)) -> String {
        self.add(
            "feOffset",
            input,
            &format!(r#"dx="{x:.2}" dy="{y:.2}""#),
            "",
        )
    }

    fn composite(&mut self, front: &str, operator: &str, back: &str) -> String {
        self.add(
            "feComposite",
            front,
            &format!(r#"in2="{back}" operator="{operator}""#),
            "",
        )
    }

    /// A weighted sum of two results and a constant.
    fn sum(&mut self, (k2, first): (f64, &str), (k3, second): (f64, &str), k4: f64) -> String {
        let terms =
            format!(r#"in2="{second}" operator="arithmetic" k2="{k2}" k3="{k3}" k4="{k4}""#);
        self.add("feComposite", first, &terms, "")
    }

    /// How much shadow each pixel gets, as its alpha.
    fn shadow(&mut self, source: &str, effect: &Effect) -> String {
        let blurred = self.blur(source, &effect.blur);
        let shifted = self.shift(&blurred, effect.offset);
        let (slope, intercept) = if effect.is_inner {
            (-effect.strength, effect.strength)
        } else {
            (effect.strength, 0.0)
        };
        let function =
            format!(r#"<feFuncA type="linear" slope="{slope}" intercept="{intercept}"/>"#);
        self.add("feComponentTransfer", &shifted, "", &function)
    }

    /// The blurred outline, shifted towards the light and away from it.
    fn sides(&mut self, source: &str, effect: &Effect) -> (String, String) {
        let blurred = self.blur(source, &effect.blur);
        let (x, y) = effect.offset;
        (self.shift(&blurred, (-x, -y)), self.shift(&blurred, (x, y)))
    }

    /// A colour, as strong as the alpha of `amount`.
    fn colored(&mut self, amount: &str, rgba: [u8; 4]) -> String {
        let flood = self.add(
            "feFlood",
            amount,
            &color("flood-color", "flood-opacity", rgba),
            "",
        );
        self.composite(&flood, "in", amount)
    }

    /// The colours of a gradient, chosen by the alpha of `amount`.
    fn graded(&mut self, amount: &str, stops: &[(u8, [u8; 4])]) -> String {
        let function = |channel: usize| {
            let ratios =
                (0..=TABLE_SIZE).map(|entry| 255.0 * f32::from(entry) / f32::from(TABLE_SIZE));
            let values = numbers(ratios.map(|ratio| level_at(stops, channel, ratio) / 255.0));
            format!(
                r#"<feFunc{} type="table" tableValues="{values}"/>"#,
                ["R", "G", "B", "A"][channel]
            )
        };
        // Colours are stored multiplied by alpha, so they are looked up where that is 1.
        let opaque = r#"values="0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 0 1""#;
        let grey = self.add("feColorMatrix", amount, opaque, "");
        let colors = self.add(
            "feComponentTransfer",
            &grey,
            "",
            &(0..3).map(function).collect::<String>(),
        );
        let alpha = self.add("feComponentTransfer", amount, "", &function(3));
        self.composite(&colors, "in", &alpha)
    }

    /// Puts an effect and its source together.
    fn join(&mut self, effect: &str, source: &str, settings: &Effect) -> String {
        let has_source = settings.has_source && !settings.is_knockout;
        match (settings.is_on_top, settings.is_inner) {
            (true, _) if has_source => self.composite(effect, "over", source),
            (false, true) if has_source => self.composite(effect, "atop", source),
            (false, true) => self.composite(effect, "in", source),
            (false, false) if has_source => self.composite(source, "over", effect),
            (false, false) if settings.is_knockout => self.composite(effect, "out", source),
            _ => effect.to_owned(),
        }
    }

    fn convolve(&mut self, source: &str, convolution: &Convolution) -> String {
        let &Convolution {
            size: (columns, rows),
            ref weights,
            divisor,
            bias,
            preserves_alpha,
        } = convolution;
        if weights.is_empty() || columns.max(rows) > MAX_CONVOLUTION_SIDE {
            return self.shift(source, (0.0, 0.0));
        }
        // SVG turns its matrix by half a circle.
        let attributes = format!(
            r#"order="{columns} {rows}" kernelMatrix="{}" divisor="{}" bias="{}" preserveAlpha="{preserves_alpha}""#,
            numbers(weights.iter().rev().copied()),
            if divisor.is_normal() { divisor } else { 1.0 },
            numbers([bias / 255.0].into_iter()),
        );
        self.add("feConvolveMatrix", source, &attributes, "")
    }
}

/// One channel of a gradient's colour at `ratio`.
fn level_at(stops: &[(u8, [u8; 4])], channel: usize, ratio: f32) -> f32 {
    let point = |&(ratio, rgba): &(u8, [u8; 4])| (f32::from(ratio), f32::from(rgba[channel]));
    let (before, after) = stops.split_at(stops.partition_point(|stop| f32::from(stop.0) <= ratio));
    match (before.last().map(point), after.first().map(point)) {
        (Some((from, first)), Some((to, second))) => {
            first + (second - first) * (ratio - from) / (to - from)
        }
        (Some((_, level)), None) | (None, Some((_, level))) => level,
        (None, None) => 0.0,
    }
}

/// A list for an attribute. What is no number counts as 0.
fn numbers(values: impl Iterator<Item = f32>) -> String {
    let finite = values.map(|value| if value.is_finite() { value } else { 0.0 });
    finite
        .map(|value| format!("{value:.4}"))
        .collect::<Vec<_>>()
        .join(" ")
}
