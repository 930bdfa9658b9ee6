//! Watching a cruncher work. The unit watcher `()` watches nothing, and compiles away.

use std::ops::Range;

use packlens_protocol::packets::Candidate;

use super::First;
use crate::crunchers::codes::Row;
use crate::crunchers::parts::{Flag, Part};
use crate::crunchers::scheme::Packet;

/// Sees every packet, and on request each of their parts.
pub(crate) trait Watcher {
    const IS_ACTIVE: bool;

    /// The list to add each part to, if they are wanted.
    #[inline(always)]
    fn elements(&mut self) -> Option<&mut Vec<Element>> {
        None
    }

    /// Adds a part, if they are wanted.
    fn show(&mut self, reading: Reading, bits: Vec<(usize, u8)>) {
        if let Some(elements) = self.elements() {
            elements.push(Element { reading, bits });
        }
    }

    /// A packet has ended at the bit position `end`. Returns whether to go on.
    #[inline(always)]
    fn packet(&mut self, _packet: Packet, _produced: Range<usize>, _end: u64) -> bool {
        true
    }
}

impl Watcher for () {
    const IS_ACTIVE: bool = false;
}

/// A part of a packet, as it was read.
pub(crate) struct Element {
    pub reading: Reading,
    /// For each bit, how many bytes come before its own in reading order, and its place in that.
    pub bits: Vec<(usize, u8)>,
}

/// What an element's bits are.
pub(crate) enum Reading {
    Flag(&'static Flag),
    /// A number that is added to a base.
    Number(&'static Part, usize, First),
    /// A code of the format.
    Code(&'static Part, &'static [Row]),
    /// A code of the block.
    Huffman(&'static Part, Vec<Candidate>),
}
