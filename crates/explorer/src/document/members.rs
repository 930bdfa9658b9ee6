//! The files inside a file: finding them, their paths, and their bytes.
//!
//! An embedded file's path is that of the field which holds it, followed by its offset in that
//! field unless that is 0.

use std::collections::VecDeque;
use std::ops::Range;

use packlens_base::limits::MAX_EMBEDDED;
use packlens_base::{Count, file_name, printable};
use packlens_format::{Carved, Evidence, Member, Region, SpaceId, Storage};
use packlens_protocol::contents::Embedded;
use packlens_protocol::path;

use super::Document;
use super::carving::{Carving, note_message};
use super::file::OpenFile;
use crate::registry;
use crate::tree::Miss;

packlens_cursor::finding_kinds! {
    /// The findings about files inside a file.
    MEMBER_FINDINGS {
        MEMBER_DAMAGED = Error "member-damaged" "A member of an archive does not decompress in full, or fails its checksum.";
        NOT_OPENED = Error "not-opened" "A file inside another is encrypted, uses an unknown method or is past a limit, and so is not read.";
        SEARCH_STOPPED = Error "embedded-limit" "The search for files or packed data inside this file has reached a limit.";
    }
}

/// The list of a document's members, and the search that completes it.
pub(crate) struct Members {
    list: Vec<Member>,
    /// The bytes without structure that have yet to be probed.
    unprobed: VecDeque<Region>,
    carving: Carving,
    is_complete: bool,
}

impl Members {
    /// The members that the format lists, and the streams that have been found. `unstructured` has
    /// yet to be searched.
    fn new(file: &OpenFile, unstructured: VecDeque<Region>) -> Self {
        let mut list = file
            .format()
            .map(|format| format.members())
            .unwrap_or_default();
        list.extend(
            file.packed_data
                .found
                .iter()
                .filter_map(|(space, carved)| carved_member(*space, carved)),
        );
        Self {
            list,
            unprobed: unstructured,
            carving: Carving::of_files(),
            is_complete: false,
        }
    }

    /// Bytes that are one file of a known format become a member. Any others are carved.
    fn probe(&mut self, file: &OpenFile, region: Region) {
        let bytes = file.view().slice(&region);
        let is_whole_output =
            region.space != SpaceId::File && bytes.len() == file.view().bytes(region.space).len();
        // A carver finds where its file ends, and is not misled by a signature alone.
        let found = registry::probe(bytes).filter(|(probe, found)| {
            let is_left_to_carver =
                probe.file_carver.is_some() && found.evidence.contains(&Evidence::Signature);
            is_whole_output || !found.format.is_media() && !is_left_to_carver
        });
        match found {
            Some((probe, found)) if self.list.len() <= MAX_EMBEDDED => {
                let about = format!("{} · {}", found.format.title(), Count(bytes.len(), "byte"));
                self.list.push(Member {
                    region,
                    ..Member::plain(0..0, probe.file_name, about)
                });
            }
            Some(_) => {}
            None => self.carving.add_region(region),
        }
    }
}

fn carved_member(space: SpaceId, carved: &Carved) -> Option<Member> {
    let region = Region {
        space,
        bytes: carved.bytes.clone(),
    };
    let storage = carved.storage.clone()?;
    Some(Member {
        region,
        storage,
        ..Member::plain(0..0, carved.file_name, carved.about.clone())
    })
}

impl Document {
    /// Searches a little further for members of a file that has been parsed. Returns whether there
    /// was anything to do.
    pub(super) fn find_members(&mut self) -> bool {
        if self.members.is_none() {
            let mut members = Members::new(&self.file, self.unstructured());
            let contents = self.inventory.of_format();
            members.list.extend(
                contents
                    .into_iter()
                    .flat_map(|contents| contents.members(self.file.view())),
            );
            self.members = Some(members);
        }
        let Some(members) = self.members.as_mut().filter(|members| !members.is_complete) else {
            return false;
        };
        if members.carving.step(self.file.view()) {
            return true;
        }
        match members.unprobed.pop_front() {
            Some(region) => members.probe(&self.file, region),
            None => self.complete_members(),
        }
        true
    }

