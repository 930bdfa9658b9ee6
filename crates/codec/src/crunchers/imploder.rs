//! Imploder. Each match also says how many literals follow it, and the file has its own table of
//! distances.

use std::mem::take;
use std::rc::Rc;

use super::bits::{Bits, First, Layout, Watcher};
use super::codec::{BACKWARDS, INTERLEAVED, arbitrary_size};
use super::codes::{PrefixCode, row};
use super::parts::*;
use super::scheme::{Packet, Scheme};
use super::{Cruncher, cruncher};
use crate::{CodecInfo, Fault};

/// Imploder's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "Imploder",
    // A match of 255 bytes takes 16 bits.
    max_expansion: 128,
    approximation: Some(INTERLEAVED),
    arbitrary: |bytes| {
        let table = DistanceTable {
            bases: [[4; 4], [20; 4]],
            widths: [[2; 4], [4; 4], [bytes[0] % 18; 4]],
        };
        codec(table, usize::from(bytes[1] % 16), arbitrary_size(bytes))
    },
    ..BACKWARDS
};

const MAX_DISTANCE_WIDTH: u8 = 16;

/// Near, middle and far distances, each for matches of 2, 3, 4 and more bytes.
#[derive(Clone, Copy)]
pub struct DistanceTable {
    /// Where the middle and the far ones start.
    pub bases: [[u16; 4]; 2],
    /// How many bits each has.
    pub widths: [[u8; 4]; 3],
}

/// The codec of a stream whose last byte has its first bits, and whose first packet has
/// `first_literals` bytes.
pub fn codec(distances: DistanceTable, first_literals: usize, size: usize) -> Rc<dyn Cruncher> {
    let scheme = Imploder {
        bases: [[0; 4], distances.bases[0], distances.bases[1]],
        widths: distances.widths,
        literals: first_literals,
    };
    cruncher(&INFO, scheme, size)
}

#[derive(Clone)]
struct Imploder {
    bases: [[u16; 4]; 3],
    widths: [[u8; 4]; 3],
    /// How many come before the next match.
    literals: usize,
}

const LENGTH_IN_A_BYTE: u8 = 5;
static LENGTHS: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("0", 2, 0),
        row("10", 3, 0),
        row("110", 4, 0),
        row("1110", 5, 0),
        row("11110", 6, 3),
        row("11111", 0, 0).meaning("as many as the next byte says"),
    ],
);
static RANGES: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("0", 0, 0).meaning("a small number"),
        row("10", 1, 0).meaning("a middling number"),
        row("11", 2, 0).meaning("a large number"),
    ],
);
/// The counts of literals, laid out as [`DistanceTable`] is.
const COUNT_BASES: [[u8; 4]; 3] = [[0; 4], [2; 4], [6, 10, 10, 18]];
const COUNT_WIDTHS: [[u8; 4]; 3] = [[1; 4], [2, 3, 3, 4], [4, 5, 7, 14]];

impl Layout for Imploder {
    const IS_BACKWARDS: bool = true;
    const FIRST: First = First::Highest;
    const LITERALS: Option<First> = None;
}

impl Scheme for Imploder {
    fn start(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<(), Fault> {
        if self
            .widths
            .as_flattened()
            .iter()
            .any(|&width| width > MAX_DISTANCE_WIDTH)
        {
            return Err(Fault::Invalid(
                "the table has a distance of more than 16 bits",
            ));
        }
        bits.begin_at_sentinel();
        Ok(())
    }

    #[inline(always)]
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault> {
        if let count @ 1.. = take(&mut self.literals) {
            return Ok(Packet::Literals(count));
        }
        let symbol = bits.symbol(&LENGTH, &LENGTHS);
        let length = match symbol.row {
            LENGTH_IN_A_BYTE => bits.byte(&LENGTH, 0),
            _ => bits.extra(&LENGTH, symbol),
        };
        if length == 0 {
            return Err(Fault::Invalid("a match has length 0"));
        }
        let column = usize::from(symbol.row.min(3));

        let range = usize::from(bits.symbol(&NEXT_COUNT, &RANGES).row.min(2));
        let base = COUNT_BASES[range][column].into();
        self.literals = bits.number(&NEXT_COUNT, base, COUNT_WIDTHS[range][column].into());

        let range = usize::from(bits.symbol(&DISTANCE, &RANGES).row.min(2));
        let base = 1 + usize::from(self.bases[range][column]);
        let distance = bits.number(&DISTANCE, base, self.widths[range][column].into());
        Ok(Packet::Match { length, distance })
    }
}
