//! How fields depend on each other. Parsers declare it as they read, and an edit follows it.

use crate::{Cursor, Mode};

/// What a parser declares about the leaf that it has just read, or about the open node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// The leaf is a length or an offset. It grows with the bytes between these two offsets.
    Distance {
        /// Where it counts from.
        from: u64,
        /// Where it leads. A jump may lead back.
        to: u64,
    },
    /// The leaf is a distance with a long form: this value in it says that a little-endian `UI32`
    /// before the offset `from` has the distance.
    LongForm(u16),
    /// The leaf, plus `bias`, is the width in bits of the later leaves with these `names`, until
    /// another is declared for them.
    Width {
        /// The names of those leaves.
        names: &'static [&'static str],
        /// What is added to the stored number.
        bias: u8,
    },
    /// The leaf is the number of items with this name in the list that follows it.
    Count(&'static str),
    /// The leaf is a `DOUBLE` whose high word comes first.
    HighWordFirst,
    /// Padding, if any is needed, fills up the byte from this bit on.
    Alignment(u64),
    /// Nothing refers to the inside of an item of the list that opens next, except from that item.
    /// An edit then reads only one of them.
    SeparateItems,
    /// The open node is an item that its list can do without.
    Removable,
    /// The open node has offsets that are not declared, so nothing in it may move.
    Immovable,
}

impl<M: Mode> Cursor<'_, M> {
    /// Declares a relation. The fast path has no code for it.
    #[inline(always)]
    pub fn relate(&mut self, relation: Relation) {
        if self.is_visited()
            && let Some(visitor) = &mut self.visitor
        {
            visitor.relation(relation);
        }
    }

    /// Declares that the last leaf counts `length` bytes from the offset `from`.
    #[inline(always)]
    pub fn spans(&mut self, from: u64, length: impl Into<u64>) {
        let to = from + length.into();
        self.relate(Relation::Distance { from, to });
    }

    /// Declares that the last leaf counts the `length` bytes that follow it.
    #[inline(always)]
    pub fn spans_next(&mut self, length: impl Into<u64>) {
        self.spans(self.offset(), length);
    }

    /// Declares that the last leaf is the width in bits of the later leaves with these `names`.
    #[inline(always)]
    pub fn width_of(&mut self, names: &'static [&'static str]) {
        self.relate(Relation::Width { names, bias: 0 });
    }
}
