//! Fill styles as SVG paints: colours, gradients and patterns.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Exported;
use super::drawing::{Paint, Segment, corners};
use super::pattern::Pattern;
use super::svg::matrix;
use crate::contents::Contents;
use crate::contents::inventory::Source;
use crate::events::{Fill, Gradient, Transform};

/// A gradient's square reaches this far from the origin.
const GRADIENT_RADIUS: f64 = 16384.0;
/// The most markup that the bitmaps of one drawing may take. Further ones are grey.
const MAX_BITMAP_BYTES: usize = 64 << 20;
/// A browser paints nothing with a matrix that it cannot invert, and this leaves room for its
/// rounding.
const MIN_DETERMINANT: f64 = 1e-8;
const BLACK: [u8; 4] = [0, 0, 0, u8::MAX];
const GREY: [u8; 4] = [128, 128, 128, u8::MAX];

/// What an SVG element is filled or stroked with.
#[derive(Clone, Copy)]
pub(super) enum SvgPaint {
    Color([u8; 4]),
    /// The gradient or the pattern with this number.
    Defined(usize),
}

impl SvgPaint {
    /// `property` is `fill` or `stroke`.
    pub fn attributes(self, property: &str) -> String {
        match self {
            Self::Color(rgba) => color(property, &format!("{property}-opacity"), rgba),
            Self::Defined(number) => format!(r#"{property}="url(#paint{number})""#),
        }
    }

    pub fn is_translucent(self) -> bool {
        matches!(self, Self::Color([.., alpha]) if alpha < u8::MAX)
    }
}

/// A way in which a fill is not drawn as the movie has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Defect {
    MissingBitmap,
    DamagedBitmap,
    BitmapPastLimit,
    TooManyBitmaps,
    FlatBitmap,
    FlatGradient,
}

impl Defect {
    fn add_remark(self, file: &mut Exported) {
        match self {
            Self::MissingBitmap => {
                file.add_remark("A bitmap fill is grey, as its bitmap is missing or unreadable.");
            }
            Self::DamagedBitmap => file.add_remark("A bitmap fill has a damaged bitmap."),
            Self::BitmapPastLimit => {
                file.add_limit_remark("A bitmap fill is grey or opaque, as its bitmap has more pixels than the limit.");
            }
            Self::TooManyBitmaps => {
                file.add_limit_remark(
                    "Its bitmaps take more than the limit of 64 MiB, so the later ones are grey.",
                );
            }
            Self::FlatBitmap => {
                file.add_remark("A bitmap fill is grey, as its matrix has no area.");
            }
            Self::FlatGradient => file
                .add_remark("A gradient is drawn in its last colour, as its matrix has no area."),
        }
    }
}

/// The `<defs>` of one SVG file.
pub(super) struct Definitions<'c> {
    pub markup: String,
    contents: &'c Contents<'c>,
    paint_count: usize,
    /// The size of each bitmap that has been asked for, if it could be defined.
    bitmaps: HashMap<u16, Option<(u32, u32)>>,
    defects: BTreeSet<Defect>,
}

impl<'c> Definitions<'c> {
    pub fn new(contents: &'c Contents<'c>) -> Self {
        Self {
            markup: String::new(),
            contents,
            paint_count: 0,
            bitmaps: HashMap::new(),
            defects: BTreeSet::new(),
        }
    }

    /// Defines `paint`, for an area that reaches at most `margin` twips beyond `edges`.
    pub fn define(&mut self, paint: &Paint, edges: &[Segment], margin: f64) -> SvgPaint {
        let number = self.paint_count;
        self.paint_count += 1;
        match paint.fill {
            Fill::Solid(rgba) => SvgPaint::Color(rgba),
            Fill::Gradient(ref gradient) => self.gradient(number, gradient, paint),
            Fill::Bitmap { transform, .. } if !is_invertible(transform) => {
                self.defects.insert(Defect::FlatBitmap);
                SvgPaint::Color(GREY)
            }
            Fill::Bitmap {
                id,
                transform,
                is_smooth,
                repeats,
            } => {
                let Some((width, height)) = self.bitmap(id) else {
                    return SvgPaint::Color(GREY);
                };
                let pattern = Pattern {
                    bitmap: id,
                    width: width.into(),
                    height: height.into(),
                    transform,
                    is_smooth,
                };
                if repeats {
                    pattern.write_repeating(&mut self.markup, number);
                } else {
                    pattern.write_clipped(&mut self.markup, number, corners(edges, margin));
                }
                SvgPaint::Defined(number)
            }
        }
    }

