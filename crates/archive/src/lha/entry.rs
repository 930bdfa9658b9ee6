//! The header of an LhA entry, at levels 0 to 2. Numbers are little-endian.

use std::cell::RefCell;
use std::ops::Range;

use encoding_rs::WINDOWS_1252;
use packlens_cursor::{Cursor, Item, Parse};
use packlens_format::table::Type::*;
use packlens_format::table::{self, Column, latin1};

const LEVEL_OFFSET: usize = 20;
const FILE_NAME: u32 = 1;
const FOLDER: u32 = 2;

#[rustfmt::skip]
const SHORT_SIZE: &[Column] = &[
    Column("HeaderSize", Size(1), "The size of the header after these two bytes."),
    Column("HeaderChecksum", Checksum(1), "The sum of those bytes."),
];
const LONG_SIZE: &[Column] = &[Column(
    "HeaderSize",
    LittleEndian(&Size(2)),
    "The size of all headers.",
)];
#[rustfmt::skip]
const COMMON: &[Column] = &[
    Column("Method", Text(5), "-lh0- is stored, -lhd- a folder, and -lh5- the usual compression."),
    Column("PackedSize", LittleEndian(&Size(4)), "The size of the data. At level 1 it includes the extensions."),
    Column("UnpackedSize", LittleEndian(&Size(4)), "The size of the file."),
    Column("Time", LittleEndian(&Hex(4)), "When it was last changed: as on MS-DOS, or at level 2 as on Unix."),
    Column("Attributes", Hex(1), "Its protection bits."),
    Column("Level", Number(1), "The version of the header's layout."),
];
const CRC: &[Column] = &[Column(
    "Crc",
    LittleEndian(&Hex(2)),
    "The CRC-16 of the file.",
)];
const EXTENSION_TYPES: &[(u32, &str)] = &[
    (0, "header CRC"),
    (FILE_NAME, "file name"),
    (FOLDER, "folder"),
    (0x3F, "comment"),
    (0x71, "Amiga comment"),
];

/// What a header says.
pub(super) struct Entry<'a> {
    pub method: &'a [u8],
    pub method_offset: usize,
    pub path: String,
    pub size: u32,
    pub crc: u16,
    pub data: Range<usize>,
}

/// Whether `bytes` start like a header.
pub(super) fn is_next(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, b'-', b'l', b'h' | b'z', _, b'-', ..])
        && bytes.get(LEVEL_OFFSET).is_some_and(|&level| level <= 2)
}

pub(super) fn header<'a>(c: &mut Cursor<'a>) -> Parse<Entry<'a>> {
    let start = c.offset();
    let bytes = c.mark().rest();
    let level = bytes[LEVEL_OFFSET];
    let sum = |_: &str| {
        let summed = bytes.get(2..2 + usize::from(bytes[0]))?;
        Some(summed.iter().map(|&byte| u32::from(byte)).sum::<u32>() % 256)
    };
    let size = table::read_checked(c, if level < 2 { SHORT_SIZE } else { LONG_SIZE }, &sum)?
        .number("HeaderSize");
    let end = start + u64::from(size) + if level < 2 { 2 } else { 0 };
    let common = table::read(c, COMMON)?;
    let mut name = &[][..];
    if level < 2 {
        let length = c.field("NameLength", "The length of the name.").u8()?;
        let about = "The file's path. On the Amiga, a comment may follow after a zero.";
        name = c
            .field("Name", about)
            .text(length.into(), WINDOWS_1252)?
            .bytes;
    }
    let crc = table::read(c, CRC)?.number("Crc") as u16;
    if level > 0 {
        c.field(
            "System",
            "A letter for the system that it came from: A is the Amiga.",
        )
        .text(1, WINDOWS_1252)?;
    }
    // At level 1, the header ends with the size of the first extension.
    filler(
        c,
        "Extra",
        if level < 2 {
            end - 2 * u64::from(level)
        } else {
            0
        },
    )?;
    let names = RefCell::new([name, &[]]);
    if level > 0 {
        extensions(c, &names)?;
    }
    filler(c, "Padding", end)?;

    let extensions_size = if level == 1 {
        c.offset().saturating_sub(end)
    } else {
        0
    };
    let data_start = c.offset() as usize;
    let data_size = common
        .size("PackedSize")
        .saturating_sub(extensions_size as usize);
    let [name, folder] = names
        .into_inner()
        .map(|part| latin1(part).replace(['\\', '\u{FF}'], "/"));
    Ok(Entry {
        method: common.bytes("Method"),
        method_offset: common.offset("Method"),
        path: format!("{}/{name}", folder.trim_end_matches('/'))
            .trim_start_matches('/')
            .to_owned(),
        size: common.number("UnpackedSize"),
        crc,
        data: data_start..data_start.saturating_add(data_size),
    })
}

/// Reads any bytes up to `end`.
fn filler(c: &mut Cursor, name: &'static str, end: u64) -> Parse {
    if let size @ 1.. = end.saturating_sub(c.offset()) {
        c.field(name, "The rest of the header.").bytes(size)?;
    }
    Ok(())
}

/// `names` gets the file's name and its folder.
fn extensions<'a>(c: &mut Cursor<'a>, names: &RefCell<[&'a [u8]; 2]>) -> Parse {
    c.list(
        "Extensions",
        "Further facts about the file.",
        (),
        |c, ()| {
            if c.peek("An extension's size")? == [0, 0] {
                return Ok(Item::None);
            }
            c.group("Extension", "One fact.", |c| {
                let columns = [
                    Column(
                        "Size",
                        LittleEndian(&Size(2)),
                        "The size of this extension.",
                    ),
                    Column("Type", Named(1, EXTENSION_TYPES), "What it holds."),
                ];
                let header = table::read(c, &columns)?;
                let length = u64::from(header.number("Size")).saturating_sub(3);
                let field = c.field("Data", "Its contents.");
                match header.number("Type") {
                    kind @ (FILE_NAME | FOLDER) => {
                        names.borrow_mut()[kind as usize - 1] =
                            field.text(length, WINDOWS_1252)?.bytes;
                    }
                    _ => _ = field.bytes(length)?,
                }
                Ok(Item::More)
            })
        },
    )?;
    c.field("ExtensionsEnd", "0 ends the extensions.")
        .u16()
        .map(drop)
}
