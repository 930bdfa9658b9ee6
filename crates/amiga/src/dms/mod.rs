//! DMS, the Disk Masher: a floppy disk, packed one track at a time.

use std::rc::Rc;

use packlens_codec::Stream;
use packlens_codec::dms::Dms;
use packlens_cursor::{Count, Cursor, Item, Parse};
use packlens_format::stream::StreamFields;
use packlens_format::table::Type::*;
use packlens_format::table::{self, Column, Values};
use packlens_format::{
    Checksum as Crc, Evidence, File, Format, Match, Output, Packing, Probe, SpaceInfo,
};

use crate::packers::report_unsupported;
use crate::{after_packed, bytes};

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "DMS",
    about: "Tracks as fields. Unpacks to the disk's image, and opens that.",
    ids: || vec!["dms"],
    open,
    file_name: "disk.dms",
    ..Probe::DEFAULT
};

const HAS_PASSWORD: u32 = 2;
const FMS: u32 = 7;
const MODES: &[(u32, &str)] = &[
    (0, "none"),
    (1, "simple"),
    (2, "quick"),
    (3, "medium"),
    (4, "deep"),
    (5, "heavy 1"),
    (6, "heavy 2"),
];
const DISK_TYPES: &[(u32, &str)] = &[
    (1, "OFS"),
    (2, "FFS"),
    (3, "international OFS"),
    (4, "international FFS"),
    (FMS, "a file"),
];

#[rustfmt::skip]
const HEADER: &[Column] = &[
    Column("Signature", Text(4), "Names the archiver."),
    Column("Kind", Text(4), "Which edition made it."),
    Column("Flags", Hex(4), "2: a password. 4: appended to. 8: a banner. 0x10: high density."),
    Column("Date", Number(4), "When it was made, in seconds since 1970."),
    Column("FirstTrack", Number(2), "The lowest track in it."),
    Column("LastTrack", Number(2), "The highest."),
    Column("PackedSize", Size(4), "The size of all tracks' data."),
    Column("UnpackedSize", Size(4), "The size of the disk."),
    Column("Machine", Bytes(18), "The system and the processor that made it, and how long that took."),
    Column("Version", Number(2), "The version that made it, in hundredths."),
    Column("VersionNeeded", Number(2), "The version that is needed to unpack it."),
    Column("DiskType", Named(2, DISK_TYPES), "The disk's file system."),
    Column("Mode", Named(2, MODES), "How most tracks are packed."),
    Column("HeaderCrc", Checksum(2), "The CRC-16 of this header, without its signature."),
];
#[rustfmt::skip]
const TRACK: &[Column] = &[
    Column("Signature", Text(2), "Starts a track."),
    Column("Number", Named(2, &[(80, "FILE_ID.DIZ"), (0xFFFF, "banner")]), "Which cylinder it is, or else a text."),
    Column("Unused", Bytes(2), "Not used."),
    Column("PackedSize", Size(2), "The size of the data."),
    Column("RunsSize", Size(2), "Its size once only the runs are left to expand."),
    Column("UnpackedSize", Size(2), "The size of the track."),
    Column("Flags", Hex(1), "1: the next track keeps the dictionary. 2: new Huffman codes. 4: runs."),
    Column("Mode", Named(1, MODES), "How it is packed."),
    Column("UnpackedSum", Hex(2), "The sum of the track's bytes."),
    Column("PackedCrc", Checksum(2), "The CRC-16 of the data."),
    Column("HeaderCrc", Checksum(2), "The CRC-16 of this header."),
];

struct DmsArchive {
    size: u32,
    /// Why it is not unpacked.
    unsupported: Option<&'static str>,
}

fn open(file: &[u8]) -> Option<Match> {
    let header = Values::of(file, HEADER).filter(|_| file.starts_with(b"DMS!"))?;
    let holds = crc(file.get(4..header.offset("HeaderCrc"))) == Some(header.number("HeaderCrc"));
    let unsupported = match header.number("DiskType") {
        FMS => Some("it holds a file and not a disk"),
        _ => (header.number("Flags") & HAS_PASSWORD != 0).then_some("it has a password"),
    };
    let archive = DmsArchive {
        size: header.number("UnpackedSize"),
        unsupported,
    };
    let evidence = [Evidence::Signature]
        .into_iter()
        .chain(holds.then_some(Evidence::Checksum));
    (holds || file[header.end()..].starts_with(b"TR")).then(|| Match::new(archive, evidence))
}

fn crc(bytes: Option<&[u8]>) -> Option<u32> {
    Some(Crc::crc16(bytes?).into())
}

impl Format for DmsArchive {
    fn id(&self) -> &'static str {
        "dms"
    }

    fn title(&self) -> String {
        "DMS disk archive".to_owned()
    }

    fn outputs(&self, size: usize) -> Vec<Output> {
        let space = SpaceInfo {
            root: "Disk image",
            title: "Disk image",
            extension: "adf",
            ..SpaceInfo::UNPACKED
        };
        let stream = Some(Stream::new(Rc::new(Dms), 0..size));
        Vec::from_iter(
            self.unsupported
                .is_none()
                .then_some(Output { space, stream }),
        )
    }

    fn packing(&self, _: File) -> Packing {
        Packing {
            declared_size: self.unsupported.map(|_| self.size.into()),
            ..Packing::default()
        }
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| bytes(file.size as i64));
        if let Some(reason) = self.unsupported {
            report_unsupported(c, "a DMS disk archive", reason);
        }
        table::read_checked(c, HEADER, &|_| crc(file.input.bytes.get(4..54)))?;
        c.list(
            "Tracks",
            "The disk's cylinders, and any texts.",
            (),
            |c, ()| {
                if !c.mark().rest().starts_with(b"TR") {
                    return Ok(Item::None);
                }
                c.group("Track", "Both sides of one cylinder.", track)
                    .map(|()| Item::More)
            },
        )?;
        if let Some(fields) = StreamFields::of(file, "Tracks") {
            fields.report_ending(c)?;
        }
        after_packed(c)
    }
}

fn track(c: &mut Cursor) -> Parse {
    let bytes = c.mark().rest();
    let computed = |name: &str| {
        let header = Values::of(bytes, TRACK)?;
        crc(match name {
            "HeaderCrc" => bytes.get(..header.offset(name)),
            _ => bytes[header.end()..].get(..header.size("PackedSize")),
        })
    };
    let header = table::read_checked(c, TRACK, &computed)?;
    let size = header.number("PackedSize");
    c.label(|| {
        format!(
            "number {} · {} → {}",
            header.number("Number"),
            Count(size, ""),
            Count(header.number("UnpackedSize"), "byte")
        )
    });
    c.field("Data", "The packed track.")
        .bytes(size.into())
        .map(drop)
}
