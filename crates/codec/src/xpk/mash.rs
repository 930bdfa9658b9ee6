//! MASH. A count of literals, which may be 0, comes before each match.

use super::Reader;
use super::output::Output;
use crate::Fault;
use crate::crunchers::bits::First;
use crate::crunchers::codes::{PrefixCode, row};
use crate::crunchers::parts::{COUNT, DISTANCE};

const MANY: u16 = 6;
static COUNTS: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("0", 0, 0),
        row("10", 1, 0),
        row("110", 2, 0),
        row("1110", 3, 0),
        row("11110", 4, 0),
        row("111110", 5, 0),
        row("111111", MANY, 0),
    ],
);
static DISTANCES: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("000", 0, 5),
        row("001", 32, 7),
        row("010", 160, 9),
        row("011", 672, 10),
        row("100", 1696, 11),
        row("101", 3744, 12),
        row("110", 7840, 13),
        row("111", 16032, 14),
    ],
);

pub(super) fn unpack(chunk: &[u8], output: &mut Output) -> Result<(), Fault> {
    let mut bits = <Reader>::of(chunk);
    while output.left() > 0 {
        let count = match bits.symbol(&COUNT, &COUNTS).base {
            MANY => 4 + gamma(&mut bits)?,
            count => count.into(),
        };
        if count > bits.literals_left() {
            return Err(Fault::Cut);
        }
        output.literals(count, |window, start| bits.literals(count, window, start))?;
        if output.left() == 0 {
            break;
        }
        bits.refill();
        let (length, distance) = match bits.peek(2, First::Highest) {
            0b00 => (2, bits.read(2 + 9)),
            0b01 => (2 + bits.read(2), bits.coded(&DISTANCE, &DISTANCES)),
            _ => {
                bits.skip(1);
                (2 + gamma(&mut bits)?, bits.coded(&DISTANCE, &DISTANCES))
            }
        };
        bits.check()?;
        output.copy(length, distance)?;
    }
    Ok(())
}

/// Reads a number from 2 up: a one for each digit that it has past two, a zero, and its low digits.
#[inline(always)]
fn gamma(bits: &mut Reader) -> Result<usize, Fault> {
    let width = (bits.peek(16, First::Highest) as u16).leading_ones() + 1;
    if width > 16 {
        return Err(Fault::Invalid("a count has more than 17 bits"));
    }
    bits.skip(width);
    Ok(1 << width | bits.read(width))
}
