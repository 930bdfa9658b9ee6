//! Crunch-Mania. Its standard mode has fixed codes, and its LZH mode Huffman codes for each block.

use std::rc::Rc;

use super::bits::{Bits, First, Layout, Watcher};
use super::codec::{BACKWARDS, arbitrary_size};
use super::codes::{PrefixCode, row};
use super::parts::*;
use super::scheme::{Packet, Scheme};
use super::steps::numbers;
use super::{Cruncher, cruncher};
use crate::delta;
use crate::huffman::{CodeWord, HuffmanCode};
use crate::{CodecInfo, Fault};

/// Crunch-Mania's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "Crunch-Mania",
    // A match of 258 bytes takes 3 bits.
    max_expansion: 688,
    arbitrary: |bytes| {
        let settings = Settings {
            is_lzh: bytes[0] % 2 == 0,
            has_delta: bytes[0] % 3 == 0,
            spare_bits: u16::from(bytes[1] % 18),
        };
        codec(settings, arbitrary_size(bytes))
    },
    ..BACKWARDS
};

/// What a file says about its stream.
#[derive(Clone, Copy)]
pub struct Settings {
    /// Whether it has Huffman codes.
    pub is_lzh: bool,
    /// Whether it holds the differences between the output's bytes.
    pub has_delta: bool,
    /// How many bits of its last word are used.
    pub spare_bits: u16,
}

/// The codec of a stream that unpacks to `size` bytes.
pub fn codec(settings: Settings, size: usize) -> Rc<dyn Cruncher> {
    let scheme = CrunchMania {
        settings,
        codes: None,
        packets: 0,
    };
    cruncher(&INFO, scheme, size)
}

#[derive(Clone)]
struct CrunchMania {
    settings: Settings,
    codes: Option<Rc<Codes>>,
    /// How many the block has left.
    packets: usize,
}

struct Codes {
    literals_and_lengths: HuffmanCode,
    distances: HuffmanCode,
}

impl Layout for CrunchMania {
    const IS_BACKWARDS: bool = true;
    const FIRST: First = First::Lowest;
    const LITERALS: Option<First> = Some(First::Lowest);
}

impl Scheme for CrunchMania {
    fn start(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<(), Fault> {
        let unused = 16_u16.checked_sub(self.settings.spare_bits);
        bits.skip(unused.ok_or(Fault::SPARE_BITS)?.into());
        Ok(())
    }

    #[inline(always)]
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault> {
        if !self.settings.is_lzh {
            return Ok(standard_packet(bits));
        }
        match &self.codes {
            Some(codes) if self.packets > 0 => {
                self.packets -= 1;
                return lzh_packet(bits, codes);
            }
            Some(_) if !bits.flag(&HAS_MORE_BLOCKS) => return Err(Fault::EARLY_END),
            _ => {}
        }
        self.codes = Some(Rc::new(Codes {
            literals_and_lengths: table(bits, 9)?,
            distances: table(bits, 4)?,
        }));
        self.packets = bits.number(&PACKETS, 1, 16);
        Ok(Packet::Block)
    }

    fn filtered(&self, output: &[u8]) -> Option<Vec<u8>> {
        self.settings.has_delta.then(|| delta::summed(output))
    }
}

const ESCAPE_ROW: u8 = 2;
const ESCAPE: usize = 23;
static LENGTHS: PrefixCode = PrefixCode::new(
    First::Lowest,
    &[
        row("0", 2, 1),
        row("10", 4, 2),
        row("110", 8, 4).meaning("8 to 22 bytes, or 23 for a run of literals"),
        row("111", 23, 8),
    ],
);
static COUNTS: PrefixCode = PrefixCode::new(First::Lowest, &[row("0", 15, 14), row("1", 15, 5)]);
static DISTANCES: PrefixCode = PrefixCode::new(
    First::Lowest,
    &[row("0", 32, 9), row("10", 0, 5), row("11", 544, 14)],
);

#[inline(always)]
fn standard_packet(bits: &mut Bits<CrunchMania, impl Watcher>) -> Packet {
    if bits.flag(&IS_LITERAL) {
        return Packet::Literal(bits.literal());
    }
    let symbol = bits.symbol(&LENGTH, &LENGTHS);
    match bits.extra(&LENGTH, symbol) {
        ESCAPE if symbol.row == ESCAPE_ROW => Packet::Literals(bits.coded(&COUNT, &COUNTS)),
        length => Packet::Match {
            length,
            distance: bits.coded(&DISTANCE, &DISTANCES),
        },
    }
}

/// The symbols from here on are literals, and those below are lengths less 3.
const FIRST_LITERAL: u16 = 0x100;

#[inline(always)]
fn lzh_packet(bits: &mut Bits<CrunchMania, impl Watcher>, codes: &Codes) -> Result<Packet, Fault> {
    let describe = |symbol| match symbol {
        FIRST_LITERAL.. => format!("the byte 0x{:02X}", symbol as u8),
        _ => format!("a match of {} bytes", symbol + 3),
    };
    let symbol = bits.huffman(&KIND, &codes.literals_and_lengths, describe)?;
    if symbol >= FIRST_LITERAL {
        return Ok(Packet::Literal(symbol as u8));
    }
    let describe = |symbol| {
        let (base, width) = distances(symbol);
        numbers(base, width, "byte")
    };
    let (base, width) = distances(bits.huffman(&DISTANCE, &codes.distances, describe)?);
    Ok(Packet::Match {
        length: usize::from(symbol) + 3,
        distance: bits.number(&DISTANCE, base, width),
    })
}

/// The least distance of a symbol, and how many bits follow it.
#[inline(always)]
fn distances(symbol: u16) -> (usize, u32) {
    (1 << symbol | 1, symbol.max(1).into())
}

/// Reads how many codes each length has, and then their symbols of `width` bits.
#[inline(always)]
fn table(bits: &mut Bits<CrunchMania, impl Watcher>, width: u32) -> Result<HuffmanCode, Fault> {
    let mut words = Vec::new();
    for length in 1..=bits.number(&TABLE, 0, 4) as u8 {
        let count = bits.number(&TABLE, 0, width.min(length.into()));
        let word = CodeWord {
            length,
            ..CodeWord::default()
        };
        words.resize(words.len() + count, word);
    }
    for word in &mut words {
        word.symbol = bits.number(&TABLE, 0, width) as u16;
    }
    HuffmanCode::in_order(words).ok_or(Fault::OVERSUBSCRIBED)
}
