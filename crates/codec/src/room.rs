//! Output memory: reserved once, and touched only a slice at a time.

use crate::Fault;

/// Bytes past the end of a slice that a decoder may write to: the longest match and one wide copy.
pub(crate) const SLACK: usize = 320;

/// Makes room for `size` more bytes of output without touching it, so that it costs nothing until it is used.
///
/// A refusal is harmless: `size` is a file's claim, and the buffer still grows with what is really decoded.
pub fn reserve(output: &mut Vec<u8>, size: usize) {
    _ = output.try_reserve_exact(size.saturating_add(SLACK + 1));
}

/// Extends `output` by at most `wanted` bytes plus [`SLACK`], and returns the part of `wanted` that was granted.
///
/// Reserved room is used up first, since growing means holding two copies for a moment.
pub(crate) fn extend(output: &mut Vec<u8>, wanted: usize) -> Result<usize, Fault> {
    if output.capacity() - output.len() <= SLACK {
        output.try_reserve(wanted.min(crate::SLICE) + SLACK + 1).map_err(|_| Fault::OutOfMemory)?;
    }
    let granted = wanted.clamp(1, output.capacity() - output.len() - SLACK);
    output.resize(output.len() + granted + SLACK, 0);
    Ok(granted)
}
