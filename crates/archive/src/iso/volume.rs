//! Walking a disc's directories, to find its files and what each sector is for.

use std::cell::Cell;
use std::collections::HashSet;
use std::ops::Range;

use packlens_base::Count;
use packlens_base::limits::{MAX_EMBEDDED, MAX_PATH_BYTES, MAX_PLACES};
use packlens_cursor::Mark;
use packlens_format::Member;
use packlens_format::table::{Values, latin1};

use super::fields::{DESCRIPTOR, PRIMARY, SUPPLEMENTARY, VOLUME};
use super::record::{self, Record};
use super::sectors::{DATA_SIZE, FIRST_DESCRIPTOR, STANDARD_ID, Sectors};

/// Records may share their data. Past this many times the disc's size, that is no longer by accident.
const MAX_SHARING: usize = 4;

pub(super) struct Volume {
    pub sectors: Sectors,
    pub name: String,
    pub files: Vec<Member>,
    /// In order. They cover the image's whole sectors.
    pub areas: Vec<Area>,
    /// The offset of each record that cannot be followed, and the reason.
    pub faults: Vec<(usize, String)>,
}

/// Consecutive sectors with one purpose.
pub(super) struct Area {
    pub sectors: Range<usize>,
    pub purpose: Purpose,
    /// The path of its file or directory.
    pub path: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    System,
    Descriptor,
    PathTable,
    Directory { is_joliet: bool },
    File { size: usize },
    Unused,
}

/// The state of the walk.
struct Walk<'a> {
    image: &'a [u8],
    volume: Volume,
    /// The sectors of the directories so far.
    visited: HashSet<usize>,
    file_sectors: usize,
    needs_more: Cell<bool>,
}

impl Volume {
    /// `None` if it takes sectors that the start of the `image` does not have yet.
    pub fn read(image: &[u8], sectors: Sectors) -> Option<Self> {
        let volume = Self {
            sectors,
            name: String::new(),
            files: Vec::new(),
            areas: Vec::new(),
            faults: Vec::new(),
        };
        let mut walk = Walk {
            image,
            volume,
            visited: HashSet::new(),
            file_sectors: 0,
            needs_more: Cell::new(false),
        };
        walk.add_area(0..FIRST_DESCRIPTOR, Purpose::System, "");
        let roots = walk.descriptors();
        let has_long_names =
            |(root, is_joliet): &&(Record, bool)| *is_joliet || walk.has_rock_ridge(root);
        let preferred = roots.iter().find(has_long_names).or(roots.first());
        for root in &roots {
            walk.tree(
                root,
                preferred.is_some_and(|preferred| std::ptr::eq(preferred, root)),
            );
        }
        (!walk.needs_more.get()).then(|| walk.volume.with_gaps_filled())
    }

    /// Sorts the areas, cuts each off from the one before, and adds those that are unused.
    fn with_gaps_filled(mut self) -> Self {
        let mut claimed = std::mem::take(&mut self.areas);
        claimed.sort_by_key(|area| area.sectors.start);
        let unused = |sectors| Area {
            sectors,
            purpose: Purpose::Unused,
            path: String::new(),
        };
        let mut end = 0;
        for area in claimed {
            let sectors = area.sectors.start.max(end)..area.sectors.end.min(self.sectors.count);
            if !sectors.is_empty() {
                self.areas
                    .extend((end < sectors.start).then(|| unused(end..sectors.start)));
                end = sectors.end;
                self.areas.push(Area { sectors, ..area });
            }
        }
        self.areas
            .extend((end < self.sectors.count).then(|| unused(end..self.sectors.count)));
        self
    }
}

impl<'a> Walk<'a> {
    fn add_area(&mut self, sectors: Range<usize>, purpose: Purpose, path: &str) {
        let path = path.to_owned();
        self.volume.areas.push(Area {
            sectors,
            purpose,
            path,
        });
    }

    fn add_fault(&mut self, offset: usize, message: String) {
        if self.volume.faults.len() < MAX_PLACES {
            self.volume.faults.push((offset, message));
        }
    }

