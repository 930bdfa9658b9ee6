//! Output memory: reserved once, and touched only a slice at a time.

use crate::Fault;

/// Bytes past the end of a slice that a decoder may write to: the longest match and one wide copy.
pub(crate) const SLACK: usize = 320;

/// What a large output leaves of the memory at hand, so that there is some to look at it with.
const CUSHION: usize = 24 << 20;
const LARGE: usize = 1 << 20;

/// Makes room for `size` more bytes of output, or for as many as memory allows. Room costs nothing
/// until it is used.
///
/// A refusal is harmless: `size` is a file's claim, and the buffer still grows with what is really
/// decoded.
pub fn reserve(output: &mut Vec<u8>, mut size: usize) {
    let mut cushion = Vec::<u8>::new();
    if size > LARGE && cushion.try_reserve_exact(CUSHION).is_err() {
        let Some(rest @ 1..) = LARGE.checked_sub(output.len()) else {
            return;
        };
        size = rest;
    }
    while output
        .try_reserve_exact(size.saturating_add(SLACK + 1))
        .is_err()
        && size > LARGE
    {
        size -= size / 16;
    }
    std::hint::black_box(cushion);
}

/// Extends `output` by at most `wanted` bytes plus [`SLACK`], and returns the part of `wanted` that
/// was granted.
///
/// Reserved room is used up first, since growing means holding two copies for a moment.
pub(crate) fn extend(output: &mut Vec<u8>, wanted: usize) -> Result<usize, Fault> {
    let room = |output: &Vec<u8>| (output.capacity() - output.len()).saturating_sub(SLACK);
    if room(output) == 0 {
        reserve(output, output.len().max(wanted.min(crate::SLICE)));
    }
    if room(output) == 0 {
        return Err(Fault::OutOfMemory);
    }
    let granted = wanted.clamp(1, room(output));
    output.resize(output.len() + granted + SLACK, 0);
    Ok(granted)
}
