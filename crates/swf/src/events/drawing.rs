//! The events of shapes and glyphs. Lengths are in twips.

use std::ops::Range;

/// A rectangle: left, top, right and bottom.
pub type Rect = [i32; 4];

/// An affine matrix in SVG's order: a, b, c, d, and the translation in x and y.
pub type Transform = [f64; 6];

/// One step in drawing a shape or a glyph.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum DrawCommand {
    /// Areas are filled by the non-zero rule, not by even and odd.
    NonZero,
    /// New lists of styles begin, and what is drawn with them lies on top.
    Styles,
    /// The next fill style.
    Fill(Fill),
    /// The next line style. Its `Fill` follows, and is no fill style.
    Line(Line),
    /// A stop of the last gradient: its ratio from 0 to 255, and its colour as RGBA.
    Stop(u8, [u8; 4]),
    /// Where the focus of the last gradient lies, from -1 to 1.
    Focus(f64),
    /// The last command of a style, as it is at the end of a morph.
    AtEnd(Box<DrawCommand>),
    /// The pen moves, or changes its styles: the left fill, the right fill and the line. Style 0 is
    /// none.
    Change {
        move_to: Option<(i32, i32)>,
        styles: [Option<u32>; 3],
    },
    /// An edge from the pen's position.
    Edge(Edge),
    /// The outline ends. A morph shape has a second, without styles.
    End,
}

/// A line or a quadratic curve.
#[derive(Clone, Debug)]
pub struct Edge {
    /// The bits of its record.
    pub bits: Range<u64>,
    /// The offset from the pen to the control point, if it is a curve.
    pub control: Option<(i32, i32)>,
    /// The offset to the end, from the control point or else from the pen.
    pub delta: (i32, i32),
}

/// A fill style.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Fill {
    /// A colour, as RGBA.
    Solid([u8; 4]),
    /// A gradient, whose stops follow as commands.
    Gradient(Gradient),
    /// The bitmap with this id. Beyond its edges it repeats, or else its edge pixels extend.
    Bitmap {
        id: u16,
        transform: Transform,
        is_smooth: bool,
        repeats: bool,
    },
}

/// A gradient, defined in a square of 32,768 twips around the origin.
#[derive(Clone, Debug)]
pub struct Gradient {
    /// Whether it is radial rather than linear.
    pub is_radial: bool,
    /// The transform from its square to the shape.
    pub transform: Transform,
    /// The spread mode: 0 pads, 1 reflects and 2 repeats.
    pub spread: u32,
    /// Whether colours are blended in linear RGB.
    pub is_linear_rgb: bool,
}

/// A line style.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Its width.
    pub width: u16,
    /// The shape of its start.
    pub start_cap: Cap,
    /// The shape of its end.
    pub end_cap: Cap,
    /// The join style: 0 is round, 1 bevel and 2 miter.
    pub join: u32,
    /// How many widths a mitred corner may stick out.
    pub miter_limit: f64,
    /// Whether a line that ends where it began gets caps there.
    pub stays_open: bool,
    /// Whether scaling leaves its width alone: sideways, and up or down.
    pub ignores_scale: (bool, bool),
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

/// The source of a glyph's outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlyphOutline {
    /// The glyph's own outline follows.
    Own,
    /// The glyph has the same outline as the next one.
    Shared,
    /// The glyph's offset is wrong. The outline that follows is the one stored in its place.
    Misplaced,
}
