//! Where a stream and its output lie.
//!
//! A trace counts output in produced bytes and input in bit positions. Both only grow, whichever
//! way the codec runs.
//! This file converts them to offsets, and back.

use std::ops::Range;

use crate::chunks::Chunk;
use crate::{Codec, Direction, Ending, Extents};

/// A stream that has been decoded to its end.
#[derive(Clone, Copy)]
pub struct DecodedStream<'a> {
    /// Its codec.
    pub codec: &'a dyn Codec,
    /// The compressed bytes.
    pub input: &'a [u8],
    /// Where they lie in their space.
    pub extents: &'a Extents,
    /// The position in those extents at which they start.
    pub input_start: usize,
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
        self.codec.info().direction != Direction::Forwards
    }

    /// The offset of the byte at this index of the input.
    pub(crate) fn input_offset(&self, index: usize) -> u64 {
        self.extents.offset_of(self.input_start + index) as u64
    }

    /// Converts between the codec's order and the stored order of `size` bytes. `side` picks a
    /// chunk's input or its output. A range over several chunks grows to whole ones.
    fn mirrored(
        &self,
        bytes: Range<usize>,
        size: usize,
        side: fn(&Chunk) -> &Range<usize>,
    ) -> Range<usize> {
        if !self.is_backwards() {
            return bytes;
        }
        let chunks = self.codec.chunks();
        let around = |byte: usize| {
            let index = chunks.partition_point(|chunk| side(chunk).end <= byte);
            let chunk = chunks.get(index).or(chunks.last());
            let Range { start, end } = chunk.map_or(0..size, |chunk| side(chunk).clone());
            start.min(size)..end.min(size)
        };
        let first = around(bytes.start);
        if bytes.end <= first.end {
            first.start + (first.end - bytes.end)..first.start + (first.end - bytes.start)
        } else {
            first.start..around(bytes.end - 1).end
        }
    }

    fn mirrored_output(&self, bytes: Range<usize>) -> Range<usize> {
        self.mirrored(bytes, self.output.len(), |chunk| &chunk.output)
    }

    fn mirrored_input(&self, bytes: Range<usize>) -> Range<usize> {
        self.mirrored(bytes, self.input.len(), |chunk| &chunk.input)
    }

    /// These produced bytes, in stored order.
    pub(crate) fn output_of(&self, produced: Range<usize>) -> &[u8] {
        &self.output[self.mirrored_output(produced)]
    }

    /// The offsets of these produced bytes.
    pub(crate) fn offsets_of(&self, produced: Range<usize>) -> Range<u64> {
        shifted(self.mirrored_output(produced), self.output_start)
    }

    /// The inverse of [`Self::offsets_of`].
    pub(crate) fn produced_at(&self, offsets: &Range<u64>) -> Range<usize> {
        self.mirrored_output(inside(offsets, self.output_start, self.output.len()))
    }

    /// The offsets of the bytes that store these bit positions.
    pub(crate) fn stored_in(&self, bits: Range<f64>) -> Range<u64> {
        let bytes = inside(&self.codec.bytes_of(self.input, bits), 0, self.input.len());
        shifted(self.extents.offsets_of(self.mirrored_input(bytes)), 0)
    }

    /// The inverse of [`Self::stored_in`].
    pub(crate) fn bits_in(&self, offsets: &Range<u64>) -> Range<f64> {
        let positions = self.extents.positions_in(inside(offsets, 0, usize::MAX));
        let bytes = inside(&shifted(positions, 0), 0, self.input.len());
        self.codec
            .bits_of(self.input, shifted(self.mirrored_input(bytes), 0))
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
