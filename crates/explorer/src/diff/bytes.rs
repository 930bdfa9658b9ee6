//! Comparing bytes without structure, with insertions and removals.
//!
//! A general diff takes time for each pair of a byte and a difference. This one looks for the
//! nearest place where the two agree again, in a window that grows with the difference.

use std::ops::Range;

use packlens_base::limits::MAX_MATCHED_BYTES;

/// How many bytes must agree to end a difference. In a wide window, few agree by chance.
const NEAR_MATCH: usize = 8;
const FAR_MATCH: usize = 32;
const FIRST_WINDOW: usize = 64;
const NEAR_WINDOW: usize = 1024;
/// How many places of a window are remembered.
const MAX_SAMPLES: usize = 1 << 15;
const CHUNK: usize = 256;

/// The bytes of A and of B that differ in one place. One of the two may be empty.
pub(super) type Hunk = [Range<usize>; 2];

/// A comparison of two runs of bytes that is under way.
pub(super) struct ByteDiff {
    rest: [Range<usize>; 2],
}

pub(super) fn common_start(a: &[u8], b: &[u8]) -> usize {
    let chunks = a
        .as_chunks::<CHUNK>()
        .0
        .iter()
        .zip(b.as_chunks::<CHUNK>().0);
    let whole = CHUNK * chunks.take_while(|(a, b)| a == b).count();
    let rest = a[whole..].iter().zip(&b[whole..]);
    whole + rest.take_while(|(a, b)| a == b).count()
}

fn common_end(a: &[u8], b: &[u8]) -> usize {
    let chunks = a.rchunks_exact(CHUNK).zip(b.rchunks_exact(CHUNK));
    let whole = CHUNK * chunks.take_while(|(a, b)| a == b).count();
    let rest = a[..a.len() - whole]
        .iter()
        .rev()
        .zip(b[..b.len() - whole].iter().rev());
    whole + rest.take_while(|(a, b)| a == b).count()
}

impl ByteDiff {
    /// A comparison of these `ranges` of two spaces.
    pub fn new(spaces: [&[u8]; 2], ranges: [Range<usize>; 2]) -> Self {
        let [a, b] = [0, 1].map(|side| &spaces[side][ranges[side].clone()]);
        let start = common_start(a, b);
        let end = common_end(&a[start..], &b[start..]);
        Self {
            rest: ranges.map(|range| range.start + start..range.end - end),
        }
    }

    /// All from the next difference to the last.
    pub fn rest(&self) -> Hunk {
        self.rest.clone()
    }

    /// The next place that differs. One that is longer than the limit comes in parts.
    pub fn next(&mut self, spaces: [&[u8]; 2]) -> Option<Hunk> {
        let [a, b] = [0, 1].map(|side| &spaces[side][self.rest[side].clone()]);
        let same = common_start(a, b);
        let [a, b] = [&a[same..], &b[same..]];
        if a.is_empty() && b.is_empty() {
            return None;
        }
        let lengths = differing_lengths(a, b);
        Some([0, 1].map(|side| {
            let start = self.rest[side].start + same;
            self.rest[side].start = start + lengths[side];
            start..start + lengths[side]
        }))
    }
}

/// How many bytes of each lie before the place where they agree again. Their first bytes differ.
fn differing_lengths(a: &[u8], b: &[u8]) -> [usize; 2] {
    if a.len().min(b.len()) < NEAR_MATCH {
        return [a.len(), b.len()];
    }
    let mut window = FIRST_WINDOW;
    loop {
        let [near_a, near_b] = [a, b].map(|bytes| &bytes[..bytes.len().min(window)]);
        let length = if window <= NEAR_WINDOW {
            NEAR_MATCH
        } else {
            FAR_MATCH
        };
        let is_all = window >= a.len().max(b.len());
        if let Some([in_a, in_b]) = nearest_match(near_a, near_b, length) {
            let before = common_end(&a[..in_a], &b[..in_b]);
            return [in_a - before, in_b - before];
        }
        if is_all || window >= MAX_MATCHED_BYTES {
            return [near_a.len(), near_b.len()];
        }
        window *= 4;
    }
}

/// The offsets of `length` equal bytes in each, of which the larger is as small as can be found.
fn nearest_match(a: &[u8], b: &[u8], length: usize) -> Option<[usize; 2]> {
    let last_a = a.len().checked_sub(length)?;
    let last_b = b.len().checked_sub(length)?;
    let stride = a.len().div_ceil(MAX_SAMPLES).next_power_of_two();
    let word = |bytes: &[u8], at: usize| {
        bytes[at..]
            .first_chunk()
            .map_or(0, |word| u64::from_le_bytes(*word))
    };
    let slots = (4 * (last_a / stride + 1)).next_power_of_two();
    let slot = |bytes: &[u8], at: usize| {
        let ends = word(bytes, at) ^ word(bytes, at + length - 8).rotate_left(13);
        (ends.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - slots.ilog2())) as usize
    };
    let agree = |in_a: usize, in_b: usize| {
        word(a, in_a) == word(b, in_b) && a[in_a..in_a + length] == b[in_b..in_b + length]
    };
    let mut first_places = vec![u32::MAX; slots];
    for sample in (0..=last_a / stride).rev() {
        first_places[slot(a, sample * stride)] = (sample * stride) as u32;
    }

    let mut best = None;
    let mut best_distance = usize::MAX;
    for in_b in 0..=last_b {
        if in_b > best_distance {
            break;
        }
        // In a run of equal bytes any shift matches, and an overwritten byte is the likelier cause.
        if in_b <= last_a && agree(in_b, in_b) {
            return Some([in_b, in_b]);
        }
        let in_a = first_places[slot(b, in_b)] as usize;
        if in_a <= last_a && in_a.max(in_b) < best_distance && agree(in_a, in_b) {
            best = Some([in_a, in_b]);
            best_distance = in_a.max(in_b);
        }
    }
    best
}
