//! Counting a leaf that has been read, and telling the visitor of it.

use crate::stack::Children;
use crate::{Bits, Class, Cursor, Leaf, Meaning, Mode, Node, Parse, Shape, Type, Value};

/// What a parser says of a leaf, with no type parameter, so that the code that reads it exists once.
#[derive(Clone, Copy)]
pub(crate) struct Heading<'e> {
    pub name: &'static str,
    pub about: &'static str,
    pub explain: Option<&'e dyn Fn(i64) -> Meaning>,
}

impl<'a, P: Mode> Cursor<'a, P> {
    /// Moves past `width` bits that are known to be there.
    #[inline(always)]
    pub(crate) fn advance(&mut self, width: u64) -> Bits {
        self.position += width;
        (self.position - width..self.position).into()
    }

    #[inline(always)]
    pub(crate) fn leaf(&mut self, heading: Heading, leaf: Leaf) -> Parse {
        self.leaf_if_heard(heading, || leaf)
    }

    /// Counts a leaf, and only puts it together if someone listens.
    #[inline(always)]
    pub(crate) fn leaf_if_heard<'l>(&mut self, heading: Heading, leaf: impl FnOnce() -> Leaf<'l>) -> Parse {
        self.leaves += 1;
        if self.is_heard() { self.careful()?.announce_leaf(heading, leaf(), &|_| Ok(())) } else { Ok(()) }
    }

    /// A leaf of `length` whole bytes.
    #[inline]
    pub(crate) fn run(
        &mut self,
        heading: Heading,
        length: u64,
        ty: Type,
        class: Class,
        value: impl Fn(&'a [u8]) -> Value<'a>,
    ) -> Parse<&'a [u8]> {
        debug_assert!(self.position.is_multiple_of(8), "{} must start on a byte", heading.name);
        self.require(length * 8, heading.name)?;
        let bytes = &self.bytes[self.offset() as usize..][..length as usize];
        let bits = self.advance(length * 8);
        self.leaf_if_heard(heading, || Leaf::new(ty, class, bits, value(bytes))).map(|()| bytes)
    }
}

impl Cursor<'_> {
    /// `children` may add derived values under the leaf.
    #[inline(never)]
    pub(crate) fn announce_leaf(
        &mut self,
        heading: Heading,
        leaf: Leaf,
        children: &dyn Fn(&mut Cursor) -> Parse,
    ) -> Parse {
        let (Heading { name, about, explain }, start) = (heading, leaf.bits.0[0].start);
        self.stack.push(name, start, Children::Named);
        let opened = self.announce(&Node { name, about, start, shape: Shape::Leaf(Leaf { explain, ..leaf }) })?;
        let result = children(self);
        self.close(opened, result)
    }
}
