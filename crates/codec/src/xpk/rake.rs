//! RAKE and FRHT. Bits are read forwards from the middle of the chunk, and bytes backwards from
//! there. The output is written from its end.

use std::sync::LazyLock;

use super::Reader;
use super::output::Output;
use super::tree::{Tree, Word};
use crate::Fault;
use crate::crunchers::bits::{First, Layout};
use crate::crunchers::codes::{PrefixCode, row};
use crate::crunchers::parts::DISTANCE;

/// The lengths of matches, each less 2, in the order of their codes.
#[rustfmt::skip]
const LENGTHS: [u8; 255] = [
    1, 3, 5, 9, 12, 19, 52, 192, 194, 195, 198, 121, 199, 214, 215, 216, 168, 146,
    138, 130, 108, 148, 218, 202, 123, 54, 57, 72, 73, 80, 98, 94, 111, 131, 135, 86,
    33, 49, 56, 61, 15, 4, 8, 28, 39, 66, 58, 48, 50, 22, 17, 11, 6, 25,
    26, 24, 38, 152, 153, 155, 158, 159, 166, 115, 127, 129, 132, 133, 93, 77, 79, 69,
    60, 23, 29, 255, 65, 140, 170, 219, 220, 119, 99, 124, 118, 113, 125, 44, 59, 122,
    117, 85, 96, 116, 164, 171, 172, 10, 7, 21, 32, 36, 27, 16, 18, 51, 75, 83,
    221, 222, 173, 223, 224, 174, 136, 175, 225, 226, 55, 46, 176, 177, 227, 228, 178, 179,
    229, 230, 231, 232, 180, 154, 181, 182, 183, 233, 234, 184, 235, 236, 237, 238, 185, 239,
    240, 187, 188, 241, 242, 189, 190, 243, 244, 191, 193, 245, 246, 196, 197, 149, 200, 201,
    247, 248, 203, 204, 249, 250, 205, 206, 150, 207, 208, 251, 252, 209, 210, 211, 156, 157,
    212, 213, 160, 161, 162, 163, 165, 253, 254, 217, 167, 102, 84, 87, 107, 104, 76, 78,
    40, 35, 14, 13, 31, 71, 100, 88, 89, 90, 41, 62, 95, 142, 186, 169, 112, 74,
    42, 20, 34, 47, 126, 103, 105, 101, 81, 120, 106, 70, 37, 114, 110, 91, 97, 82,
    64, 67, 68, 63, 92, 147, 128, 141, 139, 134, 137, 151, 143, 144, 145, 109, 43, 45,
    53, 30, 2,
];
/// How many bits each of those codes has.
#[rustfmt::skip]
const CODE_LENGTHS: [u8; 255] = [
    1, 3, 5, 6, 7, 9, 12, 18, 18, 18, 18, 16, 18, 18, 18, 18, 17, 17, 17, 17, 16, 17,
    18, 18, 16, 13, 13, 13, 14, 14, 15, 15, 16, 17, 17, 15, 11, 12, 13, 13, 8, 4, 6, 10,
    12, 13, 13, 12, 12, 9, 8, 7, 5, 10, 10, 10, 11, 17, 17, 17, 17, 17, 17, 16, 17, 17,
    17, 17, 15, 14, 14, 13, 13, 9, 10, 12, 13, 17, 18, 19, 19, 16, 15, 16, 16, 16, 16, 12,
    13, 16, 16, 15, 15, 16, 17, 18, 18, 7, 6, 9, 11, 11, 10, 8, 9, 12, 14, 15, 19, 19,
    18, 19, 19, 18, 17, 18, 19, 19, 13, 12, 18, 18, 19, 19, 18, 18, 19, 19, 19, 19, 18, 17,
    18, 18, 18, 19, 19, 18, 19, 19, 19, 19, 18, 19, 19, 18, 18, 19, 19, 18, 18, 19, 19, 18,
    18, 19, 19, 18, 18, 17, 18, 18, 19, 19, 18, 18, 19, 19, 18, 18, 17, 18, 18, 19, 19, 18,
    18, 18, 17, 17, 18, 18, 17, 17, 17, 17, 17, 19, 19, 18, 17, 16, 15, 15, 16, 16, 14, 14,
    12, 11, 8, 7, 10, 13, 15, 15, 15, 15, 12, 13, 15, 17, 18, 18, 16, 14, 12, 9, 11, 12,
    16, 16, 16, 16, 15, 16, 16, 13, 11, 16, 16, 15, 15, 15, 13, 13, 13, 13, 15, 17, 17, 17,
    17, 17, 17, 17, 17, 17, 17, 16, 12, 12, 12, 10, 3,
];
static TREE: LazyLock<Tree> = LazyLock::new(|| {
    let mut next = 0_u32;
    let word = |(byte, length): (u8, u8)| {
        let code = next;
        next = next.wrapping_add(1_u32 << (32 - length));
        Word { code, length, byte }
    };
    Tree::new(LENGTHS.into_iter().zip(CODE_LENGTHS).map(word).collect())
});
/// The high byte of a distance less one.
static PAGES: PrefixCode = PrefixCode::new(
    First::Highest,
    &[row("0", 0, 0), row("10", 1, 3), row("11", 9, 6)],
);

struct Longs;

impl Layout for Longs {
    const IS_BACKWARDS: bool = false;
    const UNIT: usize = 4;
    const FIRST: First = First::Highest;
    const LITERALS: Option<First> = None;
}

pub(super) fn unpack(chunk: &[u8], output: &mut Output) -> Result<(), Fault> {
    let result = packets(chunk, output);
    output.reverse();
    result
}

fn packets(chunk: &[u8], output: &mut Output) -> Result<(), Fault> {
    let mut header = <Reader>::of(chunk);
    let unused_bits = header.read(16) as u32;
    let middle = header.read(16);
    let mut bytes = chunk.get(4..middle).ok_or(Fault::Cut)?;
    let mut byte = || bytes.split_off_last().copied().ok_or(Fault::Cut);
    let mut bits = Reader::<Longs>::of(chunk.get(middle.next_multiple_of(2)..).ok_or(Fault::Cut)?);
    let spare_bits = 32_u32.checked_sub(unused_bits);
    bits.begin_partial_unit(spare_bits.ok_or(Fault::Invalid(
        "a long cannot have more than 32 unused bits",
    ))?);
    let tree = &*TREE;
    while output.left() > 0 {
        bits.refill();
        if bits.read(1) == 0 {
            output.literal(byte()?);
            continue;
        }
        let length = usize::from(tree.read(&mut bits)?) + 2;
        let distance = 256 * bits.coded(&DISTANCE, &PAGES) + usize::from(byte()?) + 1;
        output.copy(length, distance)?;
    }
    bits.check()
}
