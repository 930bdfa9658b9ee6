//! Comparing two files: taking off their compression, and choosing how to compare what is inside.

use std::ops::Range;

use packlens_base::Count;
use packlens_cursor::Index;
use packlens_format::diff::DiffRules;
use packlens_format::{SpaceId, SpaceInfo};
use packlens_protocol::Severity;
use packlens_protocol::diff::Part;

use super::fields::Pair;
use super::items::{self, Extent, Item, Mode};
use super::runs::within;
use super::{Step, Task};
use crate::tree::Reader;
use crate::{Document, Goal, Progress};

pub(super) const PAST_LIMIT: &str = "not compared: the files inside have reached a limit";
pub(super) const DAMAGED: &str = "a stream is damaged, so only what it decodes to is compared";

/// How far the comparison of two files has got.
pub(super) enum Stage {
    Begin,
    Decompressing,
    /// These spaces differ, and are compared by their fields once those have been read.
    Parsing(SpaceId),
    Listing,
    /// The contents have been compared. There were this many changes before them.
    Remainder(usize),
    /// These bytes of the files as they are stored have yet to be compared, last first.
    Stored(Vec<[Range<usize>; 2]>),
}

impl Document {
    /// Whether its contents are plain data that it only compresses.
    fn is_packed(&self) -> bool {
        !self.is_media() && !self.has_contents() && self.unpacked().is_some()
    }

    /// The bytes of a packed file or an archive that are neither its contents nor their headers.
    fn remainder(&self) -> Vec<Range<usize>> {
        let Some(format) = self.file.format() else {
            return Vec::new();
        };
        let file = self.file.view();
        let mut ranges = Vec::new();
        if format.is_archive() {
            ranges.extend(format.boot_area());
            ranges.extend(format.unstructured(file));
        } else if file.stream().is_some() {
            ranges.extend(format.unstructured(file));
            ranges.extend(format.may_hide_packed_data(file.size));
            ranges.extend(
                format
                    .members()
                    .into_iter()
                    .map(|member| member.region.bytes),
            );
        }
        if format.is_archive() || file.stream().is_some() {
            ranges.extend(self.tail());
        }
        ranges.sort_by_key(|range| range.start);
        let mut merged: Vec<Range<usize>> = Vec::new();
        for range in ranges.into_iter().map(|range| within(range, self.bytes())) {
            match merged.last_mut() {
                _ if range.is_empty() => {}
                Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
                _ => merged.push(range),
            }
        }
        merged
    }

    /// The bytes past the end of the container. A format names them `After…`, or leaves them over.
    fn tail(&self) -> Option<Range<usize>> {
        let mut reader = Reader {
            tree: self.file.tree(SpaceId::File)?,
            horizon: u64::MAX,
            index: &mut Index::default(),
        };
        let name = reader.tree.space.name;
        let root = Item::root(self.bytes().len());
        let (fields, _) = items::read(
            &mut reader,
            name,
            &root,
            Extent::Children(0),
            Mode::Exact,
            &DiffRules::NONE,
        );
        let tail = fields
            .iter()
            .find(|field| field.name.starts_with("After") || field.name == "LeftOver")?;
        Some(tail.bytes())
    }

    fn is_damaged_stream(&self) -> bool {
        self.file
            .view()
            .stream()
            .is_some_and(|stream| !stream.is_whole())
    }

    fn is_disk(&self) -> bool {
        self.file
            .format()
            .is_some_and(|format| format.boot_area().is_some())
    }

    /// Whether it may hold more than its members: in a disk's other blocks, or past damage.
    fn may_hold_more(&mut self) -> bool {
        let is_error = |finding: &packlens_protocol::Finding| finding.severity == Severity::Error;
        self.is_archive() && (self.is_disk() || self.findings().iter().any(is_error))
    }

    fn space_name(&self, space: SpaceId) -> String {
        self.file.info(space).name.to_owned()
    }
}

