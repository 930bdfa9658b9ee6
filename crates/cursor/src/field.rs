//! Leaves: one call names a field, explains it, reads it and returns it.

use std::ops::Range;
use std::rc::Rc;

use encoding_rs::Encoding;

use crate::leaf::FieldInfo;
use crate::scalar::Scalar;
use crate::{
    Bits, Class, CompressedField, Cursor, Full, Leaf, Meaning, Mode, Parse, Relation, Text, Type,
    Value,
};

/// A builder for one leaf. Calling the method for its type, such as [`Field::u16`], reads it.
#[must_use]
pub struct Field<'c, 'a, M = Full, E = fn(i64) -> Meaning> {
    cursor: &'c mut Cursor<'a, M>,
    name: &'static str,
    about: &'static str,
    explain: Option<E>,
}

/// A little-endian 16-bit word that has been read, to be split into fields with [`Field::part`].
#[derive(Clone, Copy)]
pub struct Word {
    value: u16,
    start: u64,
}

macro_rules! little_endian {
    ($($method:ident $name:literal;)*) => {$(
        #[doc = concat!("Reads a little-endian `", $name, "`.")]
        #[inline(always)]
        pub fn $method(self) -> Parse<$method> {
            const SCALAR: Scalar = Scalar { is_little_endian: true, ..Scalar::bits($name, $method::MIN != 0) };
            self.read(|c, info| c.scalar(info, &SCALAR, $method::BITS)).map(|value| value as $method)
        }
    )*};
}

impl<'c, 'a, M: Mode, E: Fn(i64) -> Meaning> Field<'c, 'a, M, E> {
    /// Sets how the number is displayed. `explain` runs only when a visitor asks for the meaning.
    #[inline(always)]
    pub fn shown<T: Into<Meaning>>(
        self,
        explain: impl Fn(i64) -> T,
    ) -> Field<'c, 'a, M, impl Fn(i64) -> Meaning> {
        let Self {
            cursor,
            name,
            about,
            ..
        } = self;
        Field {
            cursor,
            name,
            about,
            explain: Some(move |value| explain(value).into()),
        }
    }

    little_endian! {
        u8 "UI8";
        u16 "UI16";
        u32 "UI32";
        i8 "SI8";
        i16 "SI16";
        i32 "SI32";
        i64 "SI64";
    }

    /// Reads a big-endian `UI32`.
    pub fn u32_be(self) -> Parse<u32> {
        let value = u32::from_be_bytes(self.cursor.peek(self.name)?);
        self.custom(4, "UI32, big-endian", Value::Integer(value.into()))
            .map(|()| value)
    }

    /// Reads a little-endian `FLOAT`.
    pub fn f32(self) -> Parse<f32> {
        let value = f32::from_le_bytes(self.cursor.peek(self.name)?);
        self.custom(4, "FLOAT", Value::Float(value.into()))
            .map(|()| value)
    }

    /// Reads a little-endian `DOUBLE`.
    pub fn f64(self) -> Parse<f64> {
        let value = f64::from_le_bytes(self.cursor.peek(self.name)?);
        self.custom(8, "DOUBLE", Value::Float(value))
            .map(|()| value)
    }

    /// Reads a number of one to five bytes, with seven bits in each, lowest first. `ty` is the
    /// type's name in the specification.
    #[inline(always)]
    pub fn varint(self, ty: &'static str) -> Parse<u32> {
        self.read(|c, info| c.varint(info, ty))
    }

    /// Reads an unsigned number of `width` bits (at most 32), highest first.
    #[inline(always)]
    pub fn ub(self, width: u32) -> Parse<u32> {
        self.read(|c, info| c.scalar(info, const { &Scalar::bits("UB", false) }, width))
            .map(|value| value as u32)
    }

    /// Reads a signed number of `width` bits (at most 32), highest first.
    #[inline(always)]
    pub fn sb(self, width: u32) -> Parse<i32> {
        self.read(|c, info| c.scalar(info, const { &Scalar::bits("SB", true) }, width))
            .map(|value| value as i32)
    }

    /// Reads a signed 16.16 fixed-point number of `width` bits, and returns its raw integer.
    #[inline(always)]
    pub fn fb(self, width: u32) -> Parse<i32> {
        self.read(|c, info| c.scalar(info, const { &Scalar::bits("FB", true) }, width))
            .map(|value| value as i32)
    }

