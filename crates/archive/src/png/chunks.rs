//! A PNG file's chunks, with the names of its specification.

use std::cell::RefCell;

use encoding_rs::WINDOWS_1252;
use packlens_base::Count;
use packlens_cursor::{Cursor, Item, Parse};
use packlens_format::table::Type::*;
use packlens_format::table::{self, Column};

use super::rows::{COLOR_TYPES, Header};
use super::{Png, SIGNATURE};

#[rustfmt::skip]
const KINDS: [(&str, &str); 19] = [
    ("IHDR", "The picture's size and the format of its pixels."),
    ("PLTE", "The palette."),
    ("IDAT", "A piece of the zlib stream that holds the rows."),
    ("IEND", "Ends the file."),
    ("tRNS", "Which colours are transparent."),
    ("cHRM", "The primary colours and the white point."),
    ("gAMA", "The gamma of the samples."),
    ("iCCP", "A compressed colour profile."),
    ("sBIT", "How many bits of each sample are significant."),
    ("sRGB", "Says that the colours are sRGB."),
    ("tEXt", "A keyword and its text."),
    ("zTXt", "A keyword and its compressed text."),
    ("iTXt", "A keyword and its text in UTF-8."),
    ("bKGD", "The background colour."),
    ("pHYs", "The size of a pixel."),
    ("tIME", "When the picture was last changed."),
    ("acTL", "Makes the picture an animation."),
    ("fcTL", "The size and the timing of a frame."),
    ("fdAT", "A piece of the zlib stream of a later frame."),
];

#[rustfmt::skip]
const HEADER: &[Column] = &[
    Column("Width", Number(4), "The width in pixels."),
    Column("Height", Number(4), "The height in pixels."),
    Column("BitDepth", Number(1), "How many bits a sample or a palette index has."),
    Column("ColorType", Named(1, COLOR_TYPES), "Which samples a pixel has."),
    Column("CompressionMethod", Named(1, &[(0, "deflate")]), "How the rows are compressed."),
    Column("FilterMethod", Number(1), "0: each row starts with one of five filter types."),
    Column("InterlaceMethod", Named(1, &[(0, "none"), (1, "Adam7")]), "The order of the pixels."),
];
const CRC: &[Column] = &[Column(
    "CRC",
    Checksum(4),
    "The CRC-32 of the chunk's type and data.",
)];

/// Reads the whole file. On the first reading, what it finds goes to `recording`.
pub(super) fn file(c: &mut Cursor, recording: Option<&RefCell<Png>>) -> Parse {
    c.field(
        "Signature",
        "Names the format, and shows damage from a transfer as text.",
    )
    .bytes(SIGNATURE.len() as u64)?;
    c.mixed_list("Chunks", "The chunks, in order.", (), |c, _, ()| {
        let [_, _, _, _, stored @ ..] = c.peek::<8>("A chunk's header")?;
        let known = KINDS.iter().find(|(name, _)| name.as_bytes() == stored);
        let &(name, about) = known.unwrap_or(&("Chunk", "A chunk of another type."));
        c.group(name, about, |c| chunk(c, name, recording))?;
        Ok(if name == "IEND" {
            Item::Last
        } else {
            Item::More
        })
    })?;
    if let Some(png) = recording {
        png.borrow_mut().end = Some(c.offset() as usize);
    }
    if c.has(1)? {
        c.field("AfterEnd", "Bytes after IEND, which viewers ignore.")
            .rest()?;
    }
    Ok(())
}

fn chunk(c: &mut Cursor, name: &str, recording: Option<&RefCell<Png>>) -> Parse {
    let length = c
        .field("Length", "How many bytes of data the chunk has.")
        .u32_be()?;
    let file = c.data();
    let start = c.offset() as usize;
    c.field("Type", "What kind of chunk this is.")
        .text(4, WINDOWS_1252)?;
    c.label(|| Count(length, "byte").to_string());
    let data = start + 4..file.len().min((start + 4).saturating_add(length as usize));
    let header = c
        .bounded(length.into(), |c| contents(c, name, length))?
        .flatten();
    if let Some(png) = recording {
        let mut png = png.borrow_mut();
        png.header = png.header.or(header);
        png.data.extend((name == "IDAT").then_some(data.clone()));
    }
    table::read_checked(c, CRC, &|_| Some(crc32fast::hash(&file[start..data.end]))).map(drop)
}

fn contents(c: &mut Cursor, name: &str, length: u32) -> Parse<Option<Header>> {
    match name {
        "IHDR" => {
            let header = Header::new(&table::read(c, HEADER)?);
            c.label(|| header.to_string());
            return Ok(Some(header));
        }
        "PLTE" => c.repeat(
            "Entries",
            "The colours, by their index.",
            length / 3,
            |c, _| table::color(c),
        )?,
        "tEXt" => {
            let keyword = c
                .field("Keyword", "What the text is about.")
                .string(WINDOWS_1252)?;
            c.label(|| keyword.to_string());
            let length = c.frame_end() - c.offset();
            c.field("Text", "The text.").text(length, WINDOWS_1252)?;
        }
        _ if length > 0 => _ = c.field("Data", "The chunk's contents.").rest()?,
        _ => {}
    }
    Ok(None)
}
