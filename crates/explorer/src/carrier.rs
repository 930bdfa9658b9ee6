//! Files that only carry others: projectors, and zips such as SWC.

use std::io;
use std::ops::Range;

use encoding_rs::UTF_8;
use packlens_cursor::limits::MAX_EMBEDDED;
use packlens_cursor::{Count, Cursor, Parse, Text};
use packlens_swf::Signature;
use zip::{CompressionMethod, ZipArchive};

use crate::embedded::{Find, Storage};

/// Little-endian and before the size on Windows; big-endian and after it on the classic Mac.
const PROJECTOR_MAGIC: u32 = 0xFA12_3456;

/// The last record of a zip, with the longest comment.
const MAX_ZIP_END: usize = 22 + 0xFFFF;

pub(crate) enum Carrier {
    Projector {
        movie: Range<usize>,
        is_mac: bool,
    },
    /// Its members, in file order.
    Zip(Vec<Find>),
}

impl Carrier {
    pub fn open(file: &[u8]) -> Option<Self> {
        Self::projector(file).or_else(|| Self::zip(file))
    }

    fn projector(file: &[u8]) -> Option<Self> {
        let (before, &footer) = file.split_last_chunk()?;
        let is_mac = u64::from_be_bytes(footer) as u32 == PROJECTOR_MAGIC;
        let footer = if is_mac { u64::from_be_bytes(footer) } else { u64::from_le_bytes(footer) };
        let start = before.len().checked_sub((footer >> 32) as usize).filter(|_| footer as u32 == PROJECTOR_MAGIC)?;
        Signature::of(&before[start..]).map(|_| Self::Projector { movie: start..before.len(), is_mac })
    }

    fn zip(file: &[u8]) -> Option<Self> {
        // A zip is known by its end, since a program that unpacks it may come first.
        memchr::memmem::rfind(&file[file.len().saturating_sub(MAX_ZIP_END)..], b"PK\x05\x06")?;
        let mut zip = ZipArchive::new(io::Cursor::new(file)).ok().filter(|zip| !zip.is_empty())?;
        let member = |index| {
            let member = zip.by_index_raw(index).ok().filter(|member| !member.is_dir())?;
            let storage = match member.compression() {
                _ if member.encrypted() => Storage::Unreadable("it is encrypted"),
                CompressionMethod::Stored => Storage::Xor(0),
                CompressionMethod::Deflated => Storage::Deflated { checksum: member.crc32() },
                _ => Storage::Unreadable("it is compressed with another method than deflate"),
            };
            let within = |offset: u64| offset.min(file.len() as u64) as usize;
            let bytes =
                within(member.data_start()?)..within(member.data_start()?.saturating_add(member.compressed_size()));
            let name = Text { bytes: member.name_raw(), encoding: UTF_8 }.to_string();
            Some(Find { name, storage, ..Find::new(bytes, Count(member.size(), "byte").to_string()) })
        };
        // One more than the limit, so that it is seen to be passed.
        let mut members: Vec<_> = (0..=MAX_EMBEDDED).filter_map(member).collect();
        members.sort_by_key(|member| member.bytes.start);
        // Members that overlap are how a zip bomb gets its size.
        members.dedup_by(|later, earlier| later.bytes.start <= earlier.bytes.end);
        Some(Self::Zip(members))
    }

    pub fn format(&self) -> &'static str {
        if let Self::Zip(_) = self { "zip" } else { "projector" }
    }

    pub fn description(&self, size: usize) -> String {
        match self {
            Self::Projector { .. } => format!("Flash projector · {}", Count(size, "byte")),
            Self::Zip(members) => format!("zip · {} · {}", Count(members.len(), "file"), Count(size, "byte")),
        }
    }

    /// The bytes before the first file that it carries, which may hide more.
    pub fn stub(&self) -> Range<usize> {
        0..self.finds().first().map_or(0, |first| first.bytes.start)
    }

    pub fn finds(&self) -> Vec<Find> {
        match self {
            Self::Projector { movie, .. } => vec![Find::new(movie.clone(), "the projector's movie".to_owned())],
            Self::Zip(members) => members.clone(),
        }
    }

    pub fn describe(&self, c: &mut Cursor) -> Parse {
        let size = c.data().len();
        c.label(|| Count(size, "byte").to_string());
        match self {
            Self::Projector { movie, is_mac } => projector(c, movie, *is_mac),
            Self::Zip(members) => zip(c, members),
        }
    }
}

fn projector(c: &mut Cursor, movie: &Range<usize>, is_mac: bool) -> Parse {
    const ABOUT_MAGIC: &str = "0xFA123456, which tells the player that it carries a movie.";
    const ABOUT_SIZE: &str = "The size of that movie.";
    c.field("Player", "The stand-alone Flash Player.").bytes(movie.start as u64)?;
    c.field("Movie", "The SWF file that it plays.").bytes(movie.len() as u64)?;
    if is_mac {
        c.field("MovieSize", ABOUT_SIZE).u32_be()?;
        c.field("Magic", ABOUT_MAGIC).u32_be().map(drop)
    } else {
        c.field("Magic", ABOUT_MAGIC).u32()?;
        c.field("MovieSize", ABOUT_SIZE).u32().map(drop)
    }
}

fn zip(c: &mut Cursor, members: &[Find]) -> Parse {
    c.repeat("Members", "The files in the zip.", members.len() as u32, |c, index| {
        let Find { bytes, name, about, .. } = &members[index as usize];
        c.group("Member", "One file.", |c| {
            c.label(|| format!("{name} · {about}"));
            let header = bytes.start as u64 - c.offset();
            c.field("Header", "Its local header, and whatever lies between that and the file before it.")
                .bytes(header)?;
            c.field("Data", "The file, as the zip stores it.").bytes(bytes.len() as u64)
        })
    })?;
    c.field("Directory", "The central directory, which lists the files.").rest().map(drop)
}
