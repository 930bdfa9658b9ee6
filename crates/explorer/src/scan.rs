//! Passes over every field of a space. The first gathers the findings, and fills the index that makes queries quick.

use packlens_cursor::{Diagnostics, Index, Observer, Outcome, Parser, Space, walk};

use crate::tree::Tree;

/// Bytes read in one step: a few milliseconds of the densest data, as long as no visitor listens.
pub(crate) const QUIET_STRIDE: u64 = 256 * 1024;
const FIRST_STRIDE: u64 = 32 * 1024;

/// A walk of a whole space, in steps.
#[derive(Default)]
pub(crate) struct Pass {
    /// How far it has got, in bits.
    pub frontier: u64,
    /// How many bits of the field at the frontier lie before it.
    overhang: u64,
}

impl Pass {
    pub fn is_finished(&self) -> bool {
        self.frontier == u64::MAX
    }

    /// Reads about `stride` bytes further, and says whether it could.
    pub fn step(&mut self, space: Space, stride: u64, index: &mut Index, observer: Observer, parser: &Parser) -> bool {
        // Each step looks at a long field afresh, so the steps grow with it to keep the total linear.
        let end = self.frontier.saturating_add(8 * stride + self.overhang / 4);
        if self.is_finished() || !space.complete && end > space.bytes.len() as u64 * 8 {
            return false;
        }
        (self.frontier, self.overhang) = match walk(space, self.frontier..end, index, observer, parser) {
            Outcome::Finished => (u64::MAX, 0),
            Outcome::Paused(at) => (end, end.saturating_sub(at)),
        };
        true
    }
}

#[derive(Default)]
pub(crate) struct Scan {
    pub audit: Diagnostics,
    pub index: Index,
    /// Queries stay below its frontier, so that they never meet a cold index.
    pub pass: Pass,
}

impl Scan {
    pub fn step(&mut self, tree: &Tree) -> bool {
        // The first rows wait for the first step, so that one is short.
        let stride = (self.pass.frontier / 8).clamp(FIRST_STRIDE, QUIET_STRIDE);
        self.pass.step(tree.space, stride, &mut self.index, Observer::Diagnostics(&mut self.audit), &*tree.parser)
    }
}
