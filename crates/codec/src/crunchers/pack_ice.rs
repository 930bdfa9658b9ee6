//! Pack-Ice, and the old versions of RNC, which spell their packets the same way.
//!
//! A count of literals, which may be 0, comes before each match.

use std::mem::take;
use std::rc::Rc;

use super::bits::{Bits, First, Layout, Watcher};
use super::codec::{BACKWARDS, INTERLEAVED, arbitrary_size};
use super::codes::{PrefixCode, row};
use super::parts::*;
use super::scheme::{Packet, Scheme};
use super::{Cruncher, cruncher};
use crate::{CodecInfo, Fault};

/// Pack-Ice's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "Pack-Ice",
    // Old RNC 2 can spell a match of 128 KiB in 26 bits.
    max_expansion: 40_400,
    approximation: Some(INTERLEAVED),
    arbitrary: |bytes| {
        use Version::*;
        let versions = [Ice1, Ice2Longs, Ice2Bytes, OldRnc1, OldRnc2];
        codec(versions[usize::from(bytes[0] % 5)], arbitrary_size(bytes))
    },
    ..BACKWARDS
};

/// The packers that share these packets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    /// Pack-Ice 1.1 to 1.14.
    Ice1,
    /// Pack-Ice 2.0 to 2.11, which fetch their bits in longs.
    Ice2Longs,
    /// Pack-Ice from 2.20, which fetches them in bytes.
    Ice2Bytes,
    /// RNC's old method 1.
    OldRnc1,
    /// RNC's old method 2, whose first byte sets the widths of long lengths and far distances.
    OldRnc2,
}

/// The codec of a stream that unpacks to `size` bytes.
pub fn codec(version: Version, size: usize) -> Rc<dyn Cruncher> {
    match version {
        Version::Ice1 | Version::Ice2Longs => cruncher(&INFO, PackIce::<4>::new(version), size),
        _ => cruncher(&INFO, PackIce::<1>::new(version), size),
    }
}

#[derive(Clone)]
struct PackIce<const UNIT: usize> {
    version: Version,
    count_widths: &'static [u8],
    long_length_width: u32,
    far_distance_width: u32,
    is_after_literals: bool,
    /// How many of the output's last bytes are a picture with its bits regrouped.
    picture_size: Option<usize>,
}

const LONG: u8 = 4;
static LENGTHS: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("0", 2, 0),
        row("10", 3, 0),
        row("110", 4, 1),
        row("1110", 6, 2),
        row("1111", 10, 0).meaning("10 bytes or more"),
    ],
);
const FAR: u8 = 2;
/// A distance is stored as the gap between the source and the copy.
static GAPS: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("0", 32, 8),
        row("10", 0, 5),
        row("11", 288, 0).meaning("288 bytes or more"),
    ],
);
static GAPS_OF_TWO_BYTES: PrefixCode =
    PrefixCode::new(First::Highest, &[row("0", 0, 6), row("1", 64, 9)]);
static GAP: Part = Part {
    name: "gap",
    question: "How far is the end of the source from the start of the copy?",
    noun: "byte",
};

/// An Atari ST's screen.
const SCREEN_SIZE: usize = 32_000;

impl<const UNIT: usize> PackIce<UNIT> {
    fn new(version: Version) -> Self {
        Self {
            version,
            count_widths: match version {
                Version::Ice1 | Version::OldRnc1 => &[1, 2, 2, 3, 10],
                Version::Ice2Longs | Version::Ice2Bytes => &[1, 2, 2, 3, 8, 15],
                Version::OldRnc2 => &[1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16],
            },
            long_length_width: 10,
            far_distance_width: 12,
            is_after_literals: false,
            picture_size: None,
        }
    }
}

impl<const UNIT: usize> Layout for PackIce<UNIT> {
    const IS_BACKWARDS: bool = true;
    const UNIT: usize = UNIT;
    const FIRST: First = First::Highest;
    const LITERALS: Option<First> = None;
}

impl<const UNIT: usize> Scheme for PackIce<UNIT> {
    fn start(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<(), Fault> {
        if self.version == Version::OldRnc2 {
            let widths = bits.byte(&TABLE, 1) as u32;
            self.long_length_width = widths / 16 + 1;
            self.far_distance_width = widths % 16;
        }
        bits.begin_at_sentinel();
        Ok(())
    }

    #[inline(always)]
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault> {
        if !take(&mut self.is_after_literals) && bits.flag(&IS_LITERAL) {
            self.is_after_literals = true;
            return Ok(Packet::Literals(bits.cascade(&COUNT, 1, self.count_widths)));
        }
        let symbol = bits.symbol(&LENGTH, &LENGTHS);
        let width = match symbol.row {
            LONG => self.long_length_width,
            _ => symbol.extra_bits.into(),
        };
        let length = bits.number(&LENGTH, symbol.base.into(), width);

        let symbol = bits.symbol(
            &GAP,
            if length == 2 {
                &GAPS_OF_TWO_BYTES
            } else {
                &GAPS
            },
        );
        let width = match symbol.row {
            FAR => self.far_distance_width,
            _ => symbol.extra_bits.into(),
        };
        let distance = match bits.number(&GAP, symbol.base.into(), width) {
            gap if UNIT == 4 => gap + length,
            // The later versions spend the gap 0 on runs of one byte.
            0 => 1,
            gap => gap + length - 1,
        };
        Ok(Packet::Match { length, distance })
    }

    fn finish(&mut self, bits: &mut Bits<Self, impl Watcher>) {
        if !self.is_after_literals {
            bits.flag(&IS_LITERAL);
        }
        let has_picture_mode = matches!(self.version, Version::Ice2Longs | Version::Ice2Bytes);
        if has_picture_mode && bits.left() > 0 && bits.number(&TABLE, 0, 1) == 1 {
            let has_size = bits.left() > 16 && bits.number(&TABLE, 0, 1) == 1;
            self.picture_size = Some(if has_size {
                8 * bits.number(&TABLE, 1, 16)
            } else {
                SCREEN_SIZE
            });
        }
    }

    fn filtered(&self, output: &[u8]) -> Option<Vec<u8>> {
        let start = output.len().checked_sub(self.picture_size?)?;
        let mut output = output.to_vec();
        for pixels in output[start..].as_chunks_mut().0 {
            *pixels = to_bitplanes(*pixels);
        }
        Some(output)
    }
}

/// 16 pixels of 4 bits as a word of each plane. The pixels are stored with their last word first.
fn to_bitplanes(stored: [u8; 8]) -> [u8; 8] {
    let words = stored.as_chunks().0.iter().rev();
    let pixels = words.fold(0, |pixels, &word| {
        pixels << 16 | u64::from(u16::from_be_bytes(word))
    });
    let mut planes = 0_u64;
    for bit in 0..64 {
        let (pixel, plane) = (bit / 4, bit % 4);
        planes |= (pixels >> bit & 1) << (16 * plane + pixel);
    }
    planes.to_be_bytes()
}
