//! Reading a number. Nearly every field is one, so when nobody listens it takes one comparison and one load.

use crate::leaf::Heading;
use crate::{Class, Cursor, Leaf, Meaning, Mode, Parse, Type, Value};

/// How a number is stored.
#[derive(Clone, Copy)]
pub(crate) struct Scalar {
    pub ty: &'static str,
    pub class: Class,
    pub is_signed: bool,
    /// Whole bytes, lowest first, rather than bits, highest first.
    pub is_little_endian: bool,
}

impl Scalar {
    pub const fn bits(ty: &'static str, is_signed: bool) -> Self {
        Self { ty, class: Class::Value, is_signed, is_little_endian: false }
    }

    /// The number of `width` bits that starts `skipped` bits into `bytes`.
    #[inline(always)]
    fn decode(self, bytes: [u8; 8], skipped: u64, width: u32) -> i64 {
        let topmost = match self.is_little_endian {
            true => u64::from_le_bytes(bytes) << (64 - width),
            false => u64::from_be_bytes(bytes) << skipped,
        };
        match self.is_signed {
            _ if width == 0 => 0,
            true => topmost as i64 >> (64 - width),
            false => (topmost >> (64 - width)) as i64,
        }
    }
}

impl<P: Mode> Cursor<'_, P> {
    #[inline(always)]
    pub(crate) fn scalar(&mut self, heading: Heading, scalar: &'static Scalar, width: u32) -> Parse<i64> {
        debug_assert!(
            !scalar.is_little_endian || self.position.is_multiple_of(8),
            "{} must start on a byte",
            heading.name
        );
        match self.quiet_bytes(width.into()) {
            Some(bytes) => {
                let value = scalar.decode(bytes, self.position % 8, width);
                self.position += u64::from(width);
                self.leaves += 1;
                Ok(value)
            }
            None => self.careful()?.scalar_in_full(heading.name, heading.about, heading.explain, scalar, width),
        }
    }

    #[inline(always)]
    pub(crate) fn varint(&mut self, heading: Heading, ty: &'static str) -> Parse<u32> {
        let (value, length) = match self.quiet_bytes(16) {
            Some([low @ ..0x80, ..]) => (low.into(), 8),
            Some([low, high @ ..0x80, ..]) => (u32::from(low & 0x7F) | u32::from(high) << 7, 16),
            _ => return self.varint_in_full(heading, ty),
        };
        self.position += length;
        self.leaves += 1;
        Ok(value)
    }

    /// The next 8 bytes, if `width` bits can be read from them without anyone having to hear of it.
    #[inline(always)]
    fn quiet_bytes(&self, width: u64) -> Option<[u8; 8]> {
        let is_quiet = self.position + width < self.quiet_limit;
        self.bytes.get(self.offset() as usize..)?.first_chunk().copied().filter(|_| is_quiet)
    }

    #[inline(never)]
    fn varint_in_full(&mut self, heading: Heading, ty: &'static str) -> Parse<u32> {
        let (value, length) = self.peek_varint(heading.name)?;
        let leaf = Leaf::new(Type::Named(ty), Class::Value, self.advance(length * 8), Value::Integer(value.into()));
        self.leaf(heading, leaf).map(|()| value)
    }
}

impl Cursor<'_> {
    /// Takes the heading in parts, so that the quick way never has to put it together in memory.
    #[inline(never)]
    fn scalar_in_full(
        &mut self,
        name: &'static str,
        about: &'static str,
        explain: Option<&dyn Fn(i64) -> Meaning>,
        scalar: &Scalar,
        width: u32,
    ) -> Parse<i64> {
        self.require(width.into(), name)?;
        let value = scalar.decode(self.bytes_ahead(), self.position % 8, width);
        let ty = if scalar.is_little_endian { Type::Named(scalar.ty) } else { Type::Sized(scalar.ty, width.into()) };
        let leaf = Leaf::new(ty, scalar.class, self.advance(width.into()), Value::Integer(value));
        self.leaf(Heading { name, about, explain }, leaf).map(|()| value)
    }
}
