//! Looking ahead without reading, for a parser that must know what comes before it can name it.

use crate::{Cursor, Mode, Parse, Stop};

impl<'a, P: Mode> Cursor<'a, P> {
    /// Whether the innermost frame has at least `bytes` more bytes, where `bytes` is at most 8.
    #[inline]
    pub fn has(&mut self, bytes: u64) -> Parse<bool> {
        let end = self.position + bytes * 8;
        Ok(end <= self.limit || end <= self.frame_end && self.careful()?.reach(end)?)
    }

    /// The next `N` bytes. `name` is the field that a fault would blame.
    #[inline]
    pub fn peek<const N: usize>(&mut self, name: &'static str) -> Parse<[u8; N]> {
        debug_assert_eq!(self.position % 8, 0, "{name} must start on a byte");
        self.require(N as u64 * 8, name)?;
        self.bytes[self.offset() as usize..].first_chunk().copied().ok_or(Stop::Fault)
    }

    /// The next `width` bits (at most 32). Bits that do not exist read as 0, and it is reading them that faults.
    #[inline(always)]
    pub fn peek_bits(&mut self, width: u32) -> Parse<u32> {
        let end = self.position + u64::from(width);
        if end <= self.limit || self.careful()?.reach(end)? {
            return Ok(self.bits_ahead(width));
        }
        let present = (self.careful()?.end_of_frame()? - self.position) as u32;
        Ok(self.bits_ahead(present).unbounded_shl(width - present))
    }

    /// The value and the length of the number that [`Field::varint`](crate::Field::varint) would read.
    #[inline(always)]
    pub fn peek_varint(&mut self, name: &'static str) -> Parse<(u32, u64)> {
        match self.peek(name)? {
            [byte @ ..0x80] => Ok((byte.into(), 1)),
            _ => self.peek_long_varint(name),
        }
    }

    /// All bytes of the space so far. Layout may depend on those behind the cursor, and a label on any.
    pub fn data(&self) -> &'a [u8] {
        self.bytes
    }

    fn peek_long_varint(&mut self, name: &'static str) -> Parse<(u32, u64)> {
        let mut value = 0;
        for length in 1..=5 {
            self.require(length * 8, name)?;
            let byte = self.bytes[(self.offset() + length - 1) as usize];
            value |= u32::from(byte & 0x7F) << (7 * (length - 1));
            if byte < 0x80 {
                return Ok((value, length));
            }
        }
        Ok((value, 5))
    }

    #[inline(always)]
    fn bits_ahead(&self, width: u32) -> u32 {
        (u64::from_be_bytes(self.bytes_ahead()) << (self.position % 8) >> 32 >> (32 - width)) as u32
    }

    /// The 8 bytes from the current one on, with zeros past the end of the space.
    #[inline(always)]
    pub(crate) fn bytes_ahead(&self) -> [u8; 8] {
        let rest = &self.bytes[self.offset() as usize..];
        rest.first_chunk().copied().unwrap_or_else(|| padded(rest))
    }
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; 8] {
    std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
}
