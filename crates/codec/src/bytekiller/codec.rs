//! Bytekiller as a [`Codec`].

use std::ops::Range;
use std::rc::Rc;

use super::BytekillerDecoder;
use super::replay::BytekillerReplay;
use crate::trace::Replay;
use crate::{Codec, CodecInfo, Decoder, Direction, Input, Status, Trailer};

const LONG_BITS: f64 = 32.0;

/// Bytekiller's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "Bytekiller",
    direction: Direction::Backwards,
    trailer: Trailer::None,
    // A match of 256 bytes takes 23 bits.
    max_expansion: 90,
    has_packets: true,
    approximation: None,
    arbitrary: |[low, high]| {
        Rc::new(Bytekiller {
            size: usize::from(high) * 67 + usize::from(low),
            is_little_endian: low % 4 == 0,
        })
    },
};

/// The parameters of a Bytekiller stream.
#[derive(Clone, Copy)]
pub struct Bytekiller {
    /// The size of the output. Nothing else says where the stream ends.
    pub size: usize,
    /// Whether the file stores each long with its lowest byte first.
    pub is_little_endian: bool,
}

/// `stream` with the bytes of each long reversed.
pub fn swap_longs(stream: &[u8]) -> Vec<u8> {
    stream
        .as_rchunks()
        .1
        .iter()
        .flat_map(|&long| u32::from_le_bytes(long).to_be_bytes())
        .collect()
}

impl Bytekiller {
    /// How many bits the sentinel and the zeros above it take. They count first, but lie after the
    /// first chunk's data.
    fn unused_bits(self, input: &[u8]) -> f64 {
        let read = if self.is_little_endian {
            u32::from_le_bytes
        } else {
            u32::from_be_bytes
        };
        input
            .last_chunk()
            .map_or(0, |&long| read(long).leading_zeros() + 1)
            .into()
    }

    /// The bytes of a little-endian long are out of reading order, so it is taken as a whole.
    fn in_whole_units(self, bytes: Range<u64>) -> Range<u64> {
        if self.is_little_endian && !bytes.is_empty() {
            bytes.start / 4 * 4..bytes.end.next_multiple_of(4)
        } else {
            bytes
        }
    }
}

impl Codec for Bytekiller {
    fn info(&self) -> &'static CodecInfo {
        &INFO
    }

    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(EitherEndianDecoder {
            codec: *self,
            decoder: BytekillerDecoder::new(self.size),
            swapped: None,
        })
    }

    fn declared_size(&self) -> Option<usize> {
        Some(self.size)
    }

    fn replay(&self, input: &[u8]) -> Option<Box<dyn Replay>> {
        Some(Box::new(BytekillerReplay::new(*self, input)?))
    }

    fn bytes_of(&self, input: &[u8], bits: Range<f64>) -> Range<u64> {
        let byte = |bit: f64| {
            if bit < LONG_BITS {
                (bit - self.unused_bits(input)).max(0.0) / 8.0
            } else {
                bit / 8.0
            }
        };
        self.in_whole_units(byte(bits.start) as u64..byte(bits.end).ceil() as u64)
    }

    fn bits_of(&self, input: &[u8], bytes: Range<u64>) -> Range<f64> {
        let bit = |byte: u64| match 8.0 * byte as f64 {
            bit @ ..LONG_BITS => (bit + self.unused_bits(input)).min(LONG_BITS),
            bit => bit,
        };
        let bytes = self.in_whole_units(bytes);
        bit(bytes.start)..bit(bytes.end)
    }
}

/// A decoder for a stream in either byte order.
struct EitherEndianDecoder {
    codec: Bytekiller,
    decoder: BytekillerDecoder,
    /// A little-endian stream, with big-endian longs.
    swapped: Option<Vec<u8>>,
}

impl Decoder for EitherEndianDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        if self.codec.is_little_endian && input.complete {
            let swapped = self.swapped.get_or_insert_with(|| swap_longs(input.bytes));
            return self.decoder.decode(Input::whole(swapped), output, budget);
        }
        self.decoder.decode(input, output, budget)
    }

    fn consumed(&self) -> usize {
        self.decoder.consumed()
    }

    fn unread_bits(&self) -> u64 {
        self.decoder.unread_bits()
    }
}
