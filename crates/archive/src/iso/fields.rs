//! The fields of a disc image: one area after another.

use packlens_base::Count;
use packlens_cursor::{Cursor, Item, Parse};
use packlens_format::table::Type::*;
use packlens_format::table::{self, Column};

use super::record;
use super::sectors::{DATA_SIZE, Sectors};
use super::volume::{Area, Purpose, Volume};

pub(super) const PRIMARY: u32 = 1;
pub(super) const SUPPLEMENTARY: u32 = 2;
const AGAIN: &str = "The same again, big-endian.";

#[rustfmt::skip]
pub(super) const DESCRIPTOR: &[Column] = &[
    Column("Type", Named(1, &[(0, "boot record"), (PRIMARY, "primary"), (SUPPLEMENTARY, "supplementary"), (255, "terminator")]), "What it describes."),
    Column("StandardId", Text(5), "Names the format."),
    Column("Version", Number(1), "The version of the descriptor."),
];
#[rustfmt::skip]
pub(super) const VOLUME: &[Column] = &[
    Column("Flags", Hex(1), "Says whether the escape sequences are registered."),
    Column("SystemName", Text(32), "The system that can use the first 16 sectors. CD32 discs say CDTV."),
    Column("VolumeName", Text(32), "The name of the disc."),
    Column("Unused", Bytes(8), "Zeros."),
    Column("SectorCount", LittleEndian(&Number(4)), "How many sectors the volume has."),
    Column("SectorCountAgain", Number(4), AGAIN),
    Column("EscapeSequences", Bytes(32), "The character set. Those that start with %/ mean Joliet."),
    Column("VolumeSet", Bytes(8), "How many discs the set has, and which one this is."),
    Column("BlockSize", LittleEndian(&Size(2)), "The size of a sector's data."),
    Column("BlockSizeAgain", Size(2), AGAIN),
    Column("PathTableSize", LittleEndian(&Size(4)), "The size of the table of all directories."),
    Column("PathTableSizeAgain", Size(4), AGAIN),
    Column("PathTable", LittleEndian(&Number(4)), "The sector of that table."),
    Column("PathTableCopy", LittleEndian(&Number(4)), "The sector of a copy, or 0."),
    Column("PathTableBigEndian", Number(4), "The sector of the table with big-endian numbers."),
    Column("PathTableBigEndianCopy", Number(4), "The sector of a copy, or 0."),
];
#[rustfmt::skip]
const CREDITS: &[Column] = &[
    Column("VolumeSetName", Text(128), "The name of the set of discs."),
    Column("Publisher", Text(128), "Who published it."),
    Column("Preparer", Text(128), "Who made the image."),
    Column("Application", Text(128), "The program that made it."),
    Column("FileNames", Text(111), "The files with its copyright, abstract and bibliography."),
    Column("Created", Text(16), "When it was made, in digits from the year to hundredths of a second."),
];
#[rustfmt::skip]
const RAW_HEADER: &[Column] = &[
    Column("Sync", Bytes(12), "The pattern by which a drive finds the sector."),
    Column("Address", Hex(3), "Its minute, second and frame, as decimal digits."),
    Column("Mode", Number(1), "1 has data alone, and 2 a subheader before it."),
];

pub(super) fn areas(c: &mut Cursor, volume: &Volume) -> Parse {
    let layout = volume.sectors;
    c.mixed_list(
        "Areas",
        "The disc's sectors, by what they are for.",
        (),
        |c, index, ()| {
            let Some(area) = volume.areas.get(index as usize) else {
                return Ok(Item::None);
            };
            let (name, about) = match area.purpose {
                Purpose::System => (
                    "SystemArea",
                    "Sectors that are left to the computer, for booting.",
                ),
                Purpose::Descriptor => (
                    "VolumeDescriptor",
                    "Describes the disc, and leads to its root directory.",
                ),
                Purpose::PathTable => {
                    ("PathTable", "A list of all directories, for quick lookups.")
                }
                Purpose::Directory { .. } => {
                    ("Directory", "A record for each file and directory in it.")
                }
                Purpose::File { .. } => ("File", "The data of a file."),
                Purpose::Unused => ("Unused", "Sectors that no directory lists."),
            };
            c.group(name, about, |c| {
                c.label(|| match area.purpose {
                    Purpose::File { size } => format!("{} · {}", area.path, Count(size, "byte")),
                    Purpose::Directory { .. } => area.path.clone(),
                    _ => Count(area.sectors.len(), "sector").to_string(),
                });
                c.within((area.sectors.len() * layout.size) as u64, |c| {
                    contents(c, layout, area)
                })
            })?;
            Ok(Item::More)
        },
    )?;
    rest(c, "AfterSectors", "Bytes that make no whole sector.")
}

