//! RLEN and CBR0: runs of literals and runs of one byte, each after a signed count.

use super::output::Output;
use crate::Fault;

pub(super) fn rlen(chunk: &[u8], output: &mut Output) -> Result<(), Fault> {
    unpack(chunk, output, 0)
}

pub(super) fn cbr0(chunk: &[u8], output: &mut Output) -> Result<(), Fault> {
    unpack(chunk, output, 1)
}

fn unpack(mut chunk: &[u8], output: &mut Output, least_count: usize) -> Result<(), Fault> {
    while output.left() > 0 {
        let stored = chunk.split_off_first().ok_or(Fault::Cut)?.cast_signed();
        let count = least_count + usize::from(stored.unsigned_abs());
        if stored < 0 {
            let byte = *chunk.split_off_first().ok_or(Fault::Cut)?;
            output.literals(count, |window, start| {
                window[start..start + count].fill(byte);
            })?;
        } else {
            let bytes = chunk.split_off(..count).ok_or(Fault::Cut)?;
            output.literals(count, |window, start| {
                window[start..start + count].copy_from_slice(bytes);
            })?;
        }
    }
    Ok(())
}
