//! Lookahead, for a parser that has to see a field before it can name it.

use crate::scalar::decode_varint;
use crate::{Cursor, Mode, Parse, Stop};

impl<'a, M: Mode> Cursor<'a, M> {
    /// Whether the innermost frame has at least `bytes` more bytes, where `bytes` is at most 8.
    #[inline]
    pub fn has(&mut self, bytes: u64) -> Parse<bool> {
        let end = self.position + bytes * 8;
        Ok(end <= self.limit || end <= self.frame_end && self.full()?.reach(end)?)
    }

    /// Returns the next `N` bytes. `name` is the field that a fault's message names.
    #[inline]
    pub fn peek<const N: usize>(&mut self, name: &'static str) -> Parse<[u8; N]> {
        debug_assert_eq!(self.position % 8, 0, "{name} must start on a byte");
        self.require(N as u64 * 8, name)?;
        self.bytes
            .get(self.offset() as usize..)
            .and_then(<[u8]>::first_chunk)
            .copied()
            .ok_or(Stop::Fault)
    }

    /// Returns the next `width` bits (at most 32). Missing bits are 0 here, and fault only when
    /// they are read.
    #[inline(always)]
    pub fn peek_bits(&mut self, width: u32) -> Parse<u32> {
        let end = self.position + u64::from(width);
        if end <= self.limit || self.full()?.reach(end)? {
            return Ok(self.bits_ahead(width));
        }
        let present = (self.full()?.end_of_frame()? - self.position) as u32;
        Ok(self.bits_ahead(present).unbounded_shl(width - present))
    }

    /// Returns the value and the size of the number that [`Field::varint`](crate::Field::varint)
    /// would read.
    #[inline(always)]
    pub fn peek_varint(&mut self, name: &'static str) -> Parse<(u32, u64)> {
        // Bytes past the end read as 0, which ends the number, and then asking for its size fails.
        self.require(8, name)?;
        let (value, size) = decode_varint(self.bytes_ahead());
        for size in 2..=size {
            self.require(8 * size, name)?;
        }
        Ok((value, size))
    }

    /// All bytes of the space so far. Layout may depend on those behind the cursor, and a label on
    /// any.
    pub fn data(&self) -> &'a [u8] {
        self.bytes
    }

    #[inline(always)]
    fn bits_ahead(&self, width: u32) -> u32 {
        (u64::from_be_bytes(self.bytes_ahead()) << (self.position % 8) >> 32 >> (32 - width)) as u32
    }

    /// The 8 bytes from the current one on, with zeros past the end of the space.
    #[inline(always)]
    pub(crate) fn bytes_ahead(&self) -> [u8; 8] {
        if M::IS_FAST {
            return self.unchecked_bytes();
        }
        let rest = &self.bytes[self.offset() as usize..];
        rest.first_chunk().copied().unwrap_or_else(|| padded(rest))
    }
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; 8] {
    std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
}