    /// Reads one bit.
    #[inline(always)]
    pub fn flag(self) -> Parse<bool> {
        self.ub(1).map(|bit| bit == 1)
    }

    /// Reports the bits `range` of `word`, counted from its lowest, and returns their value.
    #[inline(always)]
    pub fn part(self, word: Word, range: Range<u64>) -> Parse<u16> {
        let width = range.end - range.start;
        let value = word.value >> range.start & u16::MAX >> (16 - width);
        let leaf = move || {
            let in_low_byte =
                word.start + 8 - range.end.min(8)..word.start + 8 - range.start.min(8);
            let in_high_byte =
                word.start + 24 - range.end.max(8)..word.start + 24 - range.start.max(8);
            let bits = if in_low_byte.is_empty() {
                in_high_byte.into()
            } else {
                Bits([in_low_byte, in_high_byte, 0..0])
            };
            Leaf::new(
                Type::Sized("UB", width),
                Class::Value,
                bits,
                Value::Integer(value.into()),
            )
        };
        self.read(|c, info| c.lazy_leaf(info, leaf)).map(|()| value)
    }

    /// Reads `length` bytes of a format-specific type. The caller has peeked at them to compute
    /// `value`.
    #[inline]
    pub fn custom(self, length: u64, ty: &'static str, value: Value<'a>) -> Parse {
        self.read(|c, info| c.run(info, length, Type::Named(ty), Class::Value, |_| value))
            .map(drop)
    }

    /// Reads a string that ends with a zero byte.
    pub fn string(self, encoding: &'static Encoding) -> Parse<Text<'a>> {
        self.read(|c, info| {
            let visible = c.frame_end.min(c.window.end).min(c.size()) / 8;
            let candidates = c
                .bytes
                .get(c.offset() as usize..visible as usize)
                .unwrap_or_default();
            // Without a terminator, this asks for one byte more than can be seen, which pauses or
            // faults as it should.
            let length = memchr::memchr(0, candidates).unwrap_or(candidates.len());
            let text = Text {
                bytes: &candidates[..length],
                encoding,
            };
            c.run(
                info,
                length as u64 + 1,
                Type::Named("STRING"),
                Class::Value,
                |_| Value::Text(text),
            )
            .map(|_| text)
        })
    }

    /// Reads a string of `length` bytes.
    #[inline]
    pub fn text(self, length: u64, encoding: &'static Encoding) -> Parse<Text<'a>> {
        let text = |bytes| Text { bytes, encoding };
        self.read(|c, info| {
            c.run(
                info,
                length,
                Type::Sized("UI8", length),
                Class::Value,
                |bytes| Value::Text(text(bytes)),
            )
        })
        .map(text)
    }

    /// Reads `length` bytes.
    pub fn bytes(self, length: u64) -> Parse<&'a [u8]> {
        self.read(|c, info| {
            c.run(
                info,
                length,
                Type::Sized("UI8", length),
                Class::Data,
                Value::Bytes,
            )
        })
    }

    #[inline(always)]
    fn read<T>(self, read: impl FnOnce(&mut Cursor<'a, M>, FieldInfo) -> T) -> T {
        let explain = self.explain.as_ref().map(|explain| explain as _);
        read(
            self.cursor,
            FieldInfo {
                name: self.name,
                about: self.about,
                explain,
            },
        )
    }
}

impl<'a, E: Fn(i64) -> Meaning> Field<'_, 'a, Full, E> {
    /// Like [`Self::custom`], for a value that packs several numbers, which `unpack` names with
    /// [`Self::derived`].
    pub fn packed(
        self,
        length: u64,
        ty: &'static str,
        value: Value,
        unpack: impl Fn(&mut Cursor) -> Parse,
    ) -> Parse {
        self.read(|c, info| {
            c.require(length * 8, info.name)?;
            let leaf = Leaf::new(Type::Named(ty), Class::Value, c.advance(length * 8), value);
            c.leaves += 1;
            if c.is_visiting {
                c.visit_leaf(info, leaf, &unpack)
            } else {
                unpack(c)
            }
        })
    }

    /// Reports a value that a codec has decoded, from a stream that reads each byte from its lowest
    /// bit. `positions` count in that order. This is for overlays, since it skips to a whole byte.
    pub fn decoded(self, positions: Range<u64>, ty: &'static str, value: impl Into<i64>) -> Parse {
        self.read(|c, info| {
            c.position = positions.end.next_multiple_of(8);
            let ty = Type::Sized(ty, positions.end - positions.start);
            let bits = Bits::lowest_first(positions);
            c.leaf(
                info,
                Leaf::new(ty, Class::Value, bits, Value::Integer(value.into())),
            )
        })
    }

    /// Reports a number that is computed from its parent, and owns no bits.
    pub fn derived(self, value: impl Into<i64>) -> Parse {
        let start = self
            .cursor
            .stack
            .levels
            .last()
            .map_or(0, |parent| parent.start);
        let leaf = Leaf::new(
            Type::Named("derived"),
            Class::Derived,
            (start..start).into(),
            Value::Integer(value.into()),
        );
        self.read(|c, info| c.leaf(info, leaf))
    }

    /// Reads the rest of the frame as bytes.
    pub fn rest(self) -> Parse<&'a [u8]> {
        let length = (self.cursor.end_of_frame()? - self.cursor.position) / 8;
        self.bytes(length)
    }

