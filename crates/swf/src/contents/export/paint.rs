//! Fills in SVG's terms: colours, gradients and patterns.

use std::collections::HashMap;
use std::fmt::Write;

use crate::events::{Fill, Gradient, Transform};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::drawing::Paint;
use crate::contents::Contents;
use crate::contents::inventory::Source;

/// A gradient's square reaches this far from the origin.
const REACH: f64 = 16384.0;
/// The bitmaps of one drawing may take this much. Further ones are grey.
const MAX_BITMAP_BYTES: usize = 64 << 20;

/// The definitions of one SVG file.
#[derive(Default)]
pub(super) struct Definitions {
    pub markup: String,
    count: usize,
    /// The size of each bitmap that has been asked for, if it is defined here.
    bitmaps: HashMap<u16, Option<(u32, u32)>>,
}

impl Definitions {
    /// The attributes that `fill` or `stroke`, which is the `role`, with `paint`.
    pub fn attributes(&mut self, contents: &Contents, role: &str, paint: &Paint) -> String {
        let number = self.count;
        self.count += 1;
        match paint.fill {
            Fill::Solid(rgba) => return color(role, &format!("{role}-opacity"), rgba),
            Fill::Gradient(_) if paint.stops.is_empty() => return format!(r#"{role}="black""#),
            Fill::Gradient(ref gradient) => self.gradient(number, gradient, paint),
            Fill::Bitmap { id, transform, is_smooth } => {
                let Some((width, height)) = self.bitmap(contents, id) else { return format!(r#"{role}="gray""#) };
                let (transform, rendering) = (matrix(transform), if is_smooth { "auto" } else { "pixelated" });
                _ = write!(
                    self.markup,
                    r##"<pattern id="paint{number}" patternUnits="userSpaceOnUse" width="{width}" height="{height}" patternTransform="{transform}"><use href="#bitmap{id}" image-rendering="{rendering}"/></pattern>"##
                );
            }
        }
        format!(r#"{role}="url(#paint{number})""#)
    }

    /// Whether any bitmap fill had to be grey.
    pub fn lacks_a_bitmap(&self) -> bool {
        self.bitmaps.values().any(Option::is_none)
    }

    fn gradient(&mut self, number: usize, gradient: &Gradient, paint: &Paint) {
        let (element, geometry) = match gradient.is_radial {
            true => (
                "radialGradient",
                format!(r#"cx="0" cy="0" r="{REACH}" fx="{}" fy="0""#, paint.focus.clamp(-0.98, 0.98) * REACH),
            ),
            false => ("linearGradient", format!(r#"x1="-{REACH}" x2="{REACH}""#)),
        };
        let spread = ["pad", "reflect", "repeat", "pad"][gradient.spread as usize];
        let (transform, blending) =
            (matrix(gradient.transform), if gradient.is_linear_rgb { "linearRGB" } else { "sRGB" });
        _ = write!(
            self.markup,
            r#"<{element} id="paint{number}" gradientUnits="userSpaceOnUse" {geometry} gradientTransform="{transform}" spreadMethod="{spread}" color-interpolation="{blending}">"#
        );
        for &(ratio, rgba) in &paint.stops {
            _ = write!(
                self.markup,
                r#"<stop offset="{:.4}" {}/>"#,
                f64::from(ratio) / 255.0,
                color("stop-color", "stop-opacity", rgba)
            );
        }
        _ = write!(self.markup, "</{element}>");
    }

    /// Defines the bitmap `id` once, and returns its size.
    fn bitmap(&mut self, contents: &Contents, id: u16) -> Option<(u32, u32)> {
        let markup = &mut self.markup;
        *self.bitmaps.entry(id).or_insert_with(|| {
            let asset = &contents.inventory.assets()[*contents.inventory.assets.bitmaps.get(&id)?];
            let (width, height) = match &asset.source {
                _ if markup.len() > MAX_BITMAP_BYTES => return None,
                Source::Pixels(pixels) => (pixels.size.0.into(), pixels.size.1.into()),
                Source::Image { image, .. } => image.size?,
                _ => return None,
            };
            let file = contents.export(asset, None).ok()?;
            _ = write!(
                markup,
                r#"<image id="bitmap{id}" width="{width}" height="{height}" href="data:{};base64,"#,
                file.media_type()
            );
            BASE64_STANDARD.encode_string(&file.bytes, markup);
            markup.push_str(r#""/>"#);
            Some((width, height))
        })
    }
}

fn color(attribute: &str, opacity: &str, [red, green, blue, alpha]: [u8; 4]) -> String {
    let opacity =
        if alpha == u8::MAX { String::new() } else { format!(r#" {opacity}="{:.3}""#, f64::from(alpha) / 255.0) };
    format!(r##"{attribute}="#{red:02x}{green:02x}{blue:02x}"{opacity}"##)
}

fn matrix([a, b, c, d, x, y]: Transform) -> String {
    format!("matrix({a} {b} {c} {d} {x} {y})")
}
