//! Finding rare offsets fast: whole blocks are tested without a branch, which the compiler turns into SIMD.

use std::ops::Range;

const BLOCK: usize = 64;

/// Each of `offsets` where `test` holds for the bytes at these two `distances` from it.
#[inline(always)]
pub(crate) fn sieve(
    bytes: &[u8],
    offsets: Range<usize>,
    distances: [usize; 2],
    test: impl Fn(u8, u8) -> bool + Copy,
) -> impl Iterator<Item = usize> {
    let end = offsets.end.min(bytes.len().saturating_sub(distances[0].max(distances[1])));
    let [near, far] = distances.map(|distance| bytes.get(offsets.start + distance..end + distance).unwrap_or_default());
    let blocks = near.chunks(BLOCK).zip(far.chunks(BLOCK)).zip((offsets.start..).step_by(BLOCK));
    let may_hold = move |near: &[u8], far: &[u8]| match (near.first_chunk::<BLOCK>(), far.first_chunk::<BLOCK>()) {
        (Some(near), Some(far)) => near.iter().zip(far).fold(false, |any, (&near, &far)| any | test(near, far)),
        _ => true,
    };
    blocks.filter(move |((near, far), _)| may_hold(near, far)).flat_map(move |((near, far), start)| {
        (start..).zip(near.iter().zip(far)).filter(move |&(_, (&near, &far))| test(near, far)).map(|(offset, _)| offset)
    })
}
