//! LZX archives. Several files may be merged into one stream, which follows the last of their headers.

mod entry;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use packlens_codec::chunks::Coding;
use packlens_codec::lzx::Lzx;
use packlens_cursor::limits::MAX_EMBEDDED;
use packlens_cursor::{Count, Cursor, Mark, Parse};
use packlens_format::table::{self, Column, Type};
use packlens_format::{
    Carver, Checksum, Evidence, File, Format, Match, Member, Probe, Storage, Verdict,
};

use self::entry::{ENTRY, Entry, PACKED, STORED};
use crate::packers::carved;

const MAGIC: &[u8] = b"LZX";
const HEADER: &[Column] = &[
    Column("Signature", Type::Text(3), "Names the archiver."),
    Column(
        "ArchiveInfo",
        Type::Bytes(7),
        "The archive's flags and version.",
    ),
];

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "LZX",
    about: "Headers as fields. Opens each member, also of an archive inside another file.",
    ids: || vec!["lzx"],
    open: |file| {
        Some(Match::new(
            LzxArchive(members(&entries(file)?)),
            [Evidence::Signature, Evidence::Checksum],
        ))
    },
    file_name: "archive.lzx",
    stream_carver: Some(|| Box::new(LzxCarver)),
    ..Probe::DEFAULT
};

struct LzxArchive(Vec<Member>);

/// The entries of the archive that `data` starts with. `None` unless the first passes its CRC.
fn entries(data: &[u8]) -> Option<Vec<Entry>> {
    if !data.starts_with(MAGIC) || !entry::holds(data.get(10..)?) {
        return None;
    }
    let entries = RefCell::new(Vec::new());
    Mark::from(data).read(|c| {
        table::read(c, HEADER)?;
        entry::list(c, &|entry| {
            let mut entries = entries.borrow_mut();
            if entries.len() <= MAX_EMBEDDED {
                entries.push(entry);
            }
        })
    });
    Some(entries.into_inner())
}

/// The stream of an archive that has one file, as XPK wraps it.
pub(crate) fn only_stream(data: &[u8]) -> Option<(Coding, Range<usize>)> {
    let entry = entries(data)?.into_iter().next()?;
    let coding = match entry.method {
        STORED => Coding::Stored,
        _ => Coding::Stream(Rc::new(Lzx { size: entry.size })),
    };
    Some((coding, entry.data.start..entry.data.end.min(data.len())))
}

fn members(entries: &[Entry]) -> Vec<Member> {
    let mut members = Vec::new();
    for group in entries.split_inclusive(|entry| !entry.data.is_empty() || !entry.is_merged) {
        let last = &group[group.len() - 1];
        let size = group
            .iter()
            .fold(0, |sum, entry| entry.size.saturating_add(sum));
        let codec = Rc::new(Lzx { size });
        let mut start = 0_usize;
        for entry in group {
            let bytes = start..start.saturating_add(entry.size);
            start = bytes.end;
            let mut data = last.data.clone();
            let storage = match last.method {
                PACKED if entry.size > 0 => Storage::Solid(codec.clone(), bytes),
                STORED | PACKED => {
                    let offset = |position: usize| {
                        last.data.end.min(last.data.start.saturating_add(position))
                    };
                    data = offset(bytes.start)..offset(bytes.end);
                    Storage::Plain
                }
                method => Storage::Unreadable(format!("Packlens lacks its method, {method}")),
            };
            members.push(Member {
                extents: Some(data.into()),
                storage,
                checksum: Some(Checksum::Crc32(entry.crc)),
                ..Member::plain(
                    entry.name_field.clone(),
                    &entry.name,
                    Count(entry.size, "byte").to_string(),
                )
            });
        }
    }
    members
}

impl Format for LzxArchive {
    fn id(&self) -> &'static str {
        "lzx"
    }

    fn title(&self) -> String {
        "LZX archive".to_owned()
    }

    fn is_archive(&self) -> bool {
        true
    }

    fn members(&self) -> Vec<Member> {
        self.0.clone()
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| file.sizes());
        table::read(c, HEADER)?;
        entry::list(c, &|_| {})?;
        crate::after_packed(c)
    }

    fn moved_path(&self, path: &[&str]) -> Option<String> {
        match path {
            ["file", "PackedData"] => Some("file/Entries/0/Name".to_owned()),
            ["file", name] => Some(format!("file/Entries/0/{name}")),
            _ => None,
        }
    }

    fn expanded(&self) -> &'static [&'static str] {
        &["file/Entries"]
    }
}

struct LzxCarver;

impl Carver for LzxCarver {
    fn next_candidate(&self, bytes: &[u8], offsets: Range<usize>) -> Option<usize> {
        crate::find_magic(bytes, offsets, MAGIC)
    }

    fn verify(&mut self, bytes: &[u8], offset: usize, effort: &mut usize) -> Verdict {
        let data = &bytes[offset..];
        let entries = entries(data).unwrap_or_default();
        *effort += 512 * (1 + entries.len());
        let whole = entries
            .iter()
            .take_while(|entry| entry.holds && entry.data.end <= data.len());
        let Some((last, count)) = whole.zip(1..).last() else {
            return Verdict::Rejected;
        };
        let length = last.data.end;
        let first_header = move |c: &mut Cursor| {
            let end = c.offset() + length as u64;
            table::read(c, &[HEADER, ENTRY].concat())?;
            let rest = end - c.offset();
            c.field("PackedData", "The first file's name, and all that follows.")
                .bytes(rest)
                .map(drop)
        };
        let about = format!(
            "LZX archive · {} · {}",
            Count(count, "file"),
            Count(length, "byte")
        );
        Verdict::Found(carved(
            offset..offset + length,
            about,
            Rc::new(first_header),
        ))
    }
}
