//! The chunks of an IFF file, with the names of the EA IFF 85 standard.

use std::cell::RefCell;
use std::ops::Range;

use encoding_rs::WINDOWS_1252;
use packlens_cursor::{Count, Cursor, Item, Parse};
use packlens_format::table::Type::*;
use packlens_format::table::{self, Column};

#[rustfmt::skip]
pub(super) const BMHD: &[Column] = &[
    Column("w", Number(2), "The width in pixels."),
    Column("h", Number(2), "The height in pixels."),
    Column("x", Signed(2), "Where its left edge goes on the page."),
    Column("y", Signed(2), "Where its top edge goes on the page."),
    Column("nPlanes", Number(1), "How many bits a pixel has."),
    Column("masking", Named(1, &[(0, "none"), (1, "a mask plane"), (2, "a transparent colour"), (3, "lasso")]), "What says which pixels are transparent."),
    Column("compression", Named(1, &[(0, "none"), (1, "ByteRun1")]), "How BODY is compressed."),
    Column("pad1", Hex(1), "Unused. Later programs set its top bit if CMAP has 8 bits a level."),
    Column("transparentColor", Number(2), "The number of the transparent colour."),
    Column("xAspect", Number(1), "The width of a pixel, beside yAspect."),
    Column("yAspect", Number(1), "The height of a pixel, beside xAspect."),
    Column("pageWidth", Signed(2), "The width of the screen that it was drawn on."),
    Column("pageHeight", Signed(2), "The height of that screen."),
];
#[rustfmt::skip]
pub(super) const VHDR: &[Column] = &[
    Column("oneShotHiSamples", Number(4), "How many samples of the highest octave play once."),
    Column("repeatHiSamples", Number(4), "How many more of them repeat."),
    Column("samplesPerHiCycle", Number(4), "How many of them make one cycle of the note, or 0."),
    Column("samplesPerSec", Number(2), "The sampling rate."),
    Column("ctOctave", Number(1), "How many octaves there are. Each is twice as long as the one before."),
    Column("sCompression", Named(1, &[(0, "none"), (1, "Fibonacci delta")]), "How BODY is compressed."),
    Column("volume", Hex(4), "How loud it is. 0x10000 is full volume."),
];
#[rustfmt::skip]
const CRNG: &[Column] = &[
    Column("pad1", Hex(2), "Unused."),
    Column("rate", Number(2), "How fast the colours move. 16,384 is 60 steps a second."),
    Column("flags", Hex(2), "1 turns the cycle on, and 2 reverses it."),
    Column("low", Number(1), "The first colour of the range."),
    Column("high", Number(1), "The last colour of the range."),
];

