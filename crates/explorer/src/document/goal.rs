//! The work on a document, and the order that it has to be done in.

use packlens_format::SpaceId;

use super::{Document, EmbeddedWalker};

/// The bytes that one step hashes. Hashing is faster than decompressing, so links are ready first.
const HASH_SLICE: usize = 128 * 1024;

/// A state that a document can be brought to. Each does only the work that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal<'a> {
    /// The file's streams are decoded, and the findings of the file itself are known.
    Decompressed,
    /// `Decompressed`, and every field has been read.
    Parsed,
    /// `Parsed`, and the SHA-256 and the entropy are known.
    Hashed,
    /// `Hashed`, and the files that an archive or a compressed file contains have been read for
    /// their findings.
    Checked,
    /// `Checked`, and each file inside an archive, a disk or plain data has its row for a table.
    Tabulated,
    /// `Parsed`, and the scripts, the assets and the embedded files have been found.
    Carved,
    /// `Carved`, and the strings and the URLs among them have been found too.
    Indexed,
    /// The stream that decodes to the space with this name has been traced.
    Traced(&'a str),
    /// All of the above for the file's own streams, and the items of the main list have been sized.
    Analyzed,
}

/// The result of one step towards a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Some work was done, and there may be more.
    Advanced,
    /// Nothing more can be done until more of the file is fed.
    NeedsInput,
    /// The goal has been reached.
    Reached,
}

impl Document {
    /// Works towards `goal` for a millisecond or so.
    pub fn advance(&mut self, goal: Goal) -> Progress {
        if self.step(goal) {
            Progress::Advanced
        } else if self.missing().is_empty() {
            Progress::Reached
        } else {
            Progress::NeedsInput
        }
    }

    /// Works until `goal` is reached, or more input is needed.
    pub fn reach(&mut self, goal: Goal) -> &mut Self {
        while self.step(goal) {}
        self
    }

    /// Does the first piece of work that `goal` still needs, and returns whether there was one.
    fn step(&mut self, goal: Goal) -> bool {
        let is_whole = self.missing().is_empty();
        match goal {
            Goal::Decompressed => self.file.decompress(),
            // The parser follows the decoder, so that the first rows do not wait for the last byte.
            Goal::Parsed => {
                self.file.decompress() | self.parse()
                    || self.file.is_unknown() && self.find_members()
            }
            // Most formats are only known once the whole file is there, and the first rows wait for that.
            Goal::Hashed if self.file.format().is_none() && !is_whole => false,
            Goal::Hashed => self.step(Goal::Parsed) | self.file.source.hash(HASH_SLICE),
            Goal::Checked => self.step(Goal::Hashed) || is_whole && self.check_members(),
            Goal::Tabulated => self.step(Goal::Hashed) || is_whole && self.tabulate(),
            Goal::Carved => {
                self.step(Goal::Parsed)
                    || is_whole && (self.index_contents() || self.find_members())
            }
            Goal::Indexed => self.step(Goal::Carved) || is_whole && self.index_strings(),
            Goal::Traced(space) if self.file.space_named(space).is_some() => {
                self.step(Goal::Decompressed) || self.trace(space)
            }
            Goal::Traced(space) => self.step(Goal::Parsed) || self.trace(space),
            Goal::Analyzed => {
                let mut outputs = (0..self.outputs.len()).map(SpaceId::Output);
                self.step(Goal::Indexed)
                    || self.step(Goal::Checked)
                    || is_whole
                        && (outputs.any(|space| self.trace(self.file.info(space).name))
                            || self.size_items())
            }
        }
    }

    /// Reads a little more of an output, or of a space that one of its fields opens.
    fn parse(&mut self) -> bool {
        self.outputs.iter_mut().enumerate().any(|(index, output)| {
            let Some(tree) = self.file.tree(SpaceId::Output(index)) else {
                return false;
            };
            let scan = &mut output.scan;
            self.field_spaces.step(
                SpaceId::Output(index),
                tree.space.bytes,
                &mut scan.diagnostics,
            ) || scan.step(&tree)
        })
    }

    /// A format with contents of its own, such as a movie, is sound whatever it carries.
    pub(super) fn checks_members(&self) -> bool {
        self.file.format().is_some() && !self.file.is_unknown() && !self.has_contents()
    }

    fn check_members(&mut self) -> bool {
        if !self.checks_members()
            || self
                .member_check
                .as_ref()
                .is_some_and(|walker| walker.is_over())
        {
            return false;
        }
        let mut walker = self
            .member_check
            .take()
            .unwrap_or_else(|| Box::new(EmbeddedWalker::new(Goal::Carved)));
        if walker.current(self).is_some() {
            walker.advance(self);
        }
        self.member_check = Some(walker);
        true
    }

    /// How much of [`Goal::Hashed`] is done, from 0 to 1. `None` once it is reached.
    pub fn reading_progress(&self) -> Option<f32> {
        let size = self.file.source.size();
        if let Some(offset) = self.file.decompressing_at() {
            return Some(share(offset, size));
        }
        for (index, output) in self.outputs.iter().enumerate() {
            let scan = &output.scan;
            let is_busy = !scan.pass.is_finished() || self.field_spaces.is_busy(&scan.diagnostics);
            if let Some(space) = self
                .file
                .view()
                .space(SpaceId::Output(index))
                .filter(|_| is_busy)
            {
                let parsed = (scan.pass.position() / 8).min(space.bytes.len() as u64);
                return Some(share(parsed as usize, size.max(space.bytes.len())));
            }
        }
        let is_carving = self.file.is_unknown() && self.members().is_none();
        (!self.file.source.is_hashed() || is_carving).then(|| share(self.missing().start, size))
    }

    /// How much of the rest of [`Goal::Analyzed`] is done, from 0 to 1. `None` once it is reached.
    pub fn analysis_progress(&self) -> Option<f32> {
        let size = self.unpacked().map_or(0, <[u8]>::len);
        let trace = self
            .outputs
            .first()
            .and_then(|output| output.trace.as_ref());
        let traced = trace.map_or(0, |trace| trace.tracing_at().unwrap_or(size));
        self.item_sizes
            .sizing_at()
            .map(|sized| share(traced + sized as usize, 2 * size))
    }
}

fn share(done: usize, all: usize) -> f32 {
    done as f32 / all.max(1) as f32
}
