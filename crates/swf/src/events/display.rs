//! The events of the display list.

use std::ops::Range;

use super::Transform;

/// What a PlaceObject tag or a button's record says. What it leaves out stays as it was.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    /// The object's layer.
    pub depth: u16,
    /// Whether it changes the object that is at this depth.
    pub is_move: bool,
    /// The character to show.
    pub id: Option<u16>,
    /// Whether a class makes the object.
    pub has_class: bool,
    /// From the object's twips to those of its parent.
    pub matrix: Option<Transform>,
    /// The change to its colours.
    pub color: Option<ColorTransform>,
    /// How far a morph shape has got, from 0 to 65,535.
    pub ratio: Option<u16>,
    /// The bytes of its name.
    pub name: Option<Range<usize>>,
    /// The highest depth that it masks.
    pub clip_depth: Option<u16>,
    /// Its filters, in the order that they apply.
    pub filters: Option<Vec<Filter>>,
    /// How its colours mix with those behind it.
    pub blend_mode: Option<BlendMode>,
    /// Whether it shows.
    pub is_visible: Option<bool>,
    /// An opaque colour behind it, unless its alpha is 0.
    pub background: Option<[u8; 4]>,
}

/// Each channel of RGBA is multiplied by its factor, and then its addend is added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorTransform {
    /// 1 changes nothing.
    pub factors: [f32; 4],
    /// In levels, of which a channel has 255.
    pub addends: [f32; 4],
}

impl ColorTransform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self {
        factors: [1.0; 4],
        addends: [0.0; 4],
    };

    /// The transform of a colour by `inner`, and then by this one.
    pub fn after(self, inner: Self) -> Self {
        Self {
            factors: std::array::from_fn(|channel| self.factors[channel] * inner.factors[channel]),
            addends: std::array::from_fn(|channel| {
                self.factors[channel] * inner.addends[channel] + self.addends[channel]
            }),
        }
    }

    /// Transforms a colour.
    pub fn apply(self, rgba: [u8; 4]) -> [u8; 4] {
        std::array::from_fn(|channel| {
            (f32::from(rgba[channel]) * self.factors[channel] + self.addends[channel]).round() as u8
        })
    }

    /// Whether it leaves red, green and blue alone, and only scales alpha down.
    pub fn only_fades(self) -> bool {
        matches!(self.factors, [1.0, 1.0, 1.0, ..=1.0]) && self.addends == [0.0; 4]
    }
}

/// How an object's colours mix with those behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are the specification's names")]
pub enum BlendMode {
    #[default]
    Normal,
    Layer,
    Multiply,
    Screen,
    Lighten,
    Darken,
    Difference,
    Add,
    Subtract,
    Invert,
    Alpha,
    Erase,
    Overlay,
    HardLight,
}

/// An effect on an object once it is drawn. Lengths are in the stage's pixels.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Filter {
    /// A blur of the object itself.
    Blur(Blur),
    /// A drop shadow in this colour. A glow is one at no distance.
    Shadow([u8; 4], Effect),
    /// A bevel, with the colours of its two sides.
    Bevel {
        highlight: [u8; 4],
        shadow: [u8; 4],
        effect: Effect,
    },
    /// A glow whose strength chooses among these stops, each a ratio and a colour.
    GradientGlow(Vec<(u8, [u8; 4])>, Effect),
    /// A bevel whose slope chooses among such stops.
    GradientBevel(Vec<(u8, [u8; 4])>, Effect),
    /// A weighted sum of neighbouring pixels.
    Convolution(Convolution),
    /// Four rows of five weights. The last of each row is in levels.
    ColorMatrix(Vec<f32>),
}

/// A box blur.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blur {
    /// The width and the height of the box.
    pub size: (f64, f64),
    /// How many times it is applied.
    pub passes: u32,
}

/// How a shadow, a glow or a bevel is made from an object's outline, and joined with the object.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effect {
    /// The blur of the outline.
    pub blur: Blur,
    /// How far it is shifted, across and down.
    pub offset: (f64, f64),
    /// What its alpha is multiplied by.
    pub strength: f64,
    /// Whether it lies inside the outline.
    pub is_inner: bool,
    /// Whether it lies both inside and outside.
    pub is_on_top: bool,
    /// Whether the object is cut out of the result.
    pub is_knockout: bool,
    /// Whether the object is drawn too.
    pub has_source: bool,
}

/// The settings of a convolution filter.
#[derive(Clone, Debug)]
pub struct Convolution {
    /// The columns and the rows of its matrix.
    pub size: (u8, u8),
    /// The matrix, row by row.
    pub weights: Vec<f32>,
    /// What each sum is divided by.
    pub divisor: f32,
    /// What is then added, in levels.
    pub bias: f32,
    /// Whether alpha is left alone.
    pub preserves_alpha: bool,
}
