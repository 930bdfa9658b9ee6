//! The entries of an LZX archive.

use std::ops::Range;

use encoding_rs::WINDOWS_1252;
use packlens_cursor::{Count, Cursor, Item, Parse};
use packlens_format::table::Type::*;
use packlens_format::table::{self, Column, Values, latin1};

pub(super) const STORED: u32 = 0;
pub(super) const PACKED: u32 = 2;

#[rustfmt::skip]
pub(super) const ENTRY: &[Column] = &[
    Column("Attributes", Bytes(2), "The file's protection bits."),
    Column("UnpackedSize", LittleEndian(&Size(4)), "The size of the file."),
    Column("PackedSize", LittleEndian(&Size(4)), "The size of the data. 0 if it is merged with the next."),
    Column("Machine", Number(1), "The system that it came from."),
    Column("Method", Named(1, &[(STORED, "stored"), (PACKED, "packed")]), "How the data is stored."),
    Column("Merged", Number(2), "Whether it is packed together with others."),
    Column("CommentLength", Number(1), "The length of its comment."),
    Column("VersionAndDate", Bytes(7), "The version that is needed, and the file's date."),
    Column("Crc", LittleEndian(&Hex(4)), "The CRC-32 of the file."),
    Column("HeaderCrc", LittleEndian(&Checksum(4)), "The CRC-32 of this entry, with its name and comment."),
    Column("NameLength", Number(1), "The length of its name, which follows."),
];

/// What a header says.
pub(super) struct Entry {
    pub name: String,
    pub name_field: Range<usize>,
    pub size: usize,
    pub method: u32,
    pub is_merged: bool,
    pub crc: u32,
    /// Whether the header passes its own CRC.
    pub holds: bool,
    pub data: Range<usize>,
}

/// The stored and the computed CRC of the header that `bytes` start with.
fn header_crcs(bytes: &[u8]) -> Option<(u32, u32)> {
    let values = Values::of(bytes, ENTRY)?;
    let mut header = bytes
        .get(..values.end() + values.size("NameLength") + values.size("CommentLength"))?
        .to_vec();
    header[values.offset("HeaderCrc")..][..4].fill(0);
    Some((values.number("HeaderCrc"), crc32fast::hash(&header)))
}

/// Whether `bytes` start with a header that passes its CRC.
pub(super) fn holds(bytes: &[u8]) -> bool {
    header_crcs(bytes).is_some_and(|(stored, computed)| stored == computed)
}

/// Reads the entries, and passes each to `visit`. The padding of a transfer ends them.
pub(super) fn list(c: &mut Cursor, visit: &dyn Fn(Entry)) -> Parse {
    c.list("Entries", "The files.", (), |c, ()| {
        let bytes = c.mark().rest();
        if bytes.iter().take(32).all(|&byte| byte == bytes[0]) {
            return Ok(Item::None);
        }
        c.group("Entry", "A file's header, and any data.", |c| {
            entry(c, bytes, visit)
        })?;
        Ok(Item::More)
    })
    .map(drop)
}

fn entry(c: &mut Cursor, bytes: &[u8], visit: &dyn Fn(Entry)) -> Parse {
    let values = table::read_checked(c, ENTRY, &|_| Some(header_crcs(bytes)?.1))?;
    let name = c
        .field("Name", "The file's path.")
        .text(values.number("NameLength").into(), WINDOWS_1252)?;
    let size = values.size("UnpackedSize");
    c.label(|| format!("{name} · {}", Count(size, "byte")));
    if let length @ 1.. = values.number("CommentLength") {
        c.field("Comment", "A note on the file.")
            .text(length.into(), WINDOWS_1252)?;
    }
    let start = c.offset() as usize;
    let packed_size = values.size("PackedSize");
    // An empty name has no byte of its own.
    let name_start = values.end() - usize::from(name.bytes.is_empty());
    visit(Entry {
        name: latin1(name.bytes),
        name_field: name_start..values.end() + name.bytes.len(),
        size,
        method: values.number("Method"),
        is_merged: values.number("Merged") != 0,
        crc: values.number("Crc"),
        holds: holds(bytes),
        data: start..start.saturating_add(packed_size),
    });
    if packed_size > 0 {
        c.field(
            "Data",
            "The data of this file, and of those that are merged with it.",
        )
        .bytes(packed_size as u64)?;
    }
    Ok(())
}
