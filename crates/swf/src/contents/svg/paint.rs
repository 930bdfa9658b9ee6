//! Fill styles as SVG paints: colours, gradients and patterns.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::rc::Rc;

use kurbo::{Affine, Rect};

use super::drawing::Paint;
use super::pattern::Pattern;
use super::{color, color_matrix, gradient};
use crate::contents::library::Bitmap;
use crate::contents::{Contents, Exported};
use crate::events::{ColorTransform, Fill, Gradient};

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
    /// That pattern, with this opacity.
    Faded(usize, f32),
    /// That pattern, through the filter with the same number.
    Tinted(usize),
}

impl SvgPaint {
    /// `property` is `fill` or `stroke`.
    pub fn attributes(self, property: &str) -> String {
        match self {
            Self::Color(rgba) => color(property, &format!("{property}-opacity"), rgba),
            Self::Defined(number) => format!(r#"{property}="url(#paint{number})""#),
            Self::Faded(number, opacity) => {
                format!(r#"{property}="url(#paint{number})" {property}-opacity="{opacity:.3}""#)
            }
            Self::Tinted(number) => {
                format!(r#"{property}="url(#paint{number})" filter="url(#tint{number})""#)
            }
        }
    }

    pub fn is_invisible(self) -> bool {
        matches!(self, Self::Color([.., 0]) | Self::Faded(_, ..=0.0))
    }

    pub fn is_translucent(self) -> bool {
        matches!(self, Self::Color([.., alpha]) if alpha < u8::MAX)
    }
}

/// A way in which a fill is not drawn as the movie has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Defect {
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

/// The `<defs>` of one drawing.
pub(crate) struct Definitions<'c> {
    /// All but the bitmaps.
    pub markup: String,
    /// The bitmaps that the markup refers to, by their ids.
    pub bitmaps: BTreeMap<u16, Rc<Bitmap>>,
    bitmap_bytes: usize,
    contents: &'c Contents<'c>,
    paint_count: usize,
    defects: BTreeSet<Defect>,
}

impl<'c> Definitions<'c> {
    pub fn new(contents: &'c Contents<'c>) -> Self {
        Self {
            markup: String::new(),
            bitmaps: BTreeMap::new(),
            bitmap_bytes: 0,
            contents,
            paint_count: 0,
            defects: BTreeSet::new(),
        }
    }

    /// The markup for a file of its own.
    pub fn with_bitmaps(&self) -> String {
        let bitmaps = self.bitmaps.values().map(|bitmap| &*bitmap.element);
        bitmaps.chain([&*self.markup]).collect()
    }

    /// Says in `file` which fills are not drawn as the movie has them.
    pub fn add_remarks(&self, file: &mut Exported) {
        for defect in &self.defects {
            defect.add_remark(file);
        }
    }

    /// Defines `paint` for something inside `area`, with its colours transformed.
    pub(super) fn define(&mut self, paint: &Paint, area: Rect, color: ColorTransform) -> SvgPaint {
        let number = self.paint_count;
        self.paint_count += 1;
        match paint.fill {
            Fill::Solid(rgba) => SvgPaint::Color(color.apply(rgba)),
            Fill::Gradient(ref gradient) => self.gradient(number, gradient, paint, color),
            Fill::Bitmap {
                id,
                transform,
                is_smooth,
                repeats,
            } => {
                let transform = Affine::new(transform);
                let size = if is_invertible(transform) {
                    self.bitmap(id)
                } else {
                    Err(Defect::FlatBitmap)
                };
                let Ok((width, height)) = size.map_err(|defect| self.defects.insert(defect)) else {
                    return SvgPaint::Color(color.apply(GREY));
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
                    pattern.write_clipped(&mut self.markup, number, area);
                }
                self.tint(number, color)
            }
        }
    }

    fn gradient(
        &mut self,
        number: usize,
        gradient: &Gradient,
        paint: &Paint,
        color: ColorTransform,
    ) -> SvgPaint {
        let stops: Vec<_> = paint
            .stops
            .iter()
            .map(|&(ratio, rgba)| (ratio, color.apply(rgba)))
            .collect();
        let Some(&(_, last_color)) = stops.last() else {
            return SvgPaint::Color(color.apply(BLACK));
        };
        let Some(transform) = gradient::transform(gradient) else {
            self.defects.insert(Defect::FlatGradient);
            return SvgPaint::Color(last_color);
        };
        gradient::write(
            &mut self.markup,
            number,
            (gradient, transform),
            &stops,
            paint.focus,
        );
        SvgPaint::Defined(number)
    }

    /// The pattern with this `number`, with its colours transformed.
    fn tint(&mut self, number: usize, color: ColorTransform) -> SvgPaint {
        if color == ColorTransform::IDENTITY {
            return SvgPaint::Defined(number);
        }
        if color.only_fades() || color.apply([u8::MAX; 4])[3] == 0 {
            return SvgPaint::Faded(number, f32::from(color.apply([u8::MAX; 4])[3]) / 255.0);
        }
        // A player leaves clear pixels clear.
        let keep_clear = if color.addends[3] > 0.0 {
            r#"<feComposite in2="SourceAlpha" operator="in"/>"#
        } else {
            ""
        };
        _ = write!(
            self.markup,
            r#"<filter id="tint{number}" color-interpolation-filters="sRGB">{}{keep_clear}</filter>"#,
            color_matrix(color)
        );
        SvgPaint::Tinted(number)
    }

    /// Adds the bitmap `id` once, and returns its size.
    fn bitmap(&mut self, id: u16) -> Result<(u32, u32), Defect> {
        if let Some(bitmap) = self.bitmaps.get(&id) {
            return Ok(bitmap.size);
        }
        if self.bitmap_bytes > MAX_BITMAP_BYTES {
            return Err(Defect::TooManyBitmaps);
        }
        let bitmap = self.contents.bitmap(id)?;
        self.defects.extend(bitmap.defect);
        self.bitmap_bytes += bitmap.element.len();
        Ok(self.bitmaps.entry(id).or_insert(bitmap).size)
    }
}

pub(super) fn is_invertible(transform: Affine) -> bool {
    transform.determinant().abs() >= MIN_DETERMINANT
}