    fn unstructured(&self) -> VecDeque<Region> {
        let file = self.file.view();
        let mut regions = VecDeque::new();
        match self.inventory.of_format() {
            Some(contents) => {
                let space = contents.space();
                regions.extend(contents.unstructured().iter().map(|bytes| Region {
                    space,
                    bytes: bytes.clone(),
                }));
            }
            None if self.is_media() || self.file.output_count() == 0 => {}
            None => regions.push_back(file.region(SpaceId::UNPACKED)),
        }
        let in_file = self
            .file
            .format()
            .map(|format| format.unstructured(file))
            .unwrap_or_default();
        regions.extend(in_file.into_iter().map(|bytes| Region {
            space: SpaceId::File,
            bytes,
        }));
        regions.retain(|region| !region.bytes.is_empty());
        regions
    }

    fn complete_members(&mut self) {
        let Some(mut members) = self.members.take() else {
            return;
        };
        for (space, carved) in &members.carving.found {
            // The zlib stream in an XPK chunk comes out with the rest of its file.
            if carved.is_listed_last && self.file.packed_data.covers(*space, &carved.bytes) {
                continue;
            }
            members.list.extend(carved_member(*space, carved));
            if self.file.is_unknown() {
                self.report(
                    *space,
                    carved.bytes.start,
                    carved.note.0,
                    note_message(carved),
                );
            }
        }
        if let Some((region, message)) = members
            .carving
            .stopped_at
            .as_ref()
            .zip(members.carving.limit_message("files"))
        {
            self.report(region.space, region.bytes.start, SEARCH_STOPPED, message);
        }
        if let Some(first) = members
            .list
            .drain(MAX_EMBEDDED.min(members.list.len())..)
            .next()
        {
            let message = format!(
                "Only the first {} inside this one are listed and read.",
                Count(MAX_EMBEDDED, "file")
            );
            self.report(
                first.region.space,
                first.region.bytes.start,
                SEARCH_STOPPED,
                message,
            );
        }
        members.is_complete = true;
        self.members = Some(members);
    }

    /// Whether the format itself lists files inside this one, or packed streams have been found.
    pub fn lists_members(&self) -> bool {
        !self.file.packed_data.found.is_empty()
            || self
                .file
                .format()
                .is_some_and(|format| !format.members().is_empty())
    }

    /// The files inside this one, once all have been found.
    pub(crate) fn members(&self) -> Option<&[Member]> {
        self.members
            .as_ref()
            .filter(|members| members.is_complete)
            .map(|members| &members.list[..])
    }

    /// The files that an archive lists. They come first among the members, and are known before the
    /// search for others.
    fn listed(&self) -> &[Member] {
        let Some(archive) = self.file.format().filter(|format| format.is_archive()) else {
            return &[];
        };
        self.listed
            .get_or_init(|| archive.members().into_iter().take(MAX_EMBEDDED).collect())
    }

    /// All members if they have been found, or else those that are listed.
    pub(crate) fn members_so_far(&self) -> &[Member] {
        self.members().unwrap_or_else(|| self.listed())
    }

    /// Whether an archive lists the member with this `number`, so that it has a name of its own.
    pub(super) fn is_listed(&self, number: usize) -> bool {
        number < self.listed().len()
    }

    pub(crate) fn member_count(&self) -> usize {
        self.members().map_or(0, <[Member]>::len)
    }

    /// The path, the name and the description of a member.
    pub(crate) fn embedded(&mut self, number: usize) -> Option<Embedded> {
        let member = self.members_so_far().get(number)?;
        let start = member.region.bytes.start as u64;
        let name = file_name(number + 1, &member.name);
        let title = if self.is_listed(number) {
            printable(&member.name)
        } else {
            name.clone()
        };
        let about = printable(&format!(
            "{}, at 0x{:X}",
            member.about,
            member.data().offset_of(0)
        ));
        let host = self.owner(self.file.info(member.region.space).name, start)?;
        let path = match start - self.find(&host).ok()?.entry.span.start / 8 {
            0 => host,
            offset => format!("{host}/{offset}"),
        };
        Some(Embedded {
            number: number as u64,
            path,
            name,
            title,
            about,
        })
    }

