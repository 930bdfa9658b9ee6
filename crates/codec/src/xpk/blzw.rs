//! BLZW: LZW whose codes widen, and whose dictionary is cleared, only when the stream says so.

use std::ops::Range;

use super::Reader;
use super::output::Output;
use crate::Fault;

const CLEAR: usize = 257;
const WIDEN: usize = 258;
const FIRST_PHRASE: usize = 259;
const FIRST_WIDTH: u32 = 9;
const MAX_WIDTH: u32 = 24;

pub(super) fn unpack(chunk: &[u8], output: &mut Output) -> Result<(), Fault> {
    let mut bits = <Reader>::of(chunk);
    let capacity = match bits.read(16) {
        widest @ 9..=20 => (1 << widest) - FIRST_PHRASE,
        _ => return Err(Fault::Invalid("the widest code does not have 9 to 20 bits")),
    };
    let _stack_size = bits.read(16);
    // Each phrase is some earlier output, and the byte that comes after that.
    let mut phrases = Vec::<Range<usize>>::new();
    let mut width = FIRST_WIDTH;
    while output.left() > 0 {
        let start = output.position();
        let code = bits.read(width);
        bits.check()?;
        match code {
            ..=0xFF => output.literal(code as u8),
            CLEAR => {
                phrases.clear();
                width = FIRST_WIDTH;
                continue;
            }
            WIDEN if width < MAX_WIDTH => {
                width += 1;
                continue;
            }
            _ => {
                let phrase = phrases.get(code.wrapping_sub(FIRST_PHRASE));
                let phrase = phrase.ok_or(Fault::Invalid("a code is not in the dictionary"))?;
                output.copy(phrase.len(), start - phrase.start)?;
            }
        }
        if phrases.len() < capacity {
            phrases.push(start..output.position() + 1);
        }
    }
    Ok(())
}
