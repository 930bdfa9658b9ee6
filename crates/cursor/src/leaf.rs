//! Counting a leaf that has been read, and passing it to the visitor.

use crate::stack::Children;
use crate::{Bits, Class, Cursor, Leaf, Meaning, Mode, Node, NodeKind, Parse, Type, Value};

/// A leaf's name and explanation. It has no type parameter, so the code that reads a leaf is
/// compiled once.
#[derive(Clone, Copy)]
pub(crate) struct FieldInfo<'e> {
    pub name: &'static str,
    pub about: &'static str,
    pub explain: Option<&'e dyn Fn(i64) -> Meaning>,
}

impl<'a, M: Mode> Cursor<'a, M> {
    /// Moves past `width` bits that are known to be there.
    #[inline(always)]
    pub(crate) fn advance(&mut self, width: u64) -> Bits {
        self.position += width;
        (self.position - width..self.position).into()
    }

    #[inline(always)]
    pub(crate) fn leaf(&mut self, info: FieldInfo, leaf: Leaf) -> Parse {
        self.lazy_leaf(info, || leaf)
    }

    /// Counts a leaf, and builds it only if it is visited.
    #[inline(always)]
    pub(crate) fn lazy_leaf<'l>(
        &mut self,
        info: FieldInfo,
        leaf: impl FnOnce() -> Leaf<'l>,
    ) -> Parse {
        self.leaves += 1;
        if self.is_visited() {
            self.full()?.visit_leaf(info, leaf(), &|_| Ok(()))
        } else {
            Ok(())
        }
    }

    /// Reads a leaf of `length` whole bytes.
    #[inline]
    pub(crate) fn run(
        &mut self,
        info: FieldInfo,
        length: u64,
        ty: Type,
        class: Class,
        value: impl Fn(&'a [u8]) -> Value<'a>,
    ) -> Parse<&'a [u8]> {
        debug_assert!(
            self.position.is_multiple_of(8),
            "{} must start on a byte",
            info.name
        );
        self.require(length * 8, info.name)?;
        let bytes = &self.bytes[self.offset() as usize..][..length as usize];
        let bits = self.advance(length * 8);
        self.lazy_leaf(info, || Leaf::new(ty, class, bits, value(bytes)))
            .map(|()| bytes)
    }
}

impl Cursor<'_> {
    /// `children` may add derived values under the leaf.
    #[inline(never)]
    pub(crate) fn visit_leaf(
        &mut self,
        info: FieldInfo,
        leaf: Leaf,
        children: &dyn Fn(&mut Cursor) -> Parse,
    ) -> Parse {
        let FieldInfo {
            name,
            about,
            explain,
        } = info;
        let start = leaf.bits.0[0].start;
        self.stack.push(name, start, Children::Named);
        let opened = self.enter_node(&Node {
            name,
            about,
            start,
            kind: NodeKind::Leaf(Leaf { explain, ..leaf }),
        })?;
        let result = children(self);
        self.close(opened, result)
    }
}
