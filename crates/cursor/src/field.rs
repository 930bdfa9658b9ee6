//! Leaves: one call names a field, explains it, reads it and returns it.

use std::ops::Range;
use std::rc::Rc;

use encoding_rs::Encoding;

use crate::leaf::Heading;
use crate::scalar::Scalar;
use crate::{Bits, Class, Cursor, Full, Leaf, Meaning, Mode, Nested, Parse, Text, Type, Value};

/// A leaf that is about to be read. The method that gives its type reads it.
#[must_use]
pub struct Field<'c, 'a, P = Full, E = fn(i64) -> Meaning> {
    cursor: &'c mut Cursor<'a, P>,
    name: &'static str,
    about: &'static str,
    explain: Option<E>,
}

/// A little-endian 16-bit word that has been read, and whose parts are about to be named.
#[derive(Clone, Copy)]
pub struct Word {
    value: u16,
    start: u64,
}

macro_rules! little_endian {
    ($($method:ident $name:literal;)*) => {$(
        #[doc = concat!("A little-endian `", $name, "`.")]
        #[inline(always)]
        pub fn $method(self) -> Parse<$method> {
            const SCALAR: Scalar = Scalar { is_little_endian: true, ..Scalar::bits($name, $method::MIN != 0) };
            self.read(|c, heading| c.scalar(heading, &SCALAR, $method::BITS)).map(|value| value as $method)
        }
    )*};
}

impl<'c, 'a, P: Mode, E: Fn(i64) -> Meaning> Field<'c, 'a, P, E> {
    /// Says what the number comes to. `explain` only runs for a field that someone looks at.
    #[inline(always)]
    pub fn shown<M: Into<Meaning>>(self, explain: impl Fn(i64) -> M) -> Field<'c, 'a, P, impl Fn(i64) -> Meaning> {
        let Self { cursor, name, about, .. } = self;
        Field { cursor, name, about, explain: Some(move |value| explain(value).into()) }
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

    /// A big-endian `UI32`.
    pub fn u32_be(self) -> Parse<u32> {
        let value = u32::from_be_bytes(self.cursor.peek(self.name)?);
        self.custom(4, "UI32, big-endian", Value::Integer(value.into())).map(|()| value)
    }

    /// A little-endian `FLOAT`.
    pub fn f32(self) -> Parse<f32> {
        let value = f32::from_le_bytes(self.cursor.peek(self.name)?);
        self.custom(4, "FLOAT", Value::Float(value.into())).map(|()| value)
    }

    /// A little-endian `DOUBLE`.
    pub fn f64(self) -> Parse<f64> {
        let value = f64::from_le_bytes(self.cursor.peek(self.name)?);
        self.custom(8, "DOUBLE", Value::Float(value)).map(|()| value)
    }

    /// A number of one to five bytes, with seven bits in each, lowest first. Its specification calls the type `ty`.
    #[inline(always)]
    pub fn varint(self, ty: &'static str) -> Parse<u32> {
        self.read(|c, heading| c.varint(heading, ty))
    }

    /// An unsigned number of `width` bits (at most 32), highest first.
    #[inline(always)]
    pub fn ub(self, width: u32) -> Parse<u32> {
        self.read(|c, heading| c.scalar(heading, const { &Scalar::bits("UB", false) }, width)).map(|value| value as u32)
    }

    /// A signed number of `width` bits (at most 32), highest first.
    #[inline(always)]
    pub fn sb(self, width: u32) -> Parse<i32> {
        self.read(|c, heading| c.scalar(heading, const { &Scalar::bits("SB", true) }, width)).map(|value| value as i32)
    }

    /// A signed 16.16 fixed-point number of `width` bits, as its raw integer.
    #[inline(always)]
    pub fn fb(self, width: u32) -> Parse<i32> {
        self.read(|c, heading| c.scalar(heading, const { &Scalar::bits("FB", true) }, width)).map(|value| value as i32)
    }

    /// One bit.
    #[inline(always)]
    pub fn flag(self) -> Parse<bool> {
        self.ub(1).map(|bit| bit == 1)
    }

    /// The bits `places` of a word, counted from its lowest.
    #[inline(always)]
    pub fn part(self, word: Word, places: Range<u64>) -> Parse<u16> {
        let width = places.end - places.start;
        let value = word.value >> places.start & u16::MAX >> (16 - width);
        let leaf = move || {
            let in_low_byte = word.start + 8 - places.end.min(8)..word.start + 8 - places.start.min(8);
            let in_high_byte = word.start + 24 - places.end.max(8)..word.start + 24 - places.start.max(8);
            let bits = if in_low_byte.is_empty() { in_high_byte.into() } else { Bits([in_low_byte, in_high_byte]) };
            Leaf::new(Type::Sized("UB", width), Class::Value, bits, Value::Integer(value.into()))
        };
        self.read(|c, heading| c.leaf_if_heard(heading, leaf)).map(|()| value)
    }

    /// A value of a type that only the format knows, which it has worked out by peeking at these `length` bytes.
    #[inline]
    pub fn custom(self, length: u64, ty: &'static str, value: Value<'a>) -> Parse {
        self.read(|c, heading| c.run(heading, length, Type::Named(ty), Class::Value, |_| value)).map(drop)
    }

    /// A string that ends with a zero byte.
    pub fn string(self, encoding: &'static Encoding) -> Parse<Text<'a>> {
        self.read(|c, heading| {
            let visible = c.frame_end.min(c.window.end).min(c.size()) / 8;
            let candidates = c.bytes.get(c.offset() as usize..visible as usize).unwrap_or_default();
            // Without a terminator, this asks for one byte more than can be seen, which pauses or faults as it should.
            let length = memchr::memchr(0, candidates).unwrap_or(candidates.len());
            let text = Text { bytes: &candidates[..length], encoding };
            c.run(heading, length as u64 + 1, Type::Named("STRING"), Class::Value, |_| Value::Text(text)).map(|_| text)
        })
    }

    /// A string of `length` bytes.
    #[inline]
    pub fn text(self, length: u64, encoding: &'static Encoding) -> Parse<Text<'a>> {
        let text = |bytes| Text { bytes, encoding };
        self.read(|c, heading| {
            c.run(heading, length, Type::Sized("UI8", length), Class::Value, |bytes| Value::Text(text(bytes)))
        })
        .map(text)
    }

    /// A run of `length` bytes.
    pub fn bytes(self, length: u64) -> Parse<&'a [u8]> {
        self.read(|c, heading| c.run(heading, length, Type::Sized("UI8", length), Class::Data, Value::Bytes))
    }

    #[inline(always)]
    fn read<T>(self, read: impl FnOnce(&mut Cursor<'a, P>, Heading) -> T) -> T {
        let explain = self.explain.as_ref().map(|explain| explain as _);
        read(self.cursor, Heading { name: self.name, about: self.about, explain })
    }
}

impl<'a, E: Fn(i64) -> Meaning> Field<'_, 'a, Full, E> {
    /// Like [`Self::custom`], for a value that packs several numbers, which `unpack` names with [`Self::derived`].
    pub fn packed(self, length: u64, ty: &'static str, value: Value, unpack: impl Fn(&mut Cursor) -> Parse) -> Parse {
        self.read(|c, heading| {
            c.require(length * 8, heading.name)?;
            let leaf = Leaf::new(Type::Named(ty), Class::Value, c.advance(length * 8), value);
            c.leaves += 1;
            if c.listening { c.announce_leaf(heading, leaf, &unpack) } else { unpack(c) }
        })
    }

    /// A number that is worked out from the parent's, and owns no bits.
    pub fn derived(self, value: impl Into<i64>) -> Parse {
        let start = self.cursor.stack.steps.last().map_or(0, |parent| parent.start);
        let leaf =
            Leaf::new(Type::Named("derived"), Class::Derived, (start..start).into(), Value::Integer(value.into()));
        self.read(|c, heading| c.leaf(heading, leaf))
    }

    /// All that is left of the frame, as a run of bytes.
    pub fn rest(self) -> Parse<&'a [u8]> {
        let length = (self.cursor.end_of_frame()? - self.cursor.position) / 8;
        self.bytes(length)
    }

    /// All that is left of the frame: a zlib stream, which opens as a space of its own that `parser` describes.
    pub fn zlib_space(self, title: &'static str, parser: impl Fn(&mut Cursor) -> Parse + 'static) -> Parse {
        self.read(|c, heading| {
            let bytes = c.offset() as usize..(c.end_of_frame()? / 8) as usize;
            if let (false, Some(audit)) = (c.seeking, &mut c.audit) {
                let path = format!("{}/{}", c.stack, heading.name);
                audit.nested.push_back(Nested { path, title, bytes: bytes.clone(), parser: Rc::new(parser) });
            }
            let (length, value) = (bytes.len() as u64, Value::Bytes(&c.bytes[bytes]));
            let leaf = Leaf::new(Type::Sized("UI8", length), Class::Data, c.advance(length * 8), value);
            c.leaf(heading, Leaf { opens_space: true, ..leaf })
        })
    }

    /// All that is left of the frame, counted as unparsed.
    pub fn unparsed(self) -> Parse<&'a [u8]> {
        self.unparsed_to(u64::MAX / 8)
    }