    /// A mark at the start of a sector's data, from which nothing past that can be read.
    fn mark(&self, sector: usize) -> Option<Mark<'a>> {
        let data = self.volume.sectors.data(sector)?;
        let bytes = self.image.get(..data.end);
        self.needs_more
            .update(|needs_more| needs_more || bytes.is_none());
        Some(Mark::from(bytes?).at(data.start as u64))
    }

    /// The root of each tree of directories, and whether it is Joliet's.
    fn descriptors(&mut self) -> Vec<(Record<'a>, bool)> {
        let mut roots = Vec::new();
        for sector in FIRST_DESCRIPTOR.. {
            let Some(mark) = self
                .mark(sector)
                .filter(|mark| mark.rest()[1..].starts_with(STANDARD_ID))
            else {
                break;
            };
            self.add_area(sector..sector + 1, Purpose::Descriptor, "");
            let kind = u32::from(mark.rest()[0]);
            let values = Values::of(mark.rest(), &[DESCRIPTOR, VOLUME].concat());
            let Some(values) = values.filter(|_| matches!(kind, PRIMARY | SUPPLEMENTARY)) else {
                continue;
            };
            if kind == PRIMARY {
                self.volume.name = latin1(values.bytes("VolumeName")).trim_end().to_owned();
                let declared = values.size("SectorCount");
                if declared > self.volume.sectors.count {
                    let present = Count(self.volume.sectors.count, "");
                    let message = format!(
                        "The image is cut short. It has {present} of the disc's {}.",
                        Count(declared, "sector")
                    );
                    self.add_fault(
                        mark.offset() as usize + values.offset("SectorCount"),
                        message,
                    );
                }
            }
            for table in ["PathTable", "PathTableBigEndian"] {
                self.add_area(
                    sectors_of(values.size(table), values.size("PathTableSize")),
                    Purpose::PathTable,
                    "",
                );
            }
            let is_joliet =
                kind == SUPPLEMENTARY && values.bytes("EscapeSequences").starts_with(b"%/");
            let root = mark
                .at(mark.offset() + values.end() as u64)
                .read(|c| record::read(c, is_joliet));
            roots.extend(root.map(|root| (root, is_joliet)));
        }
        if roots.is_empty() {
            let offset = FIRST_DESCRIPTOR * self.volume.sectors.size;
            self.add_fault(
                offset,
                "No volume descriptor leads to a root directory.".to_owned(),
            );
        }
        roots
    }

    fn has_rock_ridge(&self, root: &Record) -> bool {
        let own = self
            .mark(root.first_sector)
            .and_then(|mark| mark.read(|c| record::read(c, false)));
        own.is_some_and(|own| own.entry(b"SP").is_some())
    }

    /// Walks one tree. All trees have the same files, so only one `lists_files`.
    fn tree(&mut self, &(ref root, is_joliet): &(Record<'a>, bool), lists_files: bool) {
        let mut pending = vec![(
            String::new(),
            sectors_of(root.first_sector, root.size),
            root.name_offset,
        )];
        while let Some((folder, sectors, offset)) = pending.pop() {
            let first_subfolder = pending.len();
            for record in self.directory(&folder, sectors, offset, is_joliet) {
                let path = format!("{folder}{}", record.name(self.continuation(&record)));
                if path.len() > MAX_PATH_BYTES {
                    let limit = Count(MAX_PATH_BYTES, "byte");
                    self.add_fault(
                        record.name_offset,
                        format!("This path has more than {limit}, so it is not followed."),
                    );
                } else if record.is_directory {
                    pending.push((
                        path + "/",
                        sectors_of(record.first_sector, record.size),
                        record.name_offset,
                    ));
                } else if lists_files && record.entry(b"SL").is_none() {
                    self.add_file(&record, &path);
                }
            }
            pending[first_subfolder..].reverse();
        }
    }

    /// The records of the files and directories in `folder`, whose own record is at `offset`.
    fn directory(
        &mut self,
        folder: &str,
        sectors: Range<usize>,
        offset: usize,
        is_joliet: bool,
    ) -> Vec<Record<'a>> {
        let mut records = Vec::new();
        let mut read = sectors.start..sectors.start;
        for sector in sectors {
            let Some(mut mark) = self.mark(sector) else {
                self.add_fault(
                    offset,
                    format!("The directory “/{folder}” lies past the end of the image."),
                );
                break;
            };
            if !self.visited.insert(sector) {
                self.add_fault(
                    offset,
                    format!(
                        "The directory “/{folder}” leads back to sector {sector}, which is a loop."
                    ),
                );
                break;
            }
            read.end += 1;
            while mark.rest().first().is_some_and(|&length| length > 0)
                && let Some((record, end)) =
                    mark.read(|c| Ok((record::read(c, is_joliet)?, c.offset())))
            {
                records.extend((!record.is_dot()).then_some(record));
                mark = mark.at(end);
            }
        }
        self.add_area(
            read,
            Purpose::Directory { is_joliet },
            &format!("/{folder}"),
        );
        records
    }

    /// The bytes in which a record's Rock Ridge entries go on.
    fn continuation(&self, record: &Record) -> &'a [u8] {
        let bytes = || {
            let numbers = record.entry(b"CE")?.as_chunks::<8>().0.first_chunk()?;
            let [sector, start, size] =
                numbers.map(|both_orders| u64::from_be_bytes(both_orders) as u32 as usize);
            self.mark(sector)?.rest().get(start..)?.get(..size)
        };
        bytes().unwrap_or_default()
    }

    fn add_file(&mut self, record: &Record, path: &str) {
        let layout = self.volume.sectors;
        let sectors = sectors_of(record.first_sector, record.size);
        self.file_sectors += sectors.end.min(layout.count).saturating_sub(sectors.start);
        if self.volume.files.len() > MAX_EMBEDDED {
            return;
        }
        if self.file_sectors > MAX_SHARING * layout.count {
            let message = format!(
                "The files up to “{path}” claim the disc several times over, so it is not read."
            );
            return self.add_fault(record.name_offset, message);
        }
        let extents = layout.extents(sectors.clone(), record.size);
        if extents.size() < record.size {
            let present = Count(extents.size(), "");
            let message = format!(
                "The image has only {present} of the {} of “{path}”.",
                Count(record.size, "byte")
            );
            self.add_fault(record.name_offset, message);
        }
        self.add_area(sectors, Purpose::File { size: record.size }, path);
        let about = Count(record.size, "byte").to_string();
        self.volume.files.push(Member {
            extents: Some(extents),
            ..Member::plain(record.name_offset..record.name_offset + 1, path, about)
        });
    }
}

fn sectors_of(first: usize, size: usize) -> Range<usize> {
    first..first.saturating_add(size.div_ceil(DATA_SIZE))
}
