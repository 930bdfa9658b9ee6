//! Recognising a stream that has lost its end, where decoding would begin.
//!
//! Tokens read from a wrong position soon fall into step with the right ones. In a real stream they
//! then end exactly at its first byte.

use super::bits::ahead;
use super::head::Head;

/// How much of the stream is looked at.
const SAMPLE_SIZE: usize = 4096;
/// A match is no longer, so one of this many positions starts a token unless literals lie there.
const STARTS: u64 = 24;
const MIN_MATCHES: usize = 16;

/// Whether `bytes` look like the first bytes of a Bytekiller stream.
pub fn is_start_of_stream(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(SAMPLE_SIZE) / 4 * 4];
    let end = 8 * sample.len() as u64;
    // The last long is skipped, since it would be taken to have a sentinel.
    (32..32 + STARTS).any(|mut position| {
        let mut matches = 0;
        let mut bits_in_long_runs = 0;
        while position < end {
            let head = Head::of(ahead(sample, position));
            position += u64::from(head.width);
            matches += usize::from(head.offset_width > 0);
            bits_in_long_runs += if head.width > 8 * 9 {
                u64::from(head.width)
            } else {
                0
            };
        }
        // Noise is mostly long runs of literals.
        position == end && matches >= MIN_MATCHES && bits_in_long_runs < end / 2
    })
}