fn rest(c: &mut Cursor, name: &'static str, about: &'static str) -> Parse {
    if c.has(1)? {
        c.field(name, about).rest()?;
    }
    Ok(())
}

fn contents(c: &mut Cursor, layout: Sectors, area: &Area) -> Parse {
    let count = area.sectors.len();
    let file_data = |c: &mut Cursor, size: usize| {
        c.field("Data", "Bytes of the file.").bytes(size as u64)?;
        rest(c, "Padding", "Fills up the last sector.")
    };
    match area.purpose {
        Purpose::File { size } if !layout.is_raw() => file_data(c, size.min(count * DATA_SIZE)),
        Purpose::File { size } => each_sector(c, layout, count, |c, index| {
            file_data(c, size.saturating_sub(index * DATA_SIZE).min(DATA_SIZE))
        }),
        Purpose::Descriptor => sector(c, layout, descriptor),
        Purpose::Directory { is_joliet } => {
            each_sector(c, layout, count, |c, _| records(c, is_joliet))
        }
        Purpose::System | Purpose::PathTable | Purpose::Unused => {
            rest(c, "Data", "The sectors, as the image has them.")
        }
    }
}

fn each_sector(
    c: &mut Cursor,
    layout: Sectors,
    count: usize,
    data: impl Fn(&mut Cursor, usize) -> Parse,
) -> Parse {
    c.repeat("Sectors", "Its sectors.", count as u32, |c, index| {
        c.frame("Sector", "One sector.", layout.size as u64, |c| {
            let number = c.offset() / layout.size as u64;
            c.label(|| format!("number {}", Count(number, "")));
            sector(c, layout, |c| data(c, index as usize))
        })
    })
}

fn sector(c: &mut Cursor, layout: Sectors, data: impl Fn(&mut Cursor) -> Parse) -> Parse {
    if layout.is_raw() {
        let end = c.offset() + layout.header_size as u64;
        table::read(c, RAW_HEADER)?;
        if let size @ 1.. = end - c.offset() {
            c.field("Subheader", "The file, the channel and the kind of data.")
                .bytes(size)?;
        }
    }
    c.within(DATA_SIZE as u64, data)?;
    rest(
        c,
        "ErrorCodes",
        "Codes that let a drive find and mend errors. Packlens does not check them.",
    )
}

fn descriptor(c: &mut Cursor) -> Parse {
    if let PRIMARY | SUPPLEMENTARY = table::read(c, DESCRIPTOR)?.number("Type") {
        table::read(c, VOLUME)?;
        c.group("Root", "The record of the root directory.", |c| {
            record::read(c, false)
        })?;
        table::read(c, CREDITS)?;
    }
    rest(c, "Rest", "The rest of the descriptor.")
}

fn records(c: &mut Cursor, is_joliet: bool) -> Parse {
    c.list(
        "Records",
        "No record crosses from one sector to the next.",
        (),
        |c, ()| {
            if c.peek_bits(8)? == 0 {
                return Ok(Item::None);
            }
            c.group("Record", "A file or a directory.", |c| {
                record::read(c, is_joliet)
            })?;
            Ok(Item::More)
        },
    )?;
    rest(c, "Padding", "Zeros to the end of the sector.")
}