    /// Says in `file` which fills are not drawn as the movie has them.
    pub fn add_remarks(&self, file: &mut Exported) {
        for defect in &self.defects {
            defect.add_remark(file);
        }
    }

    fn gradient(&mut self, number: usize, gradient: &Gradient, paint: &Paint) -> SvgPaint {
        let Some(&(_, last_color)) = paint.stops.last() else {
            return SvgPaint::Color(BLACK);
        };
        let mut transform = gradient.transform;
        if !gradient.is_radial && !is_invertible(transform) {
            // A linear gradient's colour depends on x alone, so any y axis across the x axis will
            // do.
            let [a, b, _, _, x, y] = transform;
            transform = [a, b, -b, a, x, y];
        }
        if !is_invertible(transform) {
            self.defects.insert(Defect::FlatGradient);
            return SvgPaint::Color(last_color);
        }

        let (element, geometry) = if gradient.is_radial {
            let focus = paint.focus.clamp(-0.98, 0.98) * GRADIENT_RADIUS;
            (
                "radialGradient",
                format!(r#"cx="0" cy="0" r="{GRADIENT_RADIUS}" fx="{focus}" fy="0""#),
            )
        } else {
            (
                "linearGradient",
                format!(r#"x1="-{GRADIENT_RADIUS}" x2="{GRADIENT_RADIUS}""#),
            )
        };
        let transform = matrix(transform);
        let spread = ["pad", "reflect", "repeat", "pad"][gradient.spread as usize];
        let blending = if gradient.is_linear_rgb {
            "linearRGB"
        } else {
            "sRGB"
        };
        _ = write!(
            self.markup,
            r#"<{element} id="paint{number}" gradientUnits="userSpaceOnUse" {geometry} gradientTransform="{transform}" spreadMethod="{spread}" color-interpolation="{blending}">"#
        );
        for &(ratio, rgba) in &paint.stops {
            let offset = f64::from(ratio) / 255.0;
            _ = write!(
                self.markup,
                r#"<stop offset="{offset:.4}" {}/>"#,
                color("stop-color", "stop-opacity", rgba)
            );
        }
        _ = write!(self.markup, "</{element}>");
        SvgPaint::Defined(number)
    }

    /// Defines the bitmap `id` once, and returns its size.
    fn bitmap(&mut self, id: u16) -> Option<(u32, u32)> {
        if let Some(&size) = self.bitmaps.get(&id) {
            return size;
        }
        let size = self
            .embed_bitmap(id)
            .map_err(|defect| self.defects.insert(defect))
            .ok();
        self.bitmaps.insert(id, size);
        size
    }

    fn embed_bitmap(&mut self, id: u16) -> Result<(u32, u32), Defect> {
        let inventory = self.contents.inventory;
        let asset = &inventory.assets()[*inventory
            .assets
            .bitmaps
            .get(&id)
            .ok_or(Defect::MissingBitmap)?];
        let size = match &asset.source {
            Source::Pixels(pixels) => Some((pixels.size.0.into(), pixels.size.1.into())),
            Source::Image { image, .. } => image.size,
            _ => None,
        };
        let (width, height) = size.ok_or(Defect::MissingBitmap)?;
        if self.markup.len() > MAX_BITMAP_BYTES {
            return Err(Defect::TooManyBitmaps);
        }
        let file = match self.contents.convert(asset, None) {
            Ok(file) => file,
            Err(reason) if reason.is_past_limit() => return Err(Defect::BitmapPastLimit),
            Err(_) => return Err(Defect::MissingBitmap),
        };
        if file.is_past_limit {
            self.defects.insert(Defect::BitmapPastLimit);
        } else if file.remark.is_some() || asset.is_cut {
            self.defects.insert(Defect::DamagedBitmap);
        }
        _ = write!(
            self.markup,
            r#"<image id="bitmap{id}" width="{width}" height="{height}" href="data:{};base64,"#,
            file.media_type()
        );
        BASE64_STANDARD.encode_string(&file.bytes, &mut self.markup);
        self.markup.push_str(r#""/>"#);
        Ok((width, height))
    }
}

fn is_invertible([a, b, c, d, ..]: Transform) -> bool {
    (a * d - b * c).abs() >= MIN_DETERMINANT
}

fn color(attribute: &str, opacity: &str, [red, green, blue, alpha]: [u8; 4]) -> String {
    let opacity = if alpha == u8::MAX {
        String::new()
    } else {
        format!(r#" {opacity}="{:.3}""#, f64::from(alpha) / 255.0)
    };
    format!(r##"{attribute}="#{red:02x}{green:02x}{blue:02x}"{opacity}"##)
}
