//! Rob Northen's ProPack. Method 1 has Huffman codes for each block, and method 2 fixed ones.
//!
//! Its old versions are in [`pack_ice`](super::pack_ice).

use std::mem::take;
use std::rc::Rc;

use super::bits::{Bits, First, Layout, Watcher};
use super::codec::{BACKWARDS, INTERLEAVED, arbitrary_size};
use super::codes::{PrefixCode, row};
use super::parts::*;
use super::scheme::{Packet, Scheme};
use super::steps::numbers;
use super::{Cruncher, cruncher};
use crate::huffman::HuffmanCode;
use crate::{CodecInfo, Direction, Fault};

/// RNC's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "RNC",
    direction: Direction::Forwards,
    // No packer makes a match longer than 64 KiB, which takes 18 bits.
    max_expansion: 30_000,
    approximation: Some(INTERLEAVED),
    arbitrary: |bytes| [method_1, method_2][usize::from(bytes[0] % 2)](arbitrary_size(bytes)),
    ..BACKWARDS
};

/// The codec of method 1.
pub fn method_1(size: usize) -> Rc<dyn Cruncher> {
    cruncher(&INFO, Method1::default(), size)
}

/// The codec of method 2.
pub fn method_2(size: usize) -> Rc<dyn Cruncher> {
    cruncher(&INFO, Method2, size)
}

/// Reads the two flags that start a stream. The first only asks programs not to unpack it.
fn flags<L: Layout>(bits: &mut Bits<L, impl Watcher>) -> Result<(), Fault> {
    bits.skip(1);
    match bits.number(&TABLE, 0, 1) {
        0 => Ok(()),
        _ => Err(Fault::Unsupported("it is encrypted with a key")),
    }
}

#[derive(Clone, Default)]
struct Method1 {
    codes: Option<Rc<Codes>>,
    /// How many the block has left. A count of literals comes before each, and after the last.
    matches: usize,
    is_before_count: bool,
}

struct Codes {
    counts: HuffmanCode,
    distances: HuffmanCode,
    lengths: HuffmanCode,
}

impl Layout for Method1 {
    const IS_BACKWARDS: bool = false;
    const UNIT: usize = 2;
    const FIRST: First = First::Lowest;
    const LITERALS: Option<First> = None;
}

impl Scheme for Method1 {
    fn start(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<(), Fault> {
        flags(bits)
    }

    #[inline(always)]
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault> {
        if let Some(codes) = &self.codes {
            if take(&mut self.is_before_count)
                && let count @ 1.. = number::<0>(bits, &COUNT, &codes.counts)?
            {
                return Ok(Packet::Literals(count));
            }
            if self.matches > 0 {
                self.matches -= 1;
                self.is_before_count = true;
                let distance = number::<1>(bits, &DISTANCE, &codes.distances)?;
                let length = number::<2>(bits, &LENGTH, &codes.lengths)?;
                return Ok(Packet::Match { length, distance });
            }
        }
        self.codes = Some(Rc::new(Codes {
            counts: table(bits)?,
            distances: table(bits)?,
            lengths: table(bits)?,
        }));
        self.matches = bits.number(&TABLE, 0, 16).saturating_sub(1);
        self.is_before_count = true;
        Ok(Packet::Block)
    }
}

/// Reads the length of each symbol's code.
#[inline(always)]
fn table(bits: &mut Bits<Method1, impl Watcher>) -> Result<HuffmanCode, Fault> {
    let mut lengths = [0; 31];
    let count = bits.number(&TABLE, 0, 5);
    for length in lengths.iter_mut().take(count) {
        *length = bits.number(&TABLE, 0, 4) as u8;
    }
    HuffmanCode::new(&lengths).ok_or(Fault::OVERSUBSCRIBED)
}

/// Reads a number from `BASE` up. Its symbol says how many binary digits it has.
#[inline(always)]
fn number<const BASE: usize>(
    bits: &mut Bits<Method1, impl Watcher>,
    part: &'static Part,
    code: &HuffmanCode,
) -> Result<usize, Fault> {
    let describe = |digits| {
        let (least, width) = with_digits(digits);
        numbers(BASE + least, width, "byte")
    };
    let (least, width) = with_digits(bits.huffman(part, code, describe)?);
    Ok(bits.number(part, BASE + least, width))
}

/// The least number with so many binary `digits`, and how many bits tell the others from it.
#[inline(always)]
fn with_digits(digits: u16) -> (usize, u32) {
    (1 << digits >> 1, digits.saturating_sub(1).into())
}

#[derive(Clone)]
struct Method2;

const ONE_LITERAL: u16 = 1;
const LITERALS: u16 = 9;
const LONG: u16 = 10;
static KINDS: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("0", ONE_LITERAL, 0).meaning("one literal"),
        row("110", 2, 0).meaning("a near match of 2 bytes"),
        row("1110", 3, 0).meaning("a match of 3 bytes"),
        row("1000", 4, 0).meaning("a match of 4 bytes"),
        row("1010", 5, 0).meaning("a match of 5 bytes"),
        row("1111", LONG, 0).meaning("a longer match, or the end of the block"),
        row("10010", 6, 0).meaning("a match of 6 bytes"),
        row("10011", 7, 0).meaning("a match of 7 bytes"),
        row("10110", 8, 0).meaning("a match of 8 bytes"),
        row("10111", LITERALS, 0).meaning("12 to 72 literals"),
    ],
);
/// A byte follows each, with the rest of the distance.
static DISTANCES: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("0", 0x001, 8),
        row("110", 0x101, 8),
        row("1000", 0x201, 8),
        row("1001", 0x301, 8),
        row("10101", 0x401, 8),
        row("10111", 0x501, 8),
        row("11101", 0x601, 8),
        row("11111", 0x701, 8),
        row("101000", 0x801, 8),
        row("101001", 0x901, 8),
        row("101100", 0xA01, 8),
        row("101101", 0xB01, 8),
        row("111000", 0xC01, 8),
        row("111001", 0xD01, 8),
        row("111100", 0xE01, 8),
        row("111101", 0xF01, 8),
    ],
);
static LONGS: Part = Part {
    name: "count",
    question: "How many groups of 4 literals follow?",
    noun: "group",
};

impl Layout for Method2 {
    const IS_BACKWARDS: bool = false;
    const FIRST: First = First::Highest;
    const LITERALS: Option<First> = None;
}

impl Scheme for Method2 {
    fn start(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<(), Fault> {
        flags(bits)
    }

    #[inline(always)]
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault> {
        let length = match bits.symbol(&KIND, &KINDS).base {
            ONE_LITERAL => return Ok(Packet::Literal(bits.literal())),
            LITERALS => return Ok(Packet::Literals(4 * bits.number(&LONGS, 3, 4))),
            LONG => match bits.byte(&LENGTH, 8) {
                8 if bits.flag(&HAS_MORE_BLOCKS) => return Ok(Packet::Block),
                8 => return Err(Fault::EARLY_END),
                length => length,
            },
            length => length.into(),
        };
        let base = match length {
            2 => 1,
            _ => bits.symbol(&DISTANCE, &DISTANCES).base.into(),
        };
        let distance = bits.byte(&DISTANCE, base);
        Ok(Packet::Match { length, distance })
    }

    fn finish(&mut self, bits: &mut Bits<Self, impl Watcher>) {
        _ = self.packet(bits);
    }
}