    /// Reads the rest of the frame as a zlib stream. It decompresses to a space of its own, which
    /// `parser` describes.
    pub fn zlib_space(
        self,
        title: &'static str,
        parser: impl Fn(&mut Cursor) -> Parse + 'static,
    ) -> Parse {
        self.read(|c, info| {
            let bytes = c.offset() as usize..(c.end_of_frame()? / 8) as usize;
            if c.is_validating
                && let Some(diagnostics) = &mut c.diagnostics
            {
                let path = format!("{}/{}", c.stack, info.name);
                diagnostics.compressed_fields.push_back(CompressedField {
                    path,
                    title,
                    bytes: bytes.clone(),
                    parser: Rc::new(parser),
                });
            }
            let length = bytes.len() as u64;
            let value = Value::Bytes(&c.bytes[bytes]);
            let leaf = Leaf::new(
                Type::Sized("UI8", length),
                Class::Data,
                c.advance(length * 8),
                value,
            );
            c.leaf(
                info,
                Leaf {
                    opens_space: true,
                    ..leaf
                },
            )
        })
    }

    /// Reads the rest of the frame, and counts it as unparsed.
    pub fn unparsed(self) -> Parse<&'a [u8]> {
        self.unparsed_to(u64::MAX / 8)
    }

    /// Reads up to the byte at `offset` or the end of the frame, and counts that as unparsed.
    pub fn unparsed_to(self, offset: u64) -> Parse<&'a [u8]> {
        self.read(|c, info| {
            let start = c.position;
            let end = if c.reach(offset * 8)? {
                offset * 8
            } else {
                c.end_of_frame()?
            };
            if let Some(diagnostics) = c.active_diagnostics() {
                diagnostics.unparsed_bits += end - start;
            }
            let bytes = &c.bytes[(start / 8) as usize..(end / 8) as usize];
            let ty = if start.is_multiple_of(8) {
                Type::Sized("UI8", bytes.len() as u64)
            } else {
                Type::Sized("UB", end - start)
            };
            let leaf = Leaf::new(
                ty,
                Class::Unparsed,
                c.advance(end - start),
                Value::Bytes(bytes),
            );
            c.leaf(info, leaf).map(|()| bytes)
        })
    }
}

impl<'a, M: Mode> Cursor<'a, M> {
    /// Starts a leaf, with its name in the specification and a sentence that explains it.
    #[inline(always)]
    pub fn field(&mut self, name: &'static str, about: &'static str) -> Field<'_, 'a, M> {
        Field {
            cursor: self,
            name,
            about,
            explain: None,
        }
    }

    /// Reads a word for [`Field::part`], which must then name each of its bits.
    #[inline]
    pub fn word(&mut self, name: &'static str) -> Parse<Word> {
        let word = Word {
            value: u16::from_le_bytes(self.peek(name)?),
            start: self.position,
        };
        self.position += 16;
        Ok(word)
    }

    /// Reads what is left of the current byte, if anything, as `Padding`.
    pub fn align(&mut self) -> Parse {
        const PADDING: Scalar = Scalar {
            class: Class::Padding,
            ..Scalar::bits("UB", false)
        };
        let info = FieldInfo {
            name: "Padding",
            about: "Unused bits that fill up the byte.",
            explain: None,
        };
        self.relate(Relation::Alignment(self.position));
        match self.position.wrapping_neg() as u32 % 8 {
            0 => Ok(()),
            width => self.scalar(info, &PADDING, width).map(drop),
        }
    }
}