impl Step<'_> {
    pub(super) fn compare_files(&mut self, stage: Stage) {
        match stage {
            Stage::Begin => {
                let [a, b] = &self.documents;
                if [a, b]
                    .iter()
                    .any(|document| document.size() > document.bytes().len() as u64)
                {
                    self.report_files("not compared: a file is too large");
                } else if a.bytes() != b.bytes() {
                    self.push(Task::Files(Stage::Decompressing));
                } else if self.state.levels.is_empty() {
                    self.state.is_identical = true;
                }
            }
            Stage::Decompressing if self.have_decompressed() => self.compare_contents(),
            Stage::Parsing(space) if self.have_reached(Goal::Parsed) => {
                let documents = self.documents.each_ref();
                self.compare_unit(Pair {
                    paths: documents.map(|document| document.space_name(space)),
                    items: documents
                        .map(|document| Item::root(document.file.view().bytes(space).len())),
                    code: None,
                });
            }
            Stage::Listing if self.have_reached(Goal::Carved) => self.begin_members(),
            Stage::Remainder(changes) => self.compare_remainder(changes),
            Stage::Stored(mut pairs) => {
                if let Some(ranges) = pairs.pop() {
                    self.push(Task::Files(Stage::Stored(pairs)));
                    let paths = self
                        .documents
                        .each_ref()
                        .map(|document| document.space_name(SpaceId::File));
                    self.compare_bytes(paths, ranges, false);
                }
            }
            Stage::Decompressing | Stage::Parsing(_) | Stage::Listing => {
                self.push(Task::Files(stage));
            }
        }
    }

    /// Unknown data is left alone. It would be searched for packed streams, which is slow.
    fn have_decompressed(&mut self) -> bool {
        self.documents.iter_mut().all(|document| {
            document.file.is_unknown() || document.advance(Goal::Decompressed) != Progress::Advanced
        })
    }

    /// Chooses how to compare two files whose bytes differ.
    fn compare_contents(&mut self) {
        let [a, b] = self.documents.each_ref();
        let remainder = Task::Files(Stage::Remainder(self.state.changes.len()));
        let is_packed = [a, b].map(|document| document.is_packed());
        let is_only_packed = [a, b].map(|document| {
            document.is_packed() && !document.is_damaged_stream() && document.remainder().is_empty()
        });
        let is_same_format = a.format() == b.format();
        let has_contents =
            |document: &Document| document.has_contents() && document.unpacked().is_some();

        if is_only_packed.contains(&true) {
            // The other file may be just what this one unpacks to, so it stays as it is.
            self.unpack(is_only_packed);
        } else if is_packed == [true; 2] || is_packed.contains(&true) && !is_same_format {
            if (0..2).any(|side| is_packed[side] && self.documents[side].is_damaged_stream()) {
                self.report_files(DAMAGED);
            } else {
                self.push(Task::Files(Stage::Stored(self.remainders(is_packed))));
            }
            self.unpack(is_packed);
        } else if has_contents(a) && has_contents(b) {
            let differs = a.unpacked() != b.unpacked();
            self.push(remainder);
            if differs {
                self.push(Task::Files(Stage::Parsing(SpaceId::UNPACKED)));
            }
        } else if a.is_archive() && b.is_archive() {
            self.push(remainder);
            self.push(Task::Files(Stage::Listing));
        } else if is_same_format && !a.file.is_unknown() {
            self.push(Task::Files(Stage::Parsing(SpaceId::File)));
        } else if is_same_format || a.file.is_unknown() || b.file.is_unknown() {
            self.push(Task::Files(Stage::Stored(self.whole_files())));
        } else {
            self.report_files("the formats differ");
        }
    }

    /// Goes on with the unpacked data of these sides.
    fn unpack(&mut self, sides: [bool; 2]) {
        if !self.may_open() {
            return self.report_files(PAST_LIMIT);
        }
        let files = [0, 1].map(|side| {
            let document = &mut self.documents[side];
            let bytes = document.unpacked().filter(|_| sides[side])?.to_vec();
            let space = document
                .unpacked_space()
                .unwrap_or(SpaceInfo::UNPACKED.name);
            Some((bytes, format!("{space}/Data")))
        });
        self.open(files, None);
        if let Some(level) = self.state.levels.last_mut() {
            level.is_unpacked = [0, 1].map(|side| level.is_unpacked[side] || sides[side]);
        }
    }

    fn whole_files(&self) -> Vec<[Range<usize>; 2]> {
        vec![
            self.documents
                .each_ref()
                .map(|document| 0..document.bytes().len()),
        ]
    }

    /// The remainders of these sides, paired in order and listed last first.
    fn remainders(&self, sides: [bool; 2]) -> Vec<[Range<usize>; 2]> {
        let ranges = [0, 1].map(|side| {
            if sides[side] {
                self.documents[side].remainder()
            } else {
                Vec::new()
            }
        });
        let pair = |number: usize| {
            ranges
                .each_ref()
                .map(|ranges| ranges.get(number).cloned().unwrap_or(0..0))
        };
        (0..ranges[0].len().max(ranges[1].len()))
            .rev()
            .map(pair)
            .collect()
    }

    fn compare_remainder(&mut self, changes_before: usize) {
        let has_changes = self.state.changes.len() > changes_before;
        if self
            .documents
            .iter()
            .any(|document| document.is_damaged_stream())
        {
            self.report_files(DAMAGED);
        } else if !has_changes
            && self
                .documents
                .iter_mut()
                .any(|document| document.may_hold_more())
        {
            if self.documents[0].format() == self.documents[1].format() {
                self.push(Task::Files(Stage::Stored(self.whole_files())));
            } else {
                self.report_files(
                    "the members are the same, but a disk or a damaged archive may hold more",
                );
            }
        } else if let [a, b] = &self.documents
            && a.is_disk()
            && b.is_disk()
        {
            // A block that only one disk's files own belongs to a change of those files.
            let shared = intersection(&a.remainder(), &b.remainder());
            let pairs = shared.into_iter().rev().map(|bytes| [bytes.clone(), bytes]);
            self.push(Task::Files(Stage::Stored(pairs.collect())));
        } else {
            self.push(Task::Files(Stage::Stored(self.remainders([true; 2]))));
        }
    }

    /// Reports the two files as one change.
    fn report_files(&mut self, note: &str) {
        let parts = self.documents.each_ref().map(|document| {
            let space = document.space_name(SpaceId::File);
            let format = document.format();
            Some(Part {
                path: space.clone(),
                space,
                bits: 0..document.bytes().len() as u64 * 8,
                value: None,
                label: format!("{format}, {}", Count(document.size(), "byte")),
            })
        });
        self.report(parts, Some(note));
    }
}

/// The bytes that are in both of two sorted lists of ranges.
fn intersection(mut a: &[Range<usize>], mut b: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut shared = Vec::new();
    while let ([in_a, rest_a @ ..], [in_b, rest_b @ ..]) = (a, b) {
        let both = in_a.start.max(in_b.start)..in_a.end.min(in_b.end);
        shared.extend((!both.is_empty()).then_some(both));
        if in_a.end <= in_b.end {
            a = rest_a;
        } else {
            b = rest_b;
        }
    }
    shared
}
