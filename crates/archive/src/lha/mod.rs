//! LhA archives, as Aminet and WHDLoad use them.

mod entry;

use std::cell::RefCell;
use std::rc::Rc;

use packlens_base::Count;
use packlens_base::limits::MAX_EMBEDDED;
use packlens_codec::lha::Lha;
use packlens_cursor::{Cursor, Item, Mark, Parse};
use packlens_format::{Checksum, Evidence, File, Format, Match, Member, Probe, Storage};

use self::entry::Entry;

/// The format's row in the registry.
pub static PROBE: Probe = Probe {
    name: "LhA",
    about: "Headers as fields. Opens each member.",
    ids: || vec!["lha"],
    open,
    file_name: "archive.lha",
    ..Probe::DEFAULT
};

struct LhaArchive(Vec<Member>);

fn open(file: &[u8]) -> Option<Match> {
    if !entry::is_next(file) {
        return None;
    }
    let members = RefCell::new(Vec::new());
    Mark::from(file).read(|c| {
        entries(c, &|entry| {
            let mut members = members.borrow_mut();
            if members.len() <= MAX_EMBEDDED {
                members.extend(member(entry));
            }
        })
    });
    Some(Match::new(
        LhaArchive(members.into_inner()),
        [Evidence::Signature, Evidence::Lengths],
    ))
}

/// `None` for a folder.
fn member(entry: &Entry) -> Option<Member> {
    let storage = match entry.method {
        b"-lhd-" => return None,
        b"-lh0-" | b"-lz4-" => Storage::Plain,
        method => match Lha::new(method, entry.size as usize) {
            Some(codec) => Storage::Compressed(Rc::new(codec)),
            None => Storage::Unreadable(format!(
                "Packlens lacks its method, {}",
                method.escape_ascii()
            )),
        },
    };
    let about = Count(entry.size, "byte").to_string();
    Some(Member {
        extents: Some(entry.data.clone().into()),
        storage,
        checksum: Some(Checksum::Crc16(entry.crc)),
        ..Member::plain(
            entry.method_offset..entry.method_offset + 5,
            &entry.path,
            about,
        )
    })
}

impl Format for LhaArchive {
    fn id(&self) -> &'static str {
        "lha"
    }

    fn title(&self) -> String {
        "LhA archive".to_owned()
    }

    fn is_archive(&self) -> bool {
        true
    }

    fn members(&self) -> Vec<Member> {
        self.0.clone()
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| file.sizes());
        entries(c, &|_| {})?;
        if c.has(1)? {
            let end = c.field("End", "0 ends the archive.").u8()?;
            if end != 0 {
                return c.invalid("The byte after the last entry", end);
            }
        }
        if c.has(1)? {
            c.field(
                "AfterEnd",
                "Bytes after the archive, often padding from a transfer.",
            )
            .rest()?;
        }
        Ok(())
    }

    fn expanded(&self) -> &'static [&'static str] {
        &["file/Entries"]
    }
}

fn entries(c: &mut Cursor, visit: &dyn Fn(&Entry)) -> Parse {
    c.list("Entries", "The files and folders.", (), |c, ()| {
        if !entry::is_next(c.mark().rest()) {
            return Ok(Item::None);
        }
        c.group("Entry", "A header, and a file's data.", |c| {
            let entry = entry::header(c)?;
            visit(&entry);
            c.label(|| format!("{} · {}", entry.path, Count(entry.size, "byte")));
            c.field("Data", "The file, as the archive stores it.")
                .bytes(entry.data.len() as u64)?;
            Ok(Item::More)
        })
    })
    .map(drop)
}
