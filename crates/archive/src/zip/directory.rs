//! Finding the central directory, and the members that it lists.

use std::rc::Rc;

use memchr::memmem;
use packlens_base::Count;
use packlens_base::limits::MAX_EMBEDDED;
use packlens_codec::deflate::Deflate;
use packlens_cursor::Mark;
use packlens_format::stream::deflate::BlockCache;
use packlens_format::{Checksum, Member, Storage};

use super::records::{self, Directory, END_64_SIGNATURE, END_SIGNATURE, Entry};

/// The size of the end record with the longest comment.
const MAX_END_SIZE: usize = 22 + 0xFFFF;
/// The size of the Zip64 end record and of its locator, which come before the end record.
const END_64_SIZE: usize = 56 + 20;
const STORED: u16 = 0;
const DEFLATED: u16 = 8;

/// A member, and where its header is.
pub(super) struct ZipMember {
    pub file: Member,
    pub header_offset: u64,
    pub blocks: BlockCache,
}

/// What the central directory lists.
#[derive(Default)]
pub(super) struct MemberList {
    /// In file order. There is at most one more than the limit, so that passing it can be seen.
    pub members: Vec<ZipMember>,
    /// The offset of the central directory, unless that is lost.
    pub start: Option<usize>,
    /// The offset of each entry that leads to no member, and the reason.
    pub faults: Vec<(usize, String)>,
}

/// Reads the central directory. It is found from the end, since a program that unpacks the zip may
/// come first.
pub(super) fn read(file: &[u8]) -> Option<MemberList> {
    let tail = file.len().saturating_sub(MAX_END_SIZE);
    // Only the forward search has SIMD, and every file that is probed goes through this.
    let ends: Vec<_> = memmem::find_iter(&file[tail..], END_SIGNATURE).collect();
    let (directory, start) = ends
        .into_iter()
        .rev()
        .find_map(|end| locate(file, tail + end))?;
    // Offsets count from the start of the zip, which need not be that of the file.
    let shift = (start as u64).wrapping_sub(directory.offset);

    let mut list = MemberList {
        start: Some(start),
        ..MemberList::default()
    };
    let mut offset = start;
    let mut entries = 0;
    while let Some((entry, next)) = entry_at(file, offset) {
        if list.members.len() > MAX_EMBEDDED {
            entries = directory.entries;
            break;
        }
        list.add(file, &entry, shift, offset);
        offset = next;
        entries += 1;
    }
    if entries < directory.entries {
        let read = Count(entries, "");
        let all = Count(directory.entries, "");
        list.faults.push((
            offset,
            format!("Only {read} of the directory's {all} entries can be read."),
        ));
    }
    list.drop_overlaps(start);
    Some(list)
}

/// The directory that the end record at `end` describes, and where it really starts.
fn locate(file: &[u8], end: usize) -> Option<(Directory, usize)> {
    let at = |offset: usize| Mark::from(file).at(offset as u64);
    let (directory, end) = match end
        .checked_sub(END_64_SIZE)
        .filter(|&end| file[end..].starts_with(END_64_SIGNATURE))
    {
        Some(end) => (at(end).read(records::end_record_64)?, end),
        None => (at(end).read(records::end_record)?, end),
    };
    let starts = [
        (end as u64).checked_sub(directory.size)?,
        directory.offset.min(end as u64),
    ];
    let start = starts
        .into_iter()
        .find(|&start| entry_at(file, start as usize).is_some())?;
    Some((directory, start as usize))
}

/// The entry at `offset`, and the offset after it.
fn entry_at(file: &[u8], offset: usize) -> Option<(Entry, usize)> {
    Mark::from(file)
        .at(offset as u64)
        .read(|c| Ok((records::directory_entry(c)?, c.offset() as usize)))
}

fn member(file: &[u8], entry: &Entry, shift: u64) -> Option<ZipMember> {
    let attributes = entry.attributes;
    let header = Mark::from(file).at(entry.header_offset.wrapping_add(shift));
    let start = header.read(|c| records::local_header(c).map(|_| c.offset()))?;
    let end = start
        .saturating_add(attributes.compressed_size)
        .min(file.len() as u64);
    let storage = match attributes.method {
        _ if attributes.is_encrypted() => Storage::Unreadable("it is encrypted".into()),
        STORED => Storage::Plain,
        DEFLATED => Storage::Compressed(Rc::new(Deflate {
            declared_size: attributes.size.try_into().ok(),
        })),
        _ => Storage::Unreadable("it is compressed with another method than deflate".into()),
    };
    let member = Member::plain(
        start as usize..end as usize,
        &entry.name,
        Count(attributes.size, "byte").to_string(),
    );
    Some(ZipMember {
        file: Member {
            storage,
            checksum: attributes.crc32.map(Checksum::Crc32),
            ..member
        },
        header_offset: header.offset(),
        blocks: BlockCache::new(),
    })
}

impl MemberList {
    /// Adds the member of the `entry` at `offset`, unless it is a folder.
    pub fn add(&mut self, file: &[u8], entry: &Entry, shift: u64, offset: usize) {
        if entry.name.ends_with(['/', '\\']) && entry.attributes.size == 0 {
            return;
        }
        match member(file, entry, shift) {
            Some(member) => self.members.push(member),
            None => self.add_fault(
                offset,
                &entry.name,
                "has no local header where its entry says",
            ),
        }
    }

    fn add_fault(&mut self, offset: usize, name: &str, fault: &str) {
        // Entries are small, so their messages would otherwise outgrow the file.
        if self.faults.len() < MAX_EMBEDDED {
            self.faults.push((
                offset,
                format!("The member “{name}” {fault}, so it is not read."),
            ));
        }
    }

    /// Members that overlap are how a zip bomb gets its size.
    fn drop_overlaps(&mut self, directory_start: usize) {
        let mut members = std::mem::take(&mut self.members);
        members.sort_by_key(|member| member.file.region.bytes.start);
        for member in members {
            if self
                .members
                .last()
                .is_some_and(|last| member.file.region.bytes.start <= last.file.region.bytes.end)
            {
                self.add_fault(directory_start, &member.file.name, "overlaps another");
            } else {
                self.members.push(member);
            }
        }
    }
}