    /// The numbers of the members that start in these `bytes` of `space`.
    pub(crate) fn members_in(&self, space: &str, bytes: Range<u64>) -> impl Iterator<Item = usize> {
        let is_inside = move |Member { region, .. }: &Member| {
            bytes.contains(&(region.bytes.start as u64))
                && self.file.info(region.space).name == space
        };
        let numbered = self.members().unwrap_or_default().iter().enumerate();
        numbered
            .filter(move |(_, member)| is_inside(member))
            .map(|(number, _)| number)
    }

    /// The numbers of the members that start in these `bytes` of `space`, or have data there.
    pub(crate) fn members_touching(&self, space: &str, bytes: Range<u64>) -> Vec<usize> {
        let offsets = bytes.start as usize..bytes.end as usize;
        let is_touching = |member: &Member| {
            let has_data = || !member.data().positions_in(offsets.clone()).is_empty();
            self.file.info(member.region.space).name == space
                && (offsets.contains(&member.region.bytes.start) || has_data())
        };
        let numbered = self.members().unwrap_or_default().iter().enumerate();
        numbered
            .filter(|(_, member)| is_touching(member))
            .map(|(number, _)| number)
            .collect()
    }

    /// The embedded file that `path` leads to or into, and the rest of the path.
    pub(crate) fn enter(&mut self, path: &str) -> Option<(Embedded, String)> {
        let segments: Vec<_> = path::segments(path).collect();
        if let ["file", "Data", offset, rest @ ..] = &segments[..]
            && let Ok(offset) = offset.parse()
        {
            // An earlier release may have taken this file for unknown data, all of which was this
            // one field.
            return self.enter_at(self.file.info(SpaceId::File).name, offset, rest);
        }
        if let ["file", "Found", index, rest @ ..] = &segments[..]
            && !self.listed().is_empty()
        {
            // It also listed the streams that it found in such data, and read their fields there.
            let offset = self.offset_of_stream(index.parse().ok()?)?;
            let fields = rest.strip_prefix(&["Reading"]).unwrap_or(rest);
            let rest = [&["file"], fields].concat();
            return self.enter_at(self.file.info(SpaceId::File).name, offset, &rest);
        }
        let (host, left) = match self.find(path) {
            Ok(found) => (found, 0),
            Err(Miss::EndsAt { route, left }) => (self.find(&route.last()?.path).ok()?, left),
            Err(_) => return None,
        };
        let bytes = host
            .entry
            .leaf
            .map(|_| host.entry.span.start / 8..host.entry.span.end / 8)?;
        match &segments[segments.len() - left..] {
            [offset, rest @ ..] if let Ok(offset) = offset.parse::<u32>() => {
                self.enter_at(&host.space, bytes.start + u64::from(offset), rest)
            }
            rest => {
                let number = self.members_in(&host.space, bytes).next()?;
                Some((self.embedded(number)?, rest.join("/")))
            }
        }
    }

    /// Where the stream with this `index` starts, if the whole file is searched as unknown data.
    fn offset_of_stream(&self, index: usize) -> Option<u64> {
        let file = self.file.view();
        let mut carving = Carving::of_streams([file.region(SpaceId::File)].into(), file.size);
        while carving.step(file) {}
        let (_, carved) = carving.found.get(index)?;
        Some(carved.bytes.start as u64)
    }

    /// The member that starts at `offset` of `space`. Links from an earlier release may name a file
    /// that has turned out to lie inside a member, and then continue there.
    fn enter_at(&mut self, space: &str, offset: u64, rest: &[&str]) -> Option<(Embedded, String)> {
        let rest = rest.join("/");
        let byte = offset..offset.saturating_add(1);
        let starting_here = self.members_in(space, byte.clone()).next();
        if let Some(number) = starting_here {
            return Some((self.embedded(number)?, rest));
        }
        let members = self.members()?;
        let mut touching = self.members_touching(space, byte).into_iter();
        let number = touching.find(|&number| matches!(members[number].storage, Storage::Plain))?;
        let rest = match members[number]
            .data()
            .positions_in(offset as usize..offset as usize + 1)
            .start
        {
            0 => rest,
            inner_offset => format!("file/Data/{inner_offset}/{rest}"),
        };
        Some((self.embedded(number)?, rest))
    }
}
