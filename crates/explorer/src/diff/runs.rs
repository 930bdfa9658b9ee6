//! Reporting where two runs of bytes differ.

use std::ops::Range;

use super::bytes::{ByteDiff, Hunk};
use super::fields::Pair;
use super::{Step, Task, parts};
use crate::registry;

pub(super) const RECOMPRESSED: &str = "only its compression differs";
pub(super) const MANY_PLACES: &str = "it differs in many places";

/// A field among others, such as a JPEG, is one change if it differs in more places than this.
const MAX_HUNKS_IN_A_FIELD: usize = 16;

pub(super) struct Runs {
    /// The fields that have the bytes, or else their spaces.
    paths: [String; 2],
    diff: ByteDiff,
    /// The last place that differs, which the next may continue.
    last: Option<Hunk>,
    /// For a field among others: all that differs in it, and how many changes came before it.
    summary: Option<(Hunk, usize)>,
}

impl Step<'_> {
    /// The bytes of the spaces that `paths` lie in.
    pub(super) fn spaces(&self, paths: &[String; 2]) -> [&[u8]; 2] {
        [0, 1].map(|side| {
            let file = &self.documents[side].file;
            let space = paths[side]
                .split('/')
                .next()
                .and_then(|name| file.space_named(name));
            space.map_or(&[][..], |space| file.view().bytes(space))
        })
    }

    /// Compares two leaves of bytes: as files if both are of a known format, and else as bytes.
    pub(super) fn compare_data(&mut self, pair: &Pair) {
        let spaces = self.spaces(&pair.paths);
        let ranges = [0, 1].map(|side| within(pair.items[side].bytes(), spaces[side]));
        let data = [0, 1].map(|side| &spaces[side][ranges[side].clone()]);
        let is_file = |side: usize| {
            data[side].len() < spaces[side].len()
                && registry::probe_start(data[side])
                    .is_some_and(|(_, found)| !found.format.is_media())
        };
        if !(self.may_open() && is_file(0) && is_file(1)) {
            // A field that is most of its space, such as a program's code, is what is compared.
            let is_minor = self.state.units.len() > 1 || 2 * data[0].len() < spaces[0].len();
            let may_summarise = is_minor && !self.state.shows_all;
            return self.compare_bytes(pair.paths.clone(), ranges, may_summarise);
        }
        let files = [0, 1].map(|side| Some((data[side].to_vec(), pair.paths[side].clone())));
        let parts = self.parts(pair);
        let change = self.change(parts, Some(RECOMPRESSED));
        self.push(Task::Fallback(self.state.changes.len(), Box::new(change)));
        self.list_unit_in_full();
        self.open(files, None);
    }

    /// Compares these `ranges` of the spaces that `paths` lie in.
    pub(super) fn compare_bytes(&mut self, paths: [String; 2], ranges: Hunk, may_summarise: bool) {
        let diff = ByteDiff::new(self.spaces(&paths), ranges);
        let summary = may_summarise.then(|| (diff.rest(), self.state.changes.len()));
        self.push(Task::Runs(Box::new(Runs {
            paths,
            diff,
            last: None,
            summary,
        })));
    }

    pub(super) fn compare_runs(&mut self, mut runs: Box<Runs>) {
        let next = runs.diff.next(self.spaces(&runs.paths));
        match (&mut runs.last, next) {
            (Some([a, b]), Some([next_a, next_b])) if a.end == next_a.start => {
                a.end = next_a.end;
                b.end = next_b.end;
            }
            (last, next) => {
                if let Some(hunk) = std::mem::replace(last, next) {
                    self.report_hunk(&runs.paths, &hunk, None);
                }
            }
        }
        match &runs.summary {
            Some((all, before)) if self.state.changes.len() > before + MAX_HUNKS_IN_A_FIELD => {
                self.state.changes.truncate(*before);
                self.report_hunk(&runs.paths, all, Some(MANY_PLACES));
            }
            _ if runs.last.is_some() => self.push(Task::Runs(runs)),
            _ => {}
        }
    }

    fn report_hunk(&mut self, paths: &[String; 2], hunk: &Hunk, note: Option<&str>) {
        let parts = [0, 1].map(|side| {
            let path = &paths[side];
            let bytes = Some(&hunk[side]).filter(|bytes| !bytes.is_empty())?;
            let mut reader = self.reader(side, path)?;
            let is_space = !path.contains('/');
            let owner = is_space.then(|| reader.owner(bytes.start as u64)).flatten();
            Some(parts::of_bytes(
                &reader,
                owner.unwrap_or_else(|| path.clone()),
                bytes,
            ))
        });
        self.report(parts, note);
    }
}

/// The part of `range` that `bytes` have.
pub(super) fn within(range: Range<usize>, bytes: &[u8]) -> Range<usize> {
    let end = range.end.min(bytes.len());
    range.start.min(end)..end
}
