//! What the parsers tell a [`Listener`]: typed records, in file order. Drawing, export and cross-references build on
//! these, and never on field names or a second parser.
//!
//! Offsets and ranges are of bytes in the movie.

mod drawing;
mod media;

use std::ops::Range;

use packlens_cursor::{Cursor, Mode, Text};

pub use drawing::{Cap, Edge, Fill, GlyphOutline, Gradient, Line, Pen, Rect, Transform};
pub use media::{BytesKind, Image, PixelFormat, Pixels, SoundFormat, Video};

/// Hears each [`Record`] once.
#[derive(Clone, Copy)]
pub struct Listener<'l> {
    /// What it does with one.
    pub hear: &'l dyn Fn(Record),
    /// Whether it needs each edge, and each use of a pool's entry. Reading is much quicker without.
    pub is_thorough: bool,
}

/// Where a tag lies.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TagPlace {
    /// Its code.
    pub code: u16,
    /// The offset of its header.
    pub start: usize,
    /// Its body, as its header declares it.
    pub body: Range<usize>,
}

/// Something that is defined in one place, and used in others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Referent {
    /// A character, by its id.
    Character(u16),
    /// An AVM1 constant: the offset of its pool, and its index.
    Constant(u32, u16),
    /// An ABC method.
    Method(u32),
    /// Any other ABC entry: the number of its table, and its index.
    Entry(u8, u32),
}

/// What an ABC method belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Owner {
    /// A class, or its objects.
    Class(u32),
    /// The top level of a script.
    Script(u32),
}

/// One thing that a parser has read.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Record {
    /// A tag begins, in this frame of its timeline, from 1.
    Tag(TagPlace, u32),
    /// The tags that follow, up to the end of the current one, are a sprite's.
    Sprite,
    /// The field at this offset defines something.
    Definition(Referent, usize),
    /// The field at this offset uses it.
    Use(Referent, usize),
    /// A string, which is UTF-8 or else in the movie's own encoding.
    Text { bytes: Range<usize>, is_utf8: bool },
    /// The last string is an address that the player loads.
    Address,
    /// The last string is the name of a character.
    SymbolName,
    /// Bytes without known structure, which may hold anything.
    Opaque(Range<usize>),

    /// An AVM1 script, and what runs it if the tag's frame does not.
    Actions { bytes: Range<usize>, occasion: String },
    /// The ABC entry that has this offset declares the class or the script. Only a class has a name.
    Declaration { owner: Owner, offset: usize, name: Option<String> },
    /// This script defines this class.
    ScriptClass { script: u32, class: u32 },
    /// Whose an ABC method is.
    Method(u32, Owner),
    /// The body of this ABC method begins at this offset.
    Body(u32, usize),

    /// Bytes that are a file as they are.
    Bytes(BytesKind, Range<usize>),
    /// What later JPEG images lack.
    JpegTables(Range<usize>),
    /// An image file.
    Image(Image),
    /// A bitmap under zlib.
    Pixels(Pixels),
    /// An event sound, and its data.
    Sound(SoundFormat, Range<usize>),
    /// The current timeline's streaming sound.
    StreamHead(SoundFormat),
    /// A frame's part of it.
    StreamBlock(Range<usize>),
    /// A video.
    Video(Video),
    /// A picture of the video with this id.
    VideoFrame { id: u16, number: u16, data: Range<usize> },

    /// A shape, with its bounds.
    Shape { bounds: Rect, is_morph: bool },
    /// A font's `count` glyphs follow, drawn in a square of size `em`.
    Glyphs { em: u32, count: u16 },
    /// The glyph with this index begins at this offset.
    Glyph { index: u16, offset: usize, outline: GlyphOutline },
    /// A part of a shape or a glyph.
    Pen(Pen),
    /// The codes that follow belong to the font with this id.
    CodeTable { font: u16, is_shift_jis: bool },
    /// The character that the next glyph stands for.
    Code(u16),
    /// Static text goes on in the font with this id.
    TextFont(u16),
    /// It goes on at this height.
    TextLine(i16),
    /// It has the glyph with this index.
    TextGlyph(u32),
}

/// Makes a record only if someone listens, and this is the one time that the walk passes this point.
#[inline(always)]
pub(crate) fn tell(listener: Option<&Listener>, c: &Cursor<impl Mode>, record: impl FnOnce() -> Record) {
    let Some(listener) = listener else { return };
    // The fast path may read an item twice, so it leaves records to the full one.
    c.require_care();
    if c.is_live() {
        (listener.hear)(record());
    }
}

/// Like [`tell`], for the many records that only a thorough listener gets.
#[inline(always)]
pub(crate) fn tell_detail(listener: Option<&Listener>, c: &Cursor<impl Mode>, record: impl FnOnce() -> Record) {
    if c.is_live() && wants_details(listener) {
        tell(listener, c, record);
    }
}

/// Whether the listener is thorough. The fast path drops details, so it must not be used then.
#[inline(always)]
pub(crate) fn wants_details(listener: Option<&Listener>) -> bool {
    listener.is_some_and(|listener| listener.is_thorough)
}

/// The offsets of `bytes`, which the cursor has just passed.
pub(crate) fn behind(c: &Cursor, bytes: &[u8]) -> Range<usize> {
    c.offset() as usize - bytes.len()..c.offset() as usize
}

impl Record {
    pub(crate) fn text(start: u64, text: Text) -> Self {
        let start = start as usize;
        Self::Text { bytes: start..start + text.bytes.len(), is_utf8: text.encoding == encoding_rs::UTF_8 }
    }
}
