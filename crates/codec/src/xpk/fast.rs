//! FAST. Literals are read from the start of the chunk, and words from its end: 16 flags, or a match.

use super::output::Output;
use crate::Fault;
use crate::window::Window;

pub(super) fn unpack(mut chunk: &[u8], output: &mut Output) -> Result<(), Fault> {
    while output.left() > 0 {
        // A set bit below the flags ends the last run of literals.
        let mut flags = u32::from(word(&mut chunk)?) << 16 | 1 << 15;
        loop {
            let zeros = flags.leading_zeros();
            literals(&mut chunk, output.left().min(zeros as usize), output)?;
            flags = flags << zeros << 1;
            if flags == 0 || output.left() == 0 {
                break;
            }
            let word = usize::from(word(&mut chunk)?);
            output.copy(18 - word % 16, word / 16)?;
        }
    }
    Ok(())
}

#[inline(always)]
fn word(chunk: &mut &[u8]) -> Result<u16, Fault> {
    let (rest, &word) = chunk.split_last_chunk().ok_or(Fault::Cut)?;
    *chunk = rest;
    Ok(u16::from_be_bytes(word))
}

#[inline(always)]
fn literals(chunk: &mut &[u8], count: usize, output: &mut Output) -> Result<(), Fault> {
    let wide = chunk.first_chunk::<16>().copied();
    let bytes = chunk.split_off(..count).ok_or(Fault::Cut)?;
    output.literals(count, |window, start| match wide {
        Some(wide) => window.put(start, wide),
        None => window[start..start + count].copy_from_slice(bytes),
    })
}
