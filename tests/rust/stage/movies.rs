//! The tags that these tests are made of. Lengths are in pixels.

use packlens_fixtures::{Writer, tag};

pub const WHITE: [u8; 3] = [255; 3];
pub const BLACK: [u8; 3] = [0; 3];
pub const RED: [u8; 3] = [255, 0, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];

pub fn show_frame() -> Vec<u8> {
    tag(1, [])
}

pub fn remove(depth: u16) -> Vec<u8> {
    tag(28, Writer::new().u16(depth))
}

/// A square with its top left corner at `(x, y)` in twips, filled with the first style.
fn square_outline(writer: Writer, (x, y): (i32, i32), side: i32) -> Writer {
    let start = writer
        .bits(8, 0x10)
        .bits(6, 0b000101)
        .sized(5, 0, &[x, y])
        .bits(1, 1);
    let edges = start
        .straight_edge(side, 0)
        .straight_edge(0, side)
        .straight_edge(-side, 0)
        .straight_edge(0, -side);
    edges.bits(6, 0).align()
}

/// A DefineShape tag for a square at the origin.
pub fn square(id: u16, side: i32, color: [u8; 3]) -> Vec<u8> {
    filled_square(id, side, Writer::new().u8(0).bytes(color))
}

pub fn filled_square(id: u16, side: i32, fill: impl AsRef<[u8]>) -> Vec<u8> {
    let side = 20 * side;
    let styles = Writer::new()
        .u16(id)
        .rect([0, side, 0, side])
        .u8(1)
        .bytes(fill)
        .u8(0);
    tag(2, square_outline(styles, (0, 0), side))
}

/// A red square of 10 pixels that becomes a blue one of 30.
pub fn morph(id: u16) -> Vec<u8> {
    let styles = Writer::new()
        .u8(1)
        .u8(0)
        .bytes(RED)
        .u8(255)
        .bytes(BLUE)
        .u8(255)
        .u8(0);
    let start = Vec::from(square_outline(styles, (0, 0), 200));
    let header = Writer::new()
        .u16(id)
        .rect([0, 200, 0, 200])
        .rect([0, 600, 0, 600]);
    tag(
        46,
        square_outline(header.u32(start.len() as u32).bytes(start), (0, 0), 600),
    )
}

/// The fields of a PlaceObject3 tag.
#[derive(Default)]
pub struct Place {
    pub depth: u16,
    pub id: Option<u16>,
    pub is_move: bool,
    pub at: Option<(i32, i32)>,
    /// The factors in 256ths, and then the addends.
    pub color: Option<[i32; 8]>,
    pub ratio: Option<u16>,
    pub name: Option<&'static str>,
    pub clip_depth: Option<u16>,
    /// One filter, from its id on.
    pub filter: Option<Vec<u8>>,
    pub blend_mode: Option<u8>,
}

impl Place {
    pub fn new(depth: u16, id: u16) -> Self {
        Self {
            depth,
            id: Some(id),
            ..Self::default()
        }
    }

    pub fn at(self, x: i32, y: i32) -> Self {
        Self {
            at: Some((x, y)),
            ..self
        }
    }

    pub fn tag(self) -> Vec<u8> {
        let flags = [
            false,
            self.clip_depth.is_some(),
            self.name.is_some(),
            self.ratio.is_some(),
            self.color.is_some(),
            self.at.is_some(),
            self.id.is_some(),
            self.is_move,
        ];
        let mut body = flags
            .into_iter()
            .fold(Writer::new(), |body, flag| body.bits(1, flag.into()));
        body = body.u8(u8::from(self.blend_mode.is_some()) << 1 | u8::from(self.filter.is_some()));
        body = body.u16(self.depth).u16s(self.id.as_slice());
        if let Some((x, y)) = self.at {
            body = body.translation(20 * x, 20 * y);
        }
        if let Some(terms) = self.color {
            body = body.bits(2, 0b11).sized(4, 0, &terms);
        }
        body = body.align().u16s(self.ratio.as_slice());
        if let Some(name) = self.name {
            body = body.string(name);
        }
        body = body.u16s(self.clip_depth.as_slice());
        if let Some(filter) = self.filter {
            body = body.u8(1).bytes(filter);
        }
        tag(70, body.bytes(self.blend_mode.as_slice()))
    }
}

pub fn place(depth: u16, id: u16) -> Vec<u8> {
    Place::new(depth, id).tag()
}

pub fn sprite(id: u16, tags: &[Vec<u8>]) -> Vec<u8> {
    let frames = tags.iter().filter(|tag| **tag == show_frame()).count();
    packlens_fixtures::sprite(id, frames as u16, tags.concat())
}

/// A DefineFont2 tag. `A` is a square of half an em on the baseline, with an advance of 1 em. `B` is
/// one of a quarter, with an advance of half an em. After `A` it is kerned by an eighth. The ascent
/// is 1 em.
pub fn font(id: u16, name: &str) -> Vec<u8> {
    let glyph = |side: i32| Vec::from(square_outline(Writer::new(), (0, -side), side));
    let glyphs = [glyph(512), glyph(256)];
    let (first, second) = (glyphs[0].len() as u16, glyphs[1].len() as u16);
    let header = Writer::new().u16(id).bytes([0x84, 0]).counted(name).u16(2);
    let outlines = header
        .u16s(&[6, 6 + first, 6 + first + second])
        .bytes(glyphs.concat());
    let layout = outlines
        .u16s(&[65, 66])
        .u16s(&[1024, 0, 0])
        .u16s(&[1024, 512])
        .rect([0; 4])
        .rect([0; 4]);
    tag(48, layout.u16s(&[1, 65, 66, (-128_i16).cast_unsigned()]))
}

/// A DefineText tag with the font's two glyphs in red, 40 pixels high and 50 apart, from (10, 100).
pub fn static_text(id: u16, font: u16) -> Vec<u8> {
    let header = Writer::new()
        .u16(id)
        .rect([0; 4])
        .translation(0, 0)
        .bytes([8, 16]);
    let style = header.u8(0x8F).u16(font).bytes(RED).u16s(&[200, 2000, 800]);
    tag(
        11,
        style
            .u8(2)
            .bits(8, 0)
            .bits(16, 1000)
            .bits(8, 1)
            .bits(16, 1000)
            .u8(0),
    )
}

/// A field of 104 × 104 pixels that wraps its HTML, in blue and 40 pixels high.
pub fn edit_text(id: u16, font: u16, html: &str) -> Vec<u8> {
    let header = Writer::new()
        .u16(id)
        .rect([0, 2080, 0, 2080])
        .bytes([0xE5, 0x03]);
    tag(
        37,
        header
            .u16s(&[font, 800])
            .bytes(BLUE)
            .u8(255)
            .string("")
            .string(html),
    )
}
