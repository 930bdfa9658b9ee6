//! The header of an XPK file, and those of its chunks.

use std::ops::Range;

use packlens_cursor::{Count, Cursor, Item, Parse};
use packlens_format::table::Type::*;
use packlens_format::table::{self, Column};

const HAS_LONG_HEADERS: u32 = 1;
pub(super) const HAS_PASSWORD: u32 = 2;
const HAS_EXTRA_HEADER: u32 = 4;
const STORED: u32 = 0;
const PACKED: u32 = 1;
const END: u32 = 15;

#[rustfmt::skip]
pub(super) const HEADER: &[Column] = &[
    Column("Signature", Text(4), "Names the packer."),
    Column("PackedSize", Size(4), "The size of all that follows this field."),
    Column("Method", Text(4), "The library that packed it, such as SQSH or NUKE."),
    Column("UnpackedSize", Size(4), "The size of the output."),
    Column("Sample", Bytes(16), "The first bytes of the output."),
    Column("Flags", Number(1), "1: long chunk headers. 2: a password. 4: an extra header."),
    Column("HeaderCheck", Checksum(1), "Makes the XOR of this header 0."),
    Column("MethodVersion", Number(1), "The version of the library that is needed."),
    Column("MasterVersion", Number(1), "The version of xpkmaster that is needed."),
];

#[rustfmt::skip]
const fn chunk_header(width: u8) -> [Column; 5] {
    [
        Column("Type", Named(1, &[(STORED, "stored"), (PACKED, "packed"), (END, "end")]), "What the chunk holds."),
        Column("HeaderCheck", Checksum(1), "Makes the XOR of this header 0."),
        Column("DataCheck", Checksum(2), "The XOR of the data's words."),
        Column("PackedSize", Size(width), "The size of the data."),
        Column("UnpackedSize", Size(width), "The size of its output."),
    ]
}

/// A chunk that has output.
pub(super) struct Chunk {
    pub is_stored: bool,
    pub data: Range<usize>,
    pub size: usize,
}

pub(super) fn xor(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

/// Reads all from the cursor on, and passes each chunk to `visit`.
pub(super) fn read(c: &mut Cursor, visit: &dyn Fn(Chunk)) -> Parse {
    let start = c.offset();
    let bytes = c.mark().rest();
    let header = table::read_checked(c, HEADER, &|_| {
        Some((xor(bytes.get(..36)?) ^ bytes[33]).into())
    })?;
    let flags = header.number("Flags");
    let length = (start + 8 + u64::from(header.number("PackedSize"))).saturating_sub(c.offset());
    c.group("PackedData", "The chunks.", |c| {
        c.bounded(length, |c| {
            if flags & HAS_EXTRA_HEADER != 0 {
                let size = c
                    .field("ExtraSize", "The size of the extra header.")
                    .ub(16)?;
                c.field("Extra", "Data for particular programs.")
                    .bytes(size.into())?;
            }
            let width = if flags & HAS_LONG_HEADERS != 0 { 4 } else { 2 };
            c.list("Chunks", "Each is packed by itself.", (), |c, ()| {
                c.group("Chunk", "A header, and some packed data.", |c| {
                    chunk(c, width, visit)
                })
            })?;
            if c.has(1)? {
                c.field("Padding", "Bytes after the last chunk.").rest()?;
            }
            Ok(())
        })
    })
    .map(drop)
}

fn chunk(c: &mut Cursor, width: u8, visit: &dyn Fn(Chunk)) -> Parse<Item> {
    let columns = chunk_header(width);
    let bytes = c.mark().rest();
    let computed = |name: &str| {
        let header = table::Values::of(bytes, &columns)?;
        if name == "HeaderCheck" {
            return Some((xor(&bytes[..header.end()]) ^ bytes[1]).into());
        }
        let (words, odd) = bytes[header.end()..]
            .get(..header.size("PackedSize"))?
            .as_chunks();
        let first = u16::from(xor(odd)) << 8;
        Some(
            words
                .iter()
                .fold(first, |sum, &word| sum ^ u16::from_be_bytes(word))
                .into(),
        )
    };
    let header = table::read_checked(c, &columns, &computed)?;
    let (packed_size, size) = (header.size("PackedSize"), header.size("UnpackedSize"));
    let is_stored = match header.number("Type") {
        END => {
            c.label(|| "end");
            return Ok(Item::Last);
        }
        kind @ (STORED | PACKED) => kind == STORED,
        kind => return c.invalid("A chunk's type", kind),
    };
    c.label(|| format!("{} → {}", Count(packed_size, ""), Count(size, "byte")));
    if size > 0 {
        let data = header.end()..header.end().saturating_add(packed_size);
        visit(Chunk {
            is_stored,
            data,
            size,
        });
    }
    c.field("Data", "The chunk's data.")
        .bytes(packed_size as u64)?;
    if let padding @ 1.. = packed_size.wrapping_neg() % 4 {
        c.field("Padding", "Fills up the long.")
            .bytes(padding as u64)?;
    }
    Ok(Item::More)
}
