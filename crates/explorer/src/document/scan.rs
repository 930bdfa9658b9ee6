//! The first pass over every field of a space. It gathers the findings, and fills the index that
//! makes queries quick.

use packlens_cursor::{Diagnostics, Index, Observer};
use packlens_format::Pass;

use crate::tree::SpaceTree;

/// The bytes that one step reads: a few milliseconds of the densest data.
const STRIDE: u64 = 256 * 1024;
/// The first rows wait for the first step, so that one is short.
const FIRST_STRIDE: u64 = 32 * 1024;

#[derive(Default)]
pub(super) struct Scan {
    pub diagnostics: Diagnostics,
    pub index: Index,
    /// Queries stay behind it, so that they never meet a cold index.
    pub pass: Pass,
}

impl Scan {
    pub fn step(&mut self, tree: &SpaceTree) -> bool {
        let stride = (self.pass.position() / 8).clamp(FIRST_STRIDE, STRIDE);
        self.pass.step(
            tree.space,
            stride,
            &mut self.index,
            Observer::Diagnostics(&mut self.diagnostics),
            &*tree.parser,
        )
    }
}
