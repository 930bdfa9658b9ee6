//! SQSH, for sampled sound: matches, and differences between samples in as few bits as they need.

use super::Reader;
use super::output::Output;
use crate::Fault;
use crate::crunchers::bits::First;
use crate::crunchers::codes::{PrefixCode, row};
use crate::crunchers::parts::{DISTANCE, KIND, LENGTH};

/// Once differences have outnumbered matches by this much, they may be narrower than a byte.
const NARROW_FROM: u32 = 8;
const MATCH: u16 = 0;
const SAME_WIDTH: u16 = 1;
/// From 2 on, the numbers are columns of [`WIDTHS`], counted from 1.
static KINDS: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("1", SAME_WIDTH, 0),
        row("00", MATCH, 0),
        row("010", 2, 0),
        row("0110", 3, 0),
        row("0111", 4, 2),
    ],
);
/// For each width from 2, the widths that may follow it, likeliest first.
const WIDTHS: [[u8; 7]; 7] = [
    [2, 3, 4, 5, 6, 7, 8],
    [3, 2, 4, 5, 6, 7, 8],
    [4, 3, 5, 2, 6, 7, 8],
    [5, 4, 6, 2, 3, 7, 8],
    [6, 5, 7, 2, 3, 4, 8],
    [7, 6, 8, 2, 3, 4, 5],
    [8, 7, 6, 2, 3, 4, 5],
];
static LENGTHS: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("0", 2, 1),
        row("10", 4, 1),
        row("110", 6, 1),
        row("1110", 8, 3),
        row("1111", 16, 5),
    ],
);
static DISTANCES: PrefixCode = PrefixCode::new(
    First::Highest,
    &[row("00", 1, 8), row("1", 257, 12), row("01", 4353, 14)],
);

pub(super) fn unpack(chunk: &[u8], output: &mut Output) -> Result<(), Fault> {
    let mut bits = <Reader>::of(chunk);
    if bits.read(16) != output.left() {
        return Err(Fault::Invalid("a chunk's two sizes differ"));
    }
    output.literal(bits.read(8) as u8);
    // Both are running averages: of differences against matches, and of groups of differences.
    let mut lead = 0_u32;
    let mut grouping = 0_u32;
    let mut width = 8_u8;
    while output.left() > 0 {
        bits.refill();
        let is_narrow = lead >= NARROW_FROM;
        let kind = if is_narrow {
            bits.coded(&KIND, &KINDS)
        } else {
            1 - bits.read(1)
        };
        if kind == MATCH.into() {
            let length = bits.coded(&LENGTH, &LENGTHS);
            output.copy(length, bits.coded(&DISTANCE, &DISTANCES))?;
            lead = lead.saturating_sub(length.min(4) as u32 - 2);
        } else {
            width = if is_narrow {
                WIDTHS[usize::from(width) - 2][kind - 1]
            } else {
                8
            };
            let count = match width {
                ..8 => 5,
                _ if is_narrow && grouping >= 20 => 2,
                _ => 1,
            };
            grouping += if count > 1 { 8 } else { 0 };
            let mut sample = output.last();
            for _ in 0..count.min(output.left()) {
                let difference = ((bits.read(width.into()) << (8 - width)) as i8) >> (8 - width);
                sample = sample.wrapping_sub(difference.cast_unsigned());
                output.literal(sample);
            }
            lead = 31.min(lead + 1);
        }
        grouping -= grouping / 8;
        bits.check()?;
    }
    Ok(())
}
