//! Reading numbers. Nearly every field is one, so an unvisited number takes one comparison and one
//! load.

use crate::leaf::FieldInfo;
use crate::{Class, Cursor, Leaf, Meaning, Mode, Parse, Type, Value};

const MAX_VARINT_SIZE: u64 = 5;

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
        Self {
            ty,
            class: Class::Value,
            is_signed,
            is_little_endian: false,
        }
    }

    /// The number of `width` bits that starts `skipped` bits into `bytes`.
    #[inline(always)]
    fn decode(self, bytes: [u8; 8], skipped: u64, width: u32) -> i64 {
        if width == 0 {
            return 0;
        }
        let topmost = if self.is_little_endian {
            u64::from_le_bytes(bytes) << (64 - width)
        } else {
            u64::from_be_bytes(bytes) << skipped
        };
        if self.is_signed {
            topmost as i64 >> (64 - width)
        } else {
            (topmost >> (64 - width)) as i64
        }
    }
}

impl<M: Mode> Cursor<'_, M> {
    #[inline(always)]
    pub(crate) fn scalar(
        &mut self,
        info: FieldInfo,
        scalar: &'static Scalar,
        width: u32,
    ) -> Parse<i64> {
        debug_assert!(
            !scalar.is_little_endian || self.position.is_multiple_of(8),
            "{} must start on a byte",
            info.name
        );
        // Without a branch here, the compiler drops the reads whose values nothing uses.
        let bytes = if M::IS_FAST {
            Some(self.unchecked_bytes())
        } else {
            self.unvisited_bytes(width.into())
        };
        let Some(bytes) = bytes else {
            return self
                .full()?
                .scalar_in_full(info.name, info.about, info.explain, scalar, width);
        };
        let value = scalar.decode(bytes, self.position % 8, width);
        self.position += u64::from(width);
        self.leaves += 1;
        Ok(value)
    }

    #[inline(always)]
    pub(crate) fn varint(&mut self, info: FieldInfo, ty: &'static str) -> Parse<u32> {
        let bytes = if M::IS_FAST {
            Some(self.unchecked_bytes())
        } else {
            self.unvisited_bytes(8 * MAX_VARINT_SIZE)
        };
        let Some((value, length)) = bytes.map(decode_varint) else {
            return self.full()?.varint_in_full(info, ty);
        };
        self.position += 8 * length;
        self.leaves += 1;
        Ok(value)
    }

    #[inline(always)]
    pub(crate) fn unchecked_bytes(&self) -> [u8; 8] {
        self.bytes
            .get(self.offset() as usize..)
            .and_then(<[u8]>::first_chunk)
            .copied()
            .unwrap_or_default()
    }

    /// The next 8 bytes, if `width` bits can be read from them without calling a visitor.
    #[inline(always)]
    fn unvisited_bytes(&self, width: u64) -> Option<[u8; 8]> {
        let is_unvisited = self.position + width < self.unvisited_limit;
        self.bytes
            .get(self.offset() as usize..)?
            .first_chunk()
            .copied()
            .filter(|_| is_unvisited)
    }
}

impl Cursor<'_> {
    #[inline(never)]
    fn varint_in_full(&mut self, info: FieldInfo, ty: &'static str) -> Parse<u32> {
        let (value, length) = self.peek_varint(info.name)?;
        let leaf = Leaf::new(
            Type::Named(ty),
            Class::Value,
            self.advance(length * 8),
            Value::Integer(value.into()),
        );
        self.leaf(info, leaf).map(|()| value)
    }

    /// Takes the field's info in parts, so that the caller's usual path need not build it in
    /// memory.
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
        let ty = if scalar.is_little_endian {
            Type::Named(scalar.ty)
        } else {
            Type::Sized(scalar.ty, width.into())
        };
        let leaf = Leaf::new(
            ty,
            scalar.class,
            self.advance(width.into()),
            Value::Integer(value),
        );
        self.leaf(
            FieldInfo {
                name,
                about,
                explain,
            },
            leaf,
        )
        .map(|()| value)
    }
}

/// The value and the size of the variable-length number that `bytes` start with.
#[inline(always)]
pub(crate) fn decode_varint(bytes: [u8; 8]) -> (u32, u64) {
    let word = u64::from_le_bytes(bytes);
    // Nearly all have one byte or two. Which of the two is too hard to predict to be worth a
    // branch.
    if word & 0x8080 != 0x8080 {
        let has_second = word >> 7 & 1;
        let high = (word >> 1 & 0x3F80) * has_second;
        return ((word & 0x7F | high) as u32, 1 + has_second);
    }
    let size = (u64::from((!word & 0x8080_8080).trailing_zeros()) / 8 + 1).min(MAX_VARINT_SIZE);
    let value = (0..size).fold(0, |value, index| {
        value | (word >> (8 * index) & 0x7F) << (7 * index)
    });
    (value as u32, size)
}

#[cfg(test)]
mod tests {
    use super::decode_varint;

    #[test]
    fn a_varint_has_seven_bits_a_byte_and_at_most_five_bytes() {
        let cases: [(&[u8], u32); 8] = [
            (&[0], 0),
            (&[0x7F], 127),
            (&[0x80, 1], 128),
            (&[0xFF, 0x7F], 16_383),
            (&[0x80, 0x80, 1], 16_384),
            (&[0x81, 0x80, 0x80, 0], 1),
            (&[0x80, 0x80, 0x80, 0x80, 1], 1 << 28),
            (&[0xFF; 5], u32::MAX),
        ];
        for (stored, value) in cases {
            for filler in [0, 0xFF] {
                let mut bytes = [filler; 8];
                bytes[..stored.len()].copy_from_slice(stored);
                assert_eq!(
                    decode_varint(bytes),
                    (value, stored.len() as u64),
                    "{stored:?}"
                );
            }
        }
    }
}
