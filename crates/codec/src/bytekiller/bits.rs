//! The backwards bitstream.
//!
//! A position counts bits from the end of the stream. The sentinel and the zeros above it count as
//! if they came first.

/// How many bits [`ahead`] gives at least.
pub(super) const AHEAD: u32 = 57;

/// The XOR of all longs of a stream, sentinel included.
pub fn checksum(stream: &[u8]) -> u32 {
    stream
        .as_rchunks()
        .1
        .iter()
        .fold(0, |sum, &long| sum ^ u32::from_be_bytes(long))
}

/// The position of the first token. `None` if the first chunk is 0, and so has no sentinel.
pub(super) fn first_position(first_chunk: u32) -> Option<u64> {
    (first_chunk != 0).then(|| u64::from(first_chunk.leading_zeros()) + 1)
}

/// The bits from `position` on, the first of them lowest. Past the start of the stream come zeros.
#[inline(always)]
pub(super) fn ahead(stream: &[u8], position: u64) -> u64 {
    let unread = stream.get(..stream.len().wrapping_sub((position / 8) as usize));
    match unread.and_then(<[u8]>::last_chunk) {
        Some(&bytes) if position >= 32 => u64::from_be_bytes(bytes) >> (position % 8),
        _ => ahead_near_an_end(stream, position),
    }
}

#[cold]
fn ahead_near_an_end(stream: &[u8], position: u64) -> u64 {
    let long = |number: u64| match stream.as_rchunks().1.iter().nth_back(number as usize) {
        Some(&first) if number == 0 => {
            u32::from_be_bytes(first).unbounded_shl(u32::from_be_bytes(first).leading_zeros() + 1)
        }
        long => long.map_or(0, |&long| u32::from_be_bytes(long)),
    };
    let bits: u128 = (0..3)
        .map(|next| u128::from(long(position / 32 + next)) << (32 * next))
        .sum();
    (bits >> (position % 32)) as u64
}
