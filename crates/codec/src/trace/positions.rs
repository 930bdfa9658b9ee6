//! Where a stream and its output lie.
//!
//! A trace counts output in produced bytes and input in bit positions. Both only grow, whichever
//! way the codec runs.
//! This file converts them to offsets, and back.

use std::ops::Range;

use crate::{Codec, Direction, Ending};

/// A stream that has been decoded to its end.
#[derive(Clone, Copy)]
pub struct DecodedStream<'a> {
    /// Its codec.
    pub codec: &'a dyn Codec,
    /// The compressed bytes.
    pub input: &'a [u8],
    /// The offset of the compressed bytes in their space.
    pub input_start: u64,
    /// The decompressed bytes.
    pub output: &'a [u8],
    /// The offset of the decompressed bytes in their space.
    pub output_start: u64,
    /// How it ended.
    pub ending: Ending,
}

impl DecodedStream<'_> {
    /// Whether it is read and written from the end.
    pub fn is_backwards(&self) -> bool {
        self.codec.info().direction == Direction::Backwards
    }

    /// Converts between the codec's order and the stored order of `size` bytes.
    fn mirrored(&self, bytes: Range<usize>, size: usize) -> Range<usize> {
        if self.is_backwards() {
            size - bytes.end..size - bytes.start
        } else {
            bytes
        }
    }

    /// These produced bytes, in stored order.
    pub(crate) fn output_of(&self, produced: Range<usize>) -> &[u8] {
        &self.output[self.mirrored(produced, self.output.len())]
    }

    /// The offsets of these produced bytes.
    pub(crate) fn offsets_of(&self, produced: Range<usize>) -> Range<u64> {
        shifted(
            self.mirrored(produced, self.output.len()),
            self.output_start,
        )
    }

    /// The inverse of [`Self::offsets_of`].
    pub(crate) fn produced_at(&self, offsets: &Range<u64>) -> Range<usize> {
        self.mirrored(
            inside(offsets, self.output_start, self.output.len()),
            self.output.len(),
        )
    }

    /// The offsets of the bytes that store these bit positions.
    pub(crate) fn stored_in(&self, bits: Range<f64>) -> Range<u64> {
        let bytes = inside(&self.codec.bytes_of(self.input, bits), 0, self.input.len());
        shifted(self.mirrored(bytes, self.input.len()), self.input_start)
    }

    /// The inverse of [`Self::stored_in`].
    pub(crate) fn bits_in(&self, offsets: &Range<u64>) -> Range<f64> {
        let bytes = self.mirrored(
            inside(offsets, self.input_start, self.input.len()),
            self.input.len(),
        );
        self.codec.bits_of(self.input, shifted(bytes, 0))
    }
}

/// The part of `offsets` that falls in the `size` bytes from `start`, counted from there.
fn inside(offsets: &Range<u64>, start: u64, size: usize) -> Range<usize> {
    let clamped = |offset: u64| offset.saturating_sub(start).min(size as u64) as usize;
    clamped(offsets.start)..clamped(offsets.end)
}

fn shifted(bytes: Range<usize>, start: u64) -> Range<u64> {
    start + bytes.start as u64..start + bytes.end as u64
}
