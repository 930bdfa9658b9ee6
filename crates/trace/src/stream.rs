//! Where a stream and its output lie.
//!
//! Elsewhere in this crate, output is counted as *produced* bytes and input as *spent* bits. Both only grow, whichever
//! way the codec runs. This file turns them into offsets, and back.

use std::ops::Range;

use packlens_codec::Ending;
use packlens_codec::lzma::Properties;

/// A codec that has packets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    /// LZMA.
    Lzma(Properties),
    /// Bytekiller.
    Bytekiller {
        /// Whether the file has each long the other way round.
        is_little_endian: bool,
    },
}

/// A stream that has been unpacked to its end.
#[derive(Clone, Copy)]
pub struct Stream<'a> {
    /// Its codec.
    pub codec: Codec,
    /// Its bytes, as the decoder was given them.
    pub bytes: &'a [u8],
    /// Their offset in the file.
    pub start: u64,
    /// What it gave.
    pub output: &'a [u8],
    /// The offset of that in its space.
    pub output_start: u64,
    /// How it ended.
    pub ending: Ending,
}

impl Stream<'_> {
    /// Whether it is read and written from the end.
    pub fn is_backwards(&self) -> bool {
        matches!(self.codec, Codec::Bytekiller { .. })
    }

    /// Where these produced bytes are in `output`, or the other way round.
    pub(crate) fn turned(&self, bytes: Range<usize>) -> Range<usize> {
        let size = self.output.len();
        if self.is_backwards() { size - bytes.end..size - bytes.start } else { bytes }
    }

    pub(crate) fn offsets_of(&self, produced: Range<usize>) -> Range<u64> {
        let bytes = self.turned(produced);
        self.output_start + bytes.start as u64..self.output_start + bytes.end as u64
    }

    pub(crate) fn produced_at(&self, offsets: &Range<u64>) -> Range<usize> {
        self.turned(inside(offsets, self.output_start, self.output.len()))
    }

    /// The bytes of the file that hold these bits.
    pub(crate) fn stored_in(&self, spent: Range<f64>) -> Range<u64> {
        let size = self.bytes.len() as u64;
        let [first, end] = [spent.start, spent.end].map(|bits| self.bits_from_edge(bits) / 8.0);
        let bytes = self.in_whole_units(first as u64..end.ceil() as u64);
        let (first, end) = (bytes.start.min(size), bytes.end.min(size));
        match self.is_backwards() {
            true => self.start + size - end..self.start + size - first,
            false => self.start + first..self.start + end,
        }
    }

    /// The bits that these bytes of the file hold.
    pub(crate) fn spent_in(&self, offsets: &Range<u64>) -> Range<f64> {
        let (size, Range { start, end }) = (self.bytes.len(), inside(offsets, self.start, self.bytes.len()));
        let (start, end) = if self.is_backwards() { (size - end, size - start) } else { (start, end) };
        let bytes = self.in_whole_units(start as u64..end as u64);
        let spent = |byte: u64| match 8.0 * byte as f64 {
            bits @ ..32.0 => (bits + self.unused_bits()).min(32.0),
            bits => bits,
        };
        spent(bytes.start)..spent(bytes.end)
    }

    /// Bytekiller counts the sentinel and the zeros above it first, though they lie after the first chunk's data.
    fn bits_from_edge(&self, spent: f64) -> f64 {
        if spent < 32.0 { (spent - self.unused_bits()).max(0.0) } else { spent }
    }

    fn unused_bits(&self) -> f64 {
        let first_chunk = self.bytes.last_chunk().filter(|_| self.is_backwards());
        first_chunk.map_or(0, |&long| u32::from_be_bytes(long).leading_zeros() + 1).into()
    }

    /// The bytes of a little-endian long are out of reading order, so it is taken as a whole.
    fn in_whole_units(&self, bytes: Range<u64>) -> Range<u64> {
        let is_swapped = self.codec == Codec::Bytekiller { is_little_endian: true };
        if is_swapped && !bytes.is_empty() { bytes.start / 4 * 4..bytes.end.next_multiple_of(4) } else { bytes }
    }
}

/// The part of `offsets` that falls in the `size` bytes from `start`, counted from there.
fn inside(offsets: &Range<u64>, start: u64, size: usize) -> Range<usize> {
    let clamped = |offset: u64| offset.saturating_sub(start).min(size as u64) as usize;
    clamped(offsets.start)..clamped(offsets.end)
}