    /// All up to the byte at `offset` or the end of the frame, counted as unparsed.
    pub fn unparsed_to(self, offset: u64) -> Parse<&'a [u8]> {
        self.read(|c, heading| {
            let (start, end) = (c.position, if c.reach(offset * 8)? { offset * 8 } else { c.end_of_frame()? });
            if let (false, Some(audit)) = (c.seeking, &mut c.audit) {
                audit.unparsed_bits += end - start;
            }
            let bytes = &c.bytes[(start / 8) as usize..(end / 8) as usize];
            let ty = if start.is_multiple_of(8) {
                Type::Sized("UI8", bytes.len() as u64)
            } else {
                Type::Sized("UB", end - start)
            };
            let leaf = Leaf::new(ty, Class::Unparsed, c.advance(end - start), Value::Bytes(bytes));
            c.leaf(heading, leaf).map(|()| bytes)
        })
    }
}

impl<'a, P: Mode> Cursor<'a, P> {
    /// Begins a leaf, as a row of a specification's table does: its name, and a line on what it means.
    #[inline(always)]
    pub fn field(&mut self, name: &'static str, about: &'static str) -> Field<'_, 'a, P> {
        Field { cursor: self, name, about, explain: None }
    }

    /// Reads a word for [`Field::part`], which must then name each of its bits.
    #[inline]
    pub fn word(&mut self, name: &'static str) -> Parse<Word> {
        let word = Word { value: u16::from_le_bytes(self.peek(name)?), start: self.position };
        self.position += 16;
        Ok(word)
    }

    /// Reads what is left of the current byte, if anything, as `Padding`.
    pub fn align(&mut self) -> Parse {
        const PADDING: Scalar = Scalar { class: Class::Padding, ..Scalar::bits("UB", false) };
        let heading = Heading { name: "Padding", about: "Unused bits that fill up the byte.", explain: None };
        match self.position.wrapping_neg() as u32 % 8 {
            0 => Ok(()),
            width => self.scalar(heading, &PADDING, width).map(drop),
        }
    }
}