/// What a chunk's data consists of.
#[derive(Clone, Copy)]
enum Data {
    /// A type, and then chunks.
    Chunks,
    Table(&'static [Column]),
    Colors,
    Words,
    Opaque,
}

#[rustfmt::skip]
const KINDS: [(&str, Data, &str); 22] = [
    ("FORM", Data::Chunks, "One picture, sound or other object."),
    ("LIST", Data::Chunks, "Objects that share some properties."),
    ("CAT ", Data::Chunks, "Objects, one after another."),
    ("PROP", Data::Chunks, "Properties that the objects of a list share."),
    ("BMHD", Data::Table(BMHD), "The picture's size, and how it is stored."),
    ("CMAP", Data::Colors, "The palette."),
    ("CAMG", Data::Table(&[Column("ViewModes", Hex(4), "0x800 is hold and modify, 0x80 extra half-brite, 0x8000 high resolution and 4 interlace.")]), "The Amiga's display mode."),
    ("CRNG", Data::Table(CRNG), "A range of colours that cycles."),
    ("GRAB", Data::Table(&[Column("x", Signed(2), "From its left edge."), Column("y", Signed(2), "From its top edge.")]), "The point by which a brush is held."),
    ("DPI ", Data::Table(&[Column("dpi_x", Number(2), "Dots an inch, across."), Column("dpi_y", Number(2), "Dots an inch, down.")]), "The resolution."),
    ("SPRT", Data::Table(&[Column("precedence", Number(2), "0 is in front.")]), "Says that the picture is a sprite."),
    ("DPPS", Data::Opaque, "Deluxe Paint's settings for the page."),
    ("TINY", Data::Opaque, "A thumbnail."),
    ("VHDR", Data::Table(VHDR), "The sound's length, rate and compression."),
    ("CHAN", Data::Table(&[Column("channels", Named(4, &[(2, "left"), (4, "right"), (6, "stereo")]), "Where it plays.")]), "The sound's channels."),
    ("BODY", Data::Opaque, "The pixels or the samples."),
    ("NAME", Data::Words, "Its name."),
    ("AUTH", Data::Words, "Its author."),
    ("ANNO", Data::Words, "A remark, often the name of the program that wrote it."),
    ("(c) ", Data::Words, "Its copyright."),
    ("CHRS", Data::Words, "Text."),
    ("FVER", Data::Words, "Its version."),
];

/// A chunk of the outermost FORM.
#[derive(Clone)]
pub(super) struct Chunk {
    pub id: [u8; 4],
    /// Its data, as far as the file has it.
    pub data: Range<usize>,
}

impl Chunk {
    pub fn offset(&self) -> usize {
        self.data.start - 8
    }
}

/// Reads a chunk, with its header. On the first reading, the chunks directly inside it go to `inner`.
pub(super) fn chunk(c: &mut Cursor, inner: Option<&RefCell<Vec<Chunk>>>) -> Parse<Chunk> {
    let id = c.peek::<4>("A chunk's header")?;
    c.field("ckID", "What kind of chunk this is.")
        .text(4, WINDOWS_1252)?;
    let size = c
        .field("ckSize", "How many bytes of data it has.")
        .u32_be()?;
    c.label(|| Count(size, "byte").to_string());
    let start = c.offset() as usize;
    c.bounded(size.into(), |c| data(c, kind(id).1, size, inner))?;
    let data = start..c.offset() as usize;
    if size % 2 == 1 && c.has(1)? {
        c.field("Pad", "Makes the next chunk start at an even offset.")
            .u8()?;
    }
    Ok(Chunk { id, data })
}

fn kind(id: [u8; 4]) -> (&'static str, Data, &'static str) {
    match KINDS.iter().find(|kind| kind.0.as_bytes() == id) {
        Some(&("(c) ", data, about)) => ("Copyright", data, about),
        Some(&(name, data, about)) => (name.trim_end(), data, about),
        None => ("Chunk", Data::Opaque, "A chunk of another kind."),
    }
}

fn data(c: &mut Cursor, data: Data, size: u32, inner: Option<&RefCell<Vec<Chunk>>>) -> Parse {
    match data {
        Data::Chunks => {
            let ty = c
                .field("Type", "What kind of object this is.")
                .text(4, WINDOWS_1252)?;
            c.label(|| format!("{ty} · {}", Count(size, "byte")));
            return chunks(c, inner);
        }
        Data::Table(columns) => _ = table::read(c, columns)?,
        Data::Colors => {
            c.label(|| Count(size / 3, "colour").to_string());
            c.repeat(
                "Colors",
                "The colours, by their numbers.",
                size / 3,
                |c, _| table::color(c),
            )?;
        }
        Data::Words => {
            let text = c
                .field("Text", "The text.")
                .text(size.into(), WINDOWS_1252)?;
            c.label(|| text.to_string());
        }
        Data::Opaque => {}
    }
    if c.has(1)? {
        c.field("Data", "The chunk's contents.").rest()?;
    }
    Ok(())
}

fn chunks(c: &mut Cursor, recording: Option<&RefCell<Vec<Chunk>>>) -> Parse {
    c.mixed_list("Chunks", "Its chunks, in order.", (), |c, _, ()| {
        if !c.has(8)? {
            return Ok(Item::None);
        }
        let (name, _, about) = kind(c.peek("A chunk's header")?);
        let chunk = c.group(name, about, |c| chunk(c, None))?;
        if let Some(recording) = recording {
            recording.borrow_mut().push(chunk);
        }
        Ok(Item::More)
    })
    .map(drop)
}
