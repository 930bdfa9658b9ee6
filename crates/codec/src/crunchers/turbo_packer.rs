//! Turbo Packer. A byte of flags leads each eight literals and matches.

use std::rc::Rc;

use super::bits::{Bits, First, Layout, Watcher};
use super::codec::{BACKWARDS, INTERLEAVED, arbitrary_size};
use super::parts::*;
use super::scheme::{Packet, Scheme};
use super::{Cruncher, cruncher};
use crate::{CodecInfo, Direction, Fault};

/// Turbo Packer's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "Turbo Packer",
    direction: Direction::Forwards,
    // A match of 18 bytes takes 17 bits.
    max_expansion: 9,
    approximation: Some(INTERLEAVED),
    arbitrary: |bytes| codec(arbitrary_size(bytes)),
    ..BACKWARDS
};

static HALVES: Part = Part {
    name: "distance and length",
    question: "The high half is the top of the distance, and the low half the length less 3.",
    noun: "",
};

/// The codec of a stream that unpacks to `size` bytes.
pub fn codec(size: usize) -> Rc<dyn Cruncher> {
    cruncher(&INFO, TurboPacker, size)
}

#[derive(Clone)]
struct TurboPacker;

impl Layout for TurboPacker {
    const IS_BACKWARDS: bool = false;
    const FIRST: First = First::Highest;
    const LITERALS: Option<First> = None;
}

impl Scheme for TurboPacker {
    const MAY_OVERSHOOT: bool = true;

    #[inline(always)]
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault> {
        if !bits.flag(&IS_MATCH) {
            return Ok(Packet::Literal(bits.literal()));
        }
        let halves = bits.byte(&HALVES, 0);
        Ok(Packet::Match {
            length: halves % 16 + 3,
            distance: bits.byte(&DISTANCE, halves / 16 * 256),
        })
    }
}
