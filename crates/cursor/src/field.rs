//! Leaves: one call names a field, explains it, reads it and returns it.

use std::ops::Range;

use encoding_rs::Encoding;

use crate::trail::Children;
use crate::{Bits, Class, Cursor, Leaf, Meaning, Node, Parse, Shape, Text, Type, Value};

/// A leaf that is about to be read. The method that gives its type reads it.
#[must_use]
pub struct Field<'c, 'a, E = fn(i64) -> Meaning> {
    cursor: &'c mut Cursor<'a>,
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

impl<'a> Cursor<'a> {
    /// Begins a leaf, as a row of a specification's table does: its name, and a line on what it means.
    #[inline(always)]
    pub fn field(&mut self, name: &'static str, about: &'static str) -> Field<'_, 'a> {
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
    #[inline]
    pub fn align(&mut self) -> Parse {
        match self.position.wrapping_neg() as u32 % 8 {
            0 => Ok(()),
            width => {
                let field = self.field("Padding", "Unused bits that fill up the byte.");
                field.bits(width, "UB", Class::Padding, |bits| bits as i64).map(drop)
            }
        }
    }

    /// The next `width` bits (at most 32), without reading them.
    #[inline(always)]
    pub fn peek_bits(&mut self, width: u32, name: &'static str) -> Parse<u32> {
        self.require(width.into(), name)?;
        let rest = &self.bytes[self.offset() as usize..];
        let word = rest.first_chunk().map_or_else(|| padded(rest), |&bytes| u64::from_be_bytes(bytes));
        Ok((word << (self.position % 8) >> 32 >> (32 - width)) as u32)
    }

    /// Announces a leaf, and lets `children` add derived values under it.
    #[inline(never)]
    fn announce_leaf(&mut self, node: &Node, children: &dyn Fn(&mut Self) -> Parse) -> Parse {
        self.push(node.name, node.start, Children::Named);
        let opened = self.announce(node)?;
        let result = children(self);
        self.close(opened, result)
    }
}

#[cold]
fn padded(bytes: &[u8]) -> u64 {
    bytes.iter().zip((0..64).step_by(8).rev()).fold(0, |word, (&byte, shift)| word | u64::from(byte) << shift)
}

macro_rules! little_endian {
    ($($method:ident $name:literal $variant:ident;)*) => {$(
        #[doc = concat!("A little-endian `", $name, "`.")]
        #[inline]
        pub fn $method(self) -> Parse<$method> {
            let value = $method::from_le_bytes(self.cursor.peek(self.name)?);
            self.take(size_of::<$method>() as u64 * 8, Type::Named($name), Class::Value, Value::$variant(value.into()))?;
            Ok(value)
        }
    )*};
}

impl<'c, 'a, E: Fn(i64) -> Meaning> Field<'c, 'a, E> {
    /// Says what the number comes to. `explain` only runs for a field that someone looks at.
    #[inline(always)]
    pub fn shown<M: Into<Meaning>>(self, explain: impl Fn(i64) -> M) -> Field<'c, 'a, impl Fn(i64) -> Meaning> {
        let Self { cursor, name, about, .. } = self;
        Field { cursor, name, about, explain: Some(move |value| explain(value).into()) }
    }

    little_endian! {
        u8 "UI8" Integer;
        u16 "UI16" Integer;
        u32 "UI32" Integer;
    }

    /// A big-endian `UI32`.
    pub fn u32_be(self) -> Parse<u32> {
        let value = u32::from_be_bytes(self.cursor.peek(self.name)?);
        self.take(32, Type::Named("UI32, big-endian"), Class::Value, Value::Integer(value.into()))?;
        Ok(value)
    }

    /// An unsigned number of `width` bits (at most 32), highest first.
    #[inline(always)]
    pub fn ub(self, width: u32) -> Parse<u32> {
        self.bits(width, "UB", Class::Value, i64::from).map(|value| value as u32)
    }

    /// A signed number of `width` bits (at most 32), highest first.
    #[inline(always)]
    pub fn sb(self, width: u32) -> Parse<i32> {
        let extend = |bits: u32| (bits as i32).wrapping_shl(32 - width).wrapping_shr(32 - width).into();
        self.bits(width, "SB", Class::Value, extend).map(|value| value as i32)
    }

    /// One bit.
    #[inline(always)]
    pub fn flag(self) -> Parse<bool> {
        self.ub(1).map(|bit| bit == 1)
    }

    /// The bits `places` of a word, counted from its lowest.
    #[inline]
    pub fn part(self, word: Word, places: Range<u64>) -> Parse<u16> {
        let width = places.end - places.start;
        let value = word.value >> places.start & u16::MAX >> (16 - width);
        let in_low_byte = word.start + 8 - places.end.min(8)..word.start + 8 - places.start.min(8);
        let in_high_byte = word.start + 24 - places.end.max(8)..word.start + 24 - places.start.max(8);
        let start = if in_low_byte.is_empty() { in_high_byte.start } else { in_low_byte.start };
        let bits = Bits([in_low_byte, in_high_byte]);
        self.emit(start, bits, Type::Sized("UB", width), Class::Value, Value::Integer(value.into()))?;
        Ok(value)
    }

