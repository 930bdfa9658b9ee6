//! PowerPacker. A match follows each run of literals, and a flag says whether a run follows it.

use std::hint::select_unpredictable;
use std::mem::take;
use std::rc::Rc;

use super::bits::{Bits, First, Layout, Watcher};
use super::codec::{BACKWARDS, arbitrary_size};
use super::codes::{PrefixCode, row};
use super::parts::*;
use super::scheme::{Packet, Scheme};
use super::{Cruncher, cruncher};
use crate::{CodecInfo, Fault};

/// PowerPacker's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "PowerPacker",
    // Three more bits make a match 7 bytes longer.
    max_expansion: 19,
    arbitrary: |bytes| {
        codec(
            EFFICIENCIES[usize::from(bytes[0] % 5)],
            bytes[0] % 33,
            arbitrary_size(bytes),
        )
    },
    ..BACKWARDS
};

/// The widths of the four kinds of distance, for each setting of the packer.
pub const EFFICIENCIES: [[u8; 4]; 5] = [
    [9, 9, 9, 9],
    [9, 10, 10, 10],
    [9, 10, 11, 11],
    [9, 10, 12, 12],
    [9, 10, 12, 13],
];
/// The most bits that a stream can start by skipping.
pub const MAX_SKIPPED_BITS: u8 = 32;

const NEAR_WIDTH: u8 = 7;
const LONG: u16 = 5;

/// The codec for one of the [`EFFICIENCIES`].
pub fn codec(widths: [u8; 4], skipped_bits: u8, size: usize) -> Rc<dyn Cruncher> {
    let scheme = PowerPacker {
        widths,
        skipped_bits,
        is_after_literals: false,
    };
    cruncher(&INFO, scheme, size)
}

#[derive(Clone)]
struct PowerPacker {
    widths: [u8; 4],
    skipped_bits: u8,
    is_after_literals: bool,
}

static KINDS: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("00", 2, 0),
        row("01", 3, 0),
        row("10", 4, 0),
        row("11", LONG, 3).meaning("5 bytes or more"),
    ],
);

impl Layout for PowerPacker {
    const IS_BACKWARDS: bool = true;
    const FIRST: First = First::Lowest;
    const NUMBERS: First = First::Highest;
    const LITERALS: Option<First> = Some(First::Highest);
}

impl Scheme for PowerPacker {
    fn start(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<(), Fault> {
        if self.skipped_bits > MAX_SKIPPED_BITS {
            return Err(Fault::Invalid("more than 32 bits are to be skipped"));
        }
        bits.skip(self.skipped_bits.into());
        Ok(())
    }

    #[inline(always)]
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault> {
        if !take(&mut self.is_after_literals) && !bits.flag(&IS_MATCH) {
            self.is_after_literals = true;
            return Ok(Packet::Literals(bits.sum(&COUNT, 1, 2)));
        }
        let kind = bits.symbol(&LENGTH, &KINDS);
        let is_long = kind.base == LONG;
        let is_near = is_long & !bits.flag_if(is_long, &IS_FAR);
        let width =
            select_unpredictable(is_near, NEAR_WIDTH, self.widths[usize::from(kind.row % 4)]);
        let distance = bits.number(&DISTANCE, 1, width.into());
        let length = bits.extra_sum(&LENGTH, kind);
        Ok(Packet::Match { length, distance })
    }
}
