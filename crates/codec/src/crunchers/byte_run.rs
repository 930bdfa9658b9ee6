//! ByteRun1, the run-length code of IFF pictures. It is also known as PackBits.
//!
//! A run is told as a literal, and then a match that repeats it.

use std::mem::take;
use std::rc::Rc;

use super::bits::{Bits, First, Layout, Watcher};
use super::codec::{BACKWARDS, arbitrary_size};
use super::parts::Part;
use super::scheme::{Packet, Scheme};
use super::{Cruncher, cruncher};
use crate::{CodecInfo, Direction, Fault};

/// ByteRun1's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "ByteRun1",
    direction: Direction::Forwards,
    // A run of 128 bytes takes two.
    max_expansion: 64,
    arbitrary: |bytes| codec(arbitrary_size(bytes)),
    ..BACKWARDS
};

static CONTROL: Part = Part {
    name: "control",
    question: "Below 128, one more than this many literals follow. Above it, one byte is written 257 less this many times.",
    noun: "",
};

/// The codec of a stream that unpacks to `size` bytes.
pub fn codec(size: usize) -> Rc<dyn Cruncher> {
    cruncher(&INFO, ByteRun { repeats: 0 }, size)
}

#[derive(Clone)]
struct ByteRun {
    /// How often the last literal has yet to be repeated.
    repeats: usize,
}

impl Layout for ByteRun {
    const IS_BACKWARDS: bool = false;
    const FIRST: First = First::Highest;
    const LITERALS: Option<First> = Some(First::Highest);
}

impl Scheme for ByteRun {
    const MAY_OVERSHOOT: bool = true;

    #[inline(always)]
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault> {
        if let length @ 1.. = take(&mut self.repeats) {
            return Ok(Packet::Match {
                length,
                distance: 1,
            });
        }
        Ok(match bits.number(&CONTROL, 0, 8) {
            control @ ..128 => Packet::Literals(control + 1),
            128 => Packet::Literals(0),
            control => {
                self.repeats = 256 - control;
                Packet::Literal(bits.literal())
            }
        })
    }
}
