//! The one pass over every field of a space. It gathers the findings, and fills the index that makes queries quick.

use packlens_cursor::{Audit, Index, Observer, Outcome, walk};

use crate::content::Tree;

/// Bits read in one step: a few milliseconds of the densest data.
const STRIDE: u64 = 256 * 1024 * 8;

#[derive(Default)]
pub(crate) struct Scan {
    pub audit: Audit,
    pub index: Index,
    /// How far the pass has got, in bits. Queries stay below it, so that they never meet a cold index.
    pub frontier: u64,
    /// How many bits of the field at the frontier lie before it.
    overhang: u64,
}

impl Scan {
    pub fn is_finished(&self) -> bool {
        self.frontier == u64::MAX
    }

    /// Reads a little further, and says whether it could.
    pub fn step(&mut self, tree: &Tree) -> bool {
        // Each step looks at a long field afresh, so the steps grow with it to keep the total linear.
        let end = self.frontier.saturating_add(STRIDE + self.overhang / 4);
        if self.is_finished() || !tree.space.complete && end > tree.space.bytes.len() as u64 * 8 {
            return false;
        }
        let observer = Observer::Audit(&mut self.audit);
        (self.frontier, self.overhang) =
            match walk(tree.space, self.frontier..end, &mut self.index, observer, &*tree.parser) {
                Outcome::Finished => (u64::MAX, 0),
                Outcome::Paused(at) => (end, end.saturating_sub(at)),
            };
        true
    }
}
