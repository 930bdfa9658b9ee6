//! The records of shapes and glyphs. Lengths are in twips.

use std::ops::Range;

/// Left, top, right and bottom.
pub type Rect = [i32; 4];

/// A matrix, in the order of SVG and PostScript: a, b, c, d, and the move across and down.
pub type Transform = [f64; 6];

/// A part of a drawing.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Pen {
    /// Areas are filled by the non-zero rule, not by even and odd.
    NonZero,
    /// New lists of styles begin, and what is drawn with them lies on top.
    Styles,
    /// The next fill style.
    Fill(Fill),
    /// The next line style. Its `Fill` follows, and is no fill style.
    Line(Line),
    /// A stop of the last gradient: its place from 0 to 255, and its colour as RGBA.
    Stop(u8, [u8; 4]),
    /// Where the focus of the last gradient lies, from -1 to 1.
    Focus(f64),
    /// The pen moves, or takes other styles: the fills on its left and right, and its line. 0 is none.
    Change { place: Option<(i32, i32)>, styles: [Option<u32>; 3] },
    /// The pen draws.
    Edge(Edge),
    /// The outline ends. A morph shape has a second, without styles.
    End,
}

/// A line or a quadratic curve.
#[derive(Clone, Debug)]
pub struct Edge {
    /// The bits of its record.
    pub bits: Range<u64>,
    /// From the pen to the control point.
    pub control: Option<(i32, i32)>,
    /// From there, or else from the pen, to the end.
    pub delta: (i32, i32),
}

/// A way to fill an area.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Fill {
    /// With a colour, as RGBA.
    Solid([u8; 4]),
    /// With a gradient, whose stops follow.
    Gradient(Gradient),
    /// With the bitmap that has this id. Beyond its edges, it repeats or else its edge pixels extend.
    Bitmap { id: u16, transform: Transform, is_smooth: bool, repeats: bool },
}

/// A gradient, in a square of 32,768 twips round the origin.
#[derive(Clone, Debug)]
pub struct Gradient {
    /// Whether it goes out from a point, and not from left to right.
    pub is_radial: bool,
    /// From its square to the shape.
    pub transform: Transform,
    /// 0 pads, 1 reflects and 2 repeats.
    pub spread: u32,
    /// Whether colours are blended in linear RGB.
    pub is_linear_rgb: bool,
}

/// A way to stroke an edge.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Its width.
    pub width: u16,
    /// The shape of its start.
    pub start_cap: Cap,
    /// The shape of its end.
    pub end_cap: Cap,
    /// 0 is round, 1 bevel and 2 miter.
    pub join: u32,
    /// How many widths a mitred corner may stick out.
    pub miter_limit: f64,
    /// Whether a line that ends where it began gets caps there.
    pub stays_open: bool,
}

/// The shape of one end of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cap {
    /// A half circle.
    #[default]
    Round,
    /// The line stops at its end point.
    Butt,
    /// A half square.
    Square,
}

/// Where a glyph's outline is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlyphOutline {
    /// It follows.
    Own,
    /// It is the next glyph's.
    Shared,
    /// The glyph's offset is wrong. The outline that follows is the one stored in its place.
    Misplaced,
}