    /// A `UI8` that packs several numbers, which `unpack` names with [`Self::derived`].
    pub fn packed_u8(self, unpack: impl Fn(&mut Cursor, u8) -> Parse) -> Parse<u8> {
        let [value] = self.cursor.peek(self.name)?;
        let start = self.cursor.position;
        self.cursor.position += 8;
        self.cursor.leaves += 1;
        if !self.cursor.listening {
            return unpack(self.cursor, value).map(|()| value);
        }
        let explain = self.explain.as_ref().map(|explain| explain as _);
        let (ty, bits) = (Type::Named("UI8"), (start..start + 8).into());
        let leaf =
            Leaf { ty, class: Class::Value, bits, value: Value::Integer(value.into()), has_children: true, explain };
        let node = Node { name: self.name, about: self.about, start, shape: Shape::Leaf(leaf) };
        self.cursor.announce_leaf(&node, &|cursor| unpack(cursor, value)).map(|()| value)
    }

    /// A number that is worked out from the parent's, and owns no bits.
    pub fn derived(self, value: impl Into<i64>) -> Parse {
        let start = self.cursor.trail.steps.last().map_or(0, |parent| parent.start);
        self.emit(start, Bits::default(), Type::Named("derived"), Class::Derived, Value::Integer(value.into()))
    }

    /// A string that ends with a zero byte.
    pub fn string(self, encoding: &'static Encoding) -> Parse<Text<'a>> {
        let (bytes, start) = (self.cursor.bytes, self.cursor.offset() as usize);
        let visible = self.cursor.frame_end.min(self.cursor.window.end).min(self.cursor.size()) / 8;
        let candidates = bytes.get(start..visible as usize).unwrap_or_default();
        // Without a terminator, this asks for one byte more than can be seen, which pauses or faults as it should.
        let length = memchr::memchr(0, candidates).unwrap_or(candidates.len());
        let text = Text { bytes: &candidates[..length], encoding };
        self.sized(length as u64 + 1, Type::Named("STRING"), Class::Value, |_| Value::Text(text))?;
        Ok(text)
    }

    /// A string of `length` bytes.
    #[inline]
    pub fn text(self, length: u64, encoding: &'static Encoding) -> Parse<Text<'a>> {
        let bytes =
            self.sized(length, Type::Sized("UI8", length), Class::Value, |bytes| Value::Text(Text { bytes, encoding }));
        bytes.map(|bytes| Text { bytes, encoding })
    }

    /// A run of `length` bytes.
    pub fn bytes(self, length: u64) -> Parse<&'a [u8]> {
        self.sized(length, Type::Sized("UI8", length), Class::Data, Value::Bytes)
    }

    /// All that is left of the frame, as a run of bytes.
    pub fn rest(self) -> Parse<&'a [u8]> {
        let length = (self.cursor.end_of_frame()? - self.cursor.position) / 8;
        self.bytes(length)
    }

    /// All that is left of the frame, counted as unparsed.
    pub fn unparsed(self) -> Parse<&'a [u8]> {
        let (start, end) = (self.cursor.position, self.cursor.end_of_frame()?);
        if let (false, Some(audit)) = (self.cursor.seeking, &mut self.cursor.audit) {
            audit.unparsed_bits += end - start;
        }
        let bytes = &self.cursor.bytes[(start / 8) as usize..(end / 8) as usize];
        let ty = if start % 8 == 0 { Type::Sized("UI8", bytes.len() as u64) } else { Type::Sized("UB", end - start) };
        self.take(end - start, ty, Class::Unparsed, Value::Bytes(bytes))?;
        Ok(bytes)
    }

    #[inline(always)]
    fn bits(self, width: u32, ty: &'static str, class: Class, interpret: impl Fn(u32) -> i64) -> Parse<i64> {
        let value = interpret(self.cursor.peek_bits(width, self.name)?);
        self.take(width.into(), Type::Sized(ty, width.into()), class, Value::Integer(value))?;
        Ok(value)
    }

    #[inline(always)]
    fn sized(self, length: u64, ty: Type, class: Class, value: impl Fn(&'a [u8]) -> Value<'a>) -> Parse<&'a [u8]> {
        debug_assert_eq!(self.cursor.position % 8, 0, "{} must start on a byte", self.name);
        self.cursor.require(length * 8, self.name)?;
        let bytes = &self.cursor.bytes[self.cursor.offset() as usize..][..length as usize];
        self.take(length * 8, ty, class, value(bytes))?;
        Ok(bytes)
    }

    /// Moves past `width` bits that are known to be there.
    #[inline(always)]
    fn take(self, width: u64, ty: Type, class: Class, value: Value) -> Parse {
        let start = self.cursor.position;
        self.cursor.position += width;
        self.emit(start, (start..start + width).into(), ty, class, value)
    }

    #[inline(always)]
    fn emit(self, start: u64, bits: Bits, ty: Type, class: Class, value: Value) -> Parse {
        self.cursor.leaves += 1;
        if !self.cursor.listening {
            return Ok(());
        }
        let explain = self.explain.as_ref().map(|explain| explain as _);
        let shape = Shape::Leaf(Leaf { ty, class, bits, value, has_children: false, explain });
        self.cursor.announce_leaf(&Node { name: self.name, about: self.about, start, shape }, &|_| Ok(()))
    }
}
