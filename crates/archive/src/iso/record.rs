//! A directory record, and the name that it gives its file.

use encoding_rs::{UTF_8, UTF_16BE, WINDOWS_1252};
use packlens_cursor::{Cursor, Parse};
use packlens_format::table::Type::*;
use packlens_format::table::{self, Column, latin1};

const IS_DIRECTORY: u32 = 2;
const AGAIN: &str = "The same again, big-endian.";

#[rustfmt::skip]
const RECORD: &[Column] = &[
    Column("Length", Size(1), "The size of this record."),
    Column("AttributesLength", Number(1), "How many sectors of attributes come before the data."),
    Column("Extent", LittleEndian(&Number(4)), "The first sector."),
    Column("ExtentAgain", Number(4), AGAIN),
    Column("DataLength", LittleEndian(&Size(4)), "The size of the file or the directory."),
    Column("DataLengthAgain", Size(4), AGAIN),
    Column("Date", Bytes(7), "The year since 1900, month, day, hour, minute, second and time zone."),
    Column("Flags", Named(1, &[(0, "file"), (1, "hidden file"), (IS_DIRECTORY, "directory")]), "What it is."),
    Column("Interleaving", Hex(2), "The sizes of the units and the gaps of an interleaved file."),
    Column("Volume", Bytes(4), "Which disc of a set has the data."),
    Column("NameLength", Size(1), "The size of the name."),
];

/// What a record says.
pub(super) struct Record<'a> {
    pub first_sector: usize,
    pub size: usize,
    pub is_directory: bool,
    pub name_offset: usize,
    name: &'a [u8],
    is_joliet: bool,
    /// Where Rock Ridge has its entries.
    pub system_use: &'a [u8],
}

/// Reads a record. Joliet's directories have their names in UTF-16.
pub(super) fn read<'a>(c: &mut Cursor<'a>, is_joliet: bool) -> Parse<Record<'a>> {
    let start = c.offset();
    let values = table::read(c, RECORD)?;
    let length = values.number("NameLength");
    let name_offset = c.offset() as usize;
    let encoding = if is_joliet && length > 1 {
        UTF_16BE
    } else {
        WINDOWS_1252
    };
    let about = "The name. The byte 0 stands for this directory, and 1 for its parent.";
    let name = c.field("Name", about).text(length.into(), encoding)?.bytes;
    let Some(rest) = (start + u64::from(values.number("Length"))).checked_sub(c.offset()) else {
        return c.invalid("A record's length", values.number("Length"));
    };
    let mut system_use = &[][..];
    if rest > 0 {
        let about = "Padding to an even offset, and extensions such as Rock Ridge's long name.";
        system_use =
            &c.field("SystemUse", about).bytes(rest)?[usize::from(length.is_multiple_of(2))..];
    }
    let record = Record {
        first_sector: values
            .size("Extent")
            .saturating_add(values.size("AttributesLength")),
        size: values.size("DataLength"),
        is_directory: values.number("Flags") & IS_DIRECTORY != 0,
        name_offset,
        name,
        is_joliet,
        system_use,
    };
    c.label(|| record.name(&[]));
    Ok(record)
}

/// Rock Ridge's entries in `bytes`, each as its two letters and its data.
pub(super) fn entries(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::from_fn(move || {
        let length = usize::from(*bytes.get(2)?);
        let entry = bytes.split_off(..length)?;
        Some((entry.get(..2)?, entry.get(4..)?))
    })
}

impl Record<'_> {
    /// Whether it stands for its own directory or the parent.
    pub fn is_dot(&self) -> bool {
        matches!(self.name, [] | [0 | 1])
    }

    /// The data of the Rock Ridge entry with these `letters`.
    pub fn entry(&self, letters: &[u8; 2]) -> Option<&[u8]> {
        entries(self.system_use).find_map(|(own, data)| (own == letters).then_some(data))
    }

    /// Its name. Rock Ridge's entries may go on in a `continuation`.
    pub fn name(&self, continuation: &[u8]) -> String {
        let all = entries(self.system_use).chain(entries(continuation));
        let pieces = all
            .filter(|(letters, _)| letters == b"NM")
            .filter_map(|(_, data)| data.get(1..));
        let long_name = pieces.collect::<Vec<_>>().concat();
        let name = match self.name {
            [0] => return ".".to_owned(),
            [1] => return "..".to_owned(),
            // Unix has written UTF-8 here for long, and the Amiga Latin-1.
            _ if !long_name.is_empty() => {
                let decoded = UTF_8.decode_without_bom_handling_and_without_replacement(&long_name);
                return decoded.map_or_else(|| latin1(&long_name), String::from);
            }
            name if self.is_joliet => UTF_16BE.decode_without_bom_handling(name).0.into_owned(),
            name => latin1(name),
        };
        let without_version = name.rsplit_once(';').map_or(&*name, |(name, _)| name);
        without_version.trim_end_matches('.').to_owned()
    }
}
