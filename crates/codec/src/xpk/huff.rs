//! HUFF. A chunk spells out the code of each byte, and then has one code for each byte of output.

use super::Reader;
use super::output::Output;
use super::tree::{Tree, Word};
use crate::Fault;

/// Version 0, and what stands in place of a password's checksum.
const HEADER: [u8; 6] = [0, 0, 0xAB, 0xAD, 0xCA, 0xFE];
const NO_CODE: usize = 0xFF;

pub(super) fn unpack(chunk: &[u8], output: &mut Output) -> Result<(), Fault> {
    let chunk = chunk.strip_prefix(&HEADER);
    let mut bits = <Reader>::of(chunk.ok_or(Fault::Unsupported(
        "it has a password, or an unknown version",
    ))?);
    let mut words = Vec::new();
    for byte in 0..=u8::MAX {
        let length = match bits.read(8) {
            NO_CODE => continue,
            less_one @ ..32 => less_one as u32 + 1,
            _ => return Err(Fault::Invalid("a code has more than 32 bits")),
        };
        let code = (bits.read(length) as u32) << (32 - length);
        bits.read(length.wrapping_neg() % 8);
        let length = length as u8;
        words.push(Word { code, length, byte });
    }
    let tree = Tree::new(words);
    while output.left() > 0 {
        let byte = tree.read(&mut bits)?;
        bits.check()?;
        output.literal(byte);
    }
    Ok(())
}
