//! The backwards bitstream.

/// The XOR of all longs of a stream, sentinel included.
pub fn checksum(stream: &[u8]) -> u32 {
    stream.as_rchunks().1.iter().fold(0, |sum, &long| sum ^ u32::from_be_bytes(long))
}

/// Holds the coming bits mirrored, first one topmost, so that a field is one shift.
#[derive(Clone, Copy, Default)]
pub(super) struct BitReader {
    buffer: u64,
    buffered: u32,
    /// How many longs have been taken from the end. Past the start of the stream this keeps counting, on zeros.
    longs: usize,
}

impl BitReader {
    /// `None` if the first chunk is 0, and so has no sentinel.
    pub fn start(first_chunk: u32) -> Option<Self> {
        let buffered = first_chunk.checked_ilog2()?;
        Some(Self { buffer: u64::from((first_chunk ^ 1 << buffered).reverse_bits()) << 32, buffered, longs: 1 })
    }

    /// The next 32 bits or more, at the top.
    #[inline(always)]
    pub fn peek(&mut self, stream: &[[u8; 4]]) -> u64 {
        if self.buffered < 32 {
            self.longs += 1;
            let long = stream.get(stream.len().wrapping_sub(self.longs)).map_or(0, |&long| u32::from_be_bytes(long));
            self.buffer |= u64::from(long.reverse_bits()) << (32 - self.buffered);
            self.buffered += 32;
        }
        self.buffer
    }

    /// Passes at most 32 bits that have been peeked at.
    #[inline(always)]
    pub fn skip(&mut self, bits: u32) {
        self.buffer <<= bits;
        self.buffered -= bits;
    }

    /// How many bits from the end of the stream are behind the reader, the sentinel and the zeros above it included.
    #[inline(always)]
    pub fn position(&self) -> u64 {
        self.longs as u64 * 32 - u64::from(self.buffered)
    }
}
