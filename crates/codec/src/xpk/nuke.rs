//! NUKE. Literals are read from the end of the chunk. Numbers of 1, 2, 4 and any number of bits
//! each have a register of their own, and all four are refilled from the chunk's start.

use super::output::Output;
use crate::Fault;
use crate::window::Window;

/// The widths of the distances for matches of 2 bytes, of 3, and of more.
const WIDTHS: [u8; 16] = [4, 6, 8, 9, 4, 7, 9, 11, 13, 14, 5, 7, 9, 11, 13, 14];
const FIRST_OF_3: usize = 4;
const FIRST_OF_MORE: usize = 10;
/// Within each of those groups, a range starts where the one before it ends.
const BASES: [u16; 16] = {
    let mut bases = [0; 16];
    let mut range = 1;
    while range < bases.len() {
        if range != FIRST_OF_3 && range != FIRST_OF_MORE {
            bases[range] = bases[range - 1] + (1 << WIDTHS[range - 1]);
        }
        range += 1;
    }
    bases
};

/// Bits that are used from the highest, and refilled with a word.
#[derive(Default)]
struct Register {
    bits: u32,
    count: u32,
}

impl Register {
    #[inline(always)]
    fn read(&mut self, width: u32, chunk: &mut &[u8]) -> Result<usize, Fault> {
        if self.count < width {
            self.bits = self.bits << 16 | u32::from(u16::from_be_bytes(next(chunk)?));
            self.count += 16;
        }
        self.count -= width;
        Ok((self.bits >> self.count) as usize % (1 << width))
    }
}

/// Nibbles that are used from the lowest, and refilled with a long. A set bit marks their end.
struct Nibbles(u64);

impl Nibbles {
    #[inline(always)]
    fn read(&mut self, chunk: &mut &[u8]) -> Result<usize, Fault> {
        if self.0 == 1 {
            self.0 = 1 << 32 | u64::from(u32::from_be_bytes(next(chunk)?));
        }
        let nibble = self.0 as usize % 16;
        self.0 >>= 4;
        Ok(nibble)
    }
}

#[inline(always)]
fn next<const N: usize>(chunk: &mut &[u8]) -> Result<[u8; N], Fault> {
    let (&bytes, rest) = chunk.split_first_chunk().ok_or(Fault::Cut)?;
    *chunk = rest;
    Ok(bytes)
}

/// Adds numbers up to the first that is not 0. A 0 counts as `most`, and the others count down.
#[inline(always)]
fn sum(most: usize, mut read: impl FnMut() -> Result<usize, Fault>) -> Result<usize, Fault> {
    let mut sum = 0;
    loop {
        match read()? {
            0 => sum += most,
            last => return Ok(sum + most + 1 - last),
        }
    }
}

pub(super) fn unpack(mut chunk: &[u8], output: &mut Output) -> Result<(), Fault> {
    let chunk = &mut chunk;
    let [mut flags, mut pairs, mut distances] = <[Register; 3]>::default();
    let mut nibbles = Nibbles(1);
    while output.left() > 0 {
        if flags.read(1, chunk)? == 0 {
            let count = match flags.read(1, chunk)? {
                1 => 1,
                _ => 1 + sum(3, || pairs.read(2, chunk))?,
            };
            literals(chunk, count, output)?;
            if output.left() == 0 {
                break;
            }
        }
        let range = nibbles.read(chunk)?;
        let distance = usize::from(BASES[range]) + distances.read(WIDTHS[range].into(), chunk)?;
        let length = match range {
            ..FIRST_OF_MORE => 2 + usize::from(range >= FIRST_OF_3),
            _ => match pairs.read(2, chunk)? {
                0 => 6 + sum(15, || nibbles.read(chunk))?,
                pair => 7 - pair,
            },
        };
        output.copy(length, distance)?;
    }
    Ok(())
}

#[inline(always)]
fn literals(chunk: &mut &[u8], count: usize, output: &mut Output) -> Result<(), Fault> {
    let wide = chunk.last_chunk().copied().filter(|_| count <= 8);
    let start = chunk.len().checked_sub(count).ok_or(Fault::Cut)?;
    let bytes = chunk.split_off(start..).ok_or(Fault::Cut)?;
    output.literals(count, |window, start| match wide {
        Some(wide) => window.put(start, u64::from_be_bytes(wide).to_le_bytes()),
        None => {
            window[start..start + count].copy_from_slice(bytes);
            window[start..start + count].reverse();
        }
    })
}
