//! The typed events that the parsers emit to an [`EventSink`], in file order. Drawing, export and
//! cross-references build on these, and never on field names or a second parser.
//!
//! Offsets and ranges count bytes of the movie.

mod display;
mod drawing;
mod media;
mod text;

use std::ops::Range;

use packlens_cursor::{Cursor, Mode, Text};

pub use display::{BlendMode, Blur, ColorTransform, Convolution, Effect, Filter, Placement};
pub use drawing::{Cap, DrawCommand, Edge, Fill, GlyphOutline, Gradient, Line, Rect, Transform};
pub use media::{BytesKind, Image, PixelFormat, Pixels, SoundFormat, Video};
pub use text::{Align, EditText, FontMetrics, FontName, FontStyle, ParagraphStyle};

/// An event sink. It receives each [`Event`] once.
#[derive(Clone, Copy)]
pub struct EventSink<'l> {
    /// The callback for each event.
    pub on_event: &'l dyn Fn(Event),
    /// Whether it needs the details: drawing commands, placements, and each use of a pool entry. Without them,
    /// parsing can take the fast path.
    pub wants_details: bool,
}

/// The code and the byte range of a tag.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TagSpan {
    /// Its code.
    pub code: u16,
    /// The offset of its header.
    pub start: usize,
    /// The byte range of its body, as its header declares it.
    pub body: Range<usize>,
}

/// The target of a reference: something that is defined in one place and used in others.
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

/// The class or the script that an ABC method belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Owner {
    /// A class, or its objects.
    Class(u32),
    /// The top level of a script.
    Script(u32),
}

/// Something that a parser has read.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Event {
    /// A tag begins. The number is its frame in its timeline, from 1.
    Tag(TagSpan, u32),
    /// The tags that follow, up to the end of the current one, are a sprite's.
    Sprite,
    /// The field at this offset defines something.
    Definition(Referent, usize),
    /// The field at this offset uses it.
    Use(Referent, usize),
    /// A string, which is UTF-8 or else in the movie's own encoding.
    Text { bytes: Range<usize>, is_utf8: bool },
    /// The last string is a URL that the player loads.
    Url,
    /// The last string is the name of a character.
    SymbolName,
    /// Bytes without known structure, which may hold anything.
    Opaque(Range<usize>),

    /// An AVM1 script. `trigger` says what runs it, and is empty for a frame script.
    Actions {
        bytes: Range<usize>,
        trigger: String,
    },
    /// The ABC entry at this offset declares a class or a script. Only a class has a name.
    Declaration {
        owner: Owner,
        offset: usize,
        name: Option<String>,
    },
    /// This script defines this class.
    ScriptClass { script: u32, class: u32 },
    /// The ABC method with this index has this owner.
    Method(u32, Owner),
    /// The body of this ABC method begins at this offset.
    Body(u32, usize),

    /// Bytes that can be saved as a file without conversion.
    Bytes(BytesKind, Range<usize>),
    /// The tables that later DefineBits images share.
    JpegTables(Range<usize>),
    /// An image file.
    Image(Image),
    /// A bitmap that is compressed with zlib.
    Pixels(Pixels),
    /// An event sound, and its data.
    Sound(SoundFormat, Range<usize>),
    /// The current timeline's streaming sound.
    StreamHead(SoundFormat),
    /// One frame's block of the streaming sound.
    StreamBlock(Range<usize>),
    /// A video.
    Video(Video),
    /// A picture of the video with this id.
    VideoFrame {
        id: u16,
        number: u16,
        data: Range<usize>,
    },

    /// A shape, with its bounds.
    Shape { bounds: Rect, is_morph: bool },
    /// A font's `count` glyphs follow, drawn in a square of size `em`.
    Glyphs { em: u32, count: u16 },
    /// The glyph with this index begins at this offset.
    Glyph {
        index: u16,
        offset: usize,
        outline: GlyphOutline,
    },
    /// A drawing command of a shape or a glyph.
    DrawCommand(DrawCommand),
    /// The codes that follow belong to the font with this id.
    CodeTable { font: u16, is_shift_jis: bool },
    /// The character that the next glyph stands for.
    Code(u16),
    /// The name of the font with this id.
    FontName(u16, FontName),
    /// The metrics of the current font.
    FontMetrics(FontMetrics),
    /// The advance of its next glyph.
    Advance(i16),
    /// The codes of two of its characters, and what is added to the first one's advance.
    Kerning(u16, u16, i16),

    /// Static text, with the transform of its glyphs.
    StaticText(Transform),
    /// Static text continues in the font with this id.
    TextFont(u16),
    /// Static text continues on the baseline at this height.
    TextLine(i16),
    /// Static text continues from this position on its baseline.
    TextPen(i16),
    /// Static text continues in this size.
    TextHeight(u16),
    /// Static text continues in this colour.
    TextColor([u8; 4]),
    /// Static text has the glyph with this index, and the pen then moves by `advance`.
    TextGlyph { index: u32, advance: i32 },
    /// A text field.
    EditText(Box<EditText>),

    /// A button.
    Button,
    /// A button's record in these bytes. It shows in those of the states up, over, down and hit
    /// test that are set.
    ButtonRecord {
        bytes: Range<usize>,
        states: [bool; 4],
        placement: Box<Placement>,
    },
    /// The colour transform of the next record of the button with this id.
    ButtonColor(u16, ColorTransform),
    /// An object is put on the display list, or changed.
    Place(Box<Placement>),
    /// The object at this depth is taken off.
    Remove(u16),
    /// The colour of the stage.
    Background([u8; 4]),
    /// The bytes of the name of a frame: the current one, or else the one with this index from 0.
    FrameLabel(Option<u32>, Range<usize>),
    /// The character with this id is divided into nine parts that scale differently.
    ScalingGrid(u16),
}

/// Emits an event if there is a sink and the cursor is live. `event` is called only then.
#[inline(always)]
pub(crate) fn emit(sink: Option<&EventSink>, c: &Cursor<impl Mode>, event: impl FnOnce() -> Event) {
    let Some(sink) = sink else { return };
    // The fast path may read an item twice, so it leaves events to the full cursor.
    c.abort_fast_path();
    if c.is_live() {
        (sink.on_event)(event());
    }
}

/// Like [`emit`], for the frequent events that a sink gets only if it asks for details.
#[inline(always)]
pub(crate) fn emit_detail(
    sink: Option<&EventSink>,
    c: &Cursor<impl Mode>,
    event: impl FnOnce() -> Event,
) {
    if c.is_live() && wants_details(sink) {
        emit(sink, c, event);
    }
}

/// Whether the sink asks for details. The fast path drops them, so it must not be used then.
#[inline(always)]
pub(crate) fn wants_details(sink: Option<&EventSink>) -> bool {
    sink.is_some_and(|sink| sink.wants_details)
}

/// The range of `bytes`, which the cursor has just read.
pub(crate) fn just_read(c: &Cursor, bytes: &[u8]) -> Range<usize> {
    c.offset() as usize - bytes.len()..c.offset() as usize
}

/// The range of `text`, which the cursor has just read with its terminating zero.
pub(crate) fn string_just_read(c: &Cursor, text: Text) -> Range<usize> {
    let end = c.offset() as usize - 1;
    end - text.bytes.len()..end
}

impl Event {
    pub(crate) fn text(start: u64, text: Text) -> Self {
        let start = start as usize;
        Self::Text {
            bytes: start..start + text.bytes.len(),
            is_utf8: text.encoding == encoding_rs::UTF_8,
        }
    }
}
