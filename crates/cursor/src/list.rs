//! Lists, and starting in the middle of one.

use std::ops::Range;

use crate::index::Checkpoint;
use crate::stack::Children;
use crate::{Cursor, Fast, Mode, Parse, Visit};

/// The most bits that an item may peek at without reading them. A peek can be the first read of a window, so a jump
/// must land at least this far before one.
const LOOKAHEAD: u64 = 64;

/// What one turn of a list did. A turn reads at most one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// It read an item, and more may follow.
    More,
    /// It read so many with [`Cursor::hasten`], and more may follow.
    Several(u32),
    /// It read the last item.
    Last,
    /// It read nothing, as the list is over.
    None,
}

impl Item {
    #[inline(always)]
    fn items(self) -> u32 {
        if let Self::Several(items) = self { items } else { u32::from(self != Self::None) }
    }

    #[inline(always)]
    fn is_end(self) -> bool {
        matches!(self, Self::Last | Self::None)
    }
}

/// A list that has been read.
#[derive(Clone, Copy, Debug)]
pub struct Listed<C> {
    /// How many items it has.
    pub count: u32,
    /// The carry after the last of them.
    pub carry: C,
}

impl<P: Mode> Cursor<'_, P> {
    /// Items, for as long as `item` says. Their paths are `name/12`.
    ///
    /// All that one item hands the next is in `carry`, so a later walk can start from a copy of it.
    #[inline]
    pub fn list<C: Copy + Send + 'static>(
        &mut self,
        name: &'static str,
        about: &'static str,
        carry: C,
        item: impl Fn(&mut Self, &mut C) -> Parse<Item>,
    ) -> Parse<Listed<C>> {
        self.any_list(name, about, Children::Numbered, carry, |c, _, carry| item(c, carry))
    }

    /// Like [`Self::list`], but each item's path also names its kind: `name/12/Kind`.
    #[inline]
    pub fn mixed_list<C: Copy + Send + 'static>(
        &mut self,
        name: &'static str,
        about: &'static str,
        carry: C,
        item: impl Fn(&mut Self, u32, &mut C) -> Parse<Item>,
    ) -> Parse<Listed<C>> {
        self.any_list(name, about, Children::NumberedAndNamed, carry, item)
    }

    /// Exactly `count` items, each given its index. Unless `count` is small, each must read at least one bit.
    #[inline]
    pub fn repeat<T>(
        &mut self,
        name: &'static str,
        about: &'static str,
        count: impl Into<u32>,
        item: impl Fn(&mut Self, u32) -> Parse<T>,
    ) -> Parse {
        self.counted(name, about, Children::Numbered, count.into(), item)
    }

    /// Like [`Self::repeat`], for items that their format numbers from 1. Their paths do too.
    #[inline]
    pub fn repeat_from_one<T>(
        &mut self,
        name: &'static str,
        about: &'static str,
        count: impl Into<u32>,
        item: impl Fn(&mut Self, u32) -> Parse<T>,
    ) -> Parse {
        self.counted(name, about, Children::NumberedFromOne, count.into(), |c, place| item(c, place + 1))
    }

    /// Items up to the end of the frame, each of at least one byte. Returns how many there are.
    #[inline]
    pub fn repeat_to_end<T>(
        &mut self,
        name: &'static str,
        about: &'static str,
        item: impl Fn(&mut Self) -> Parse<T>,
    ) -> Parse<u32> {
        let turn = |c: &mut Self, _: &mut ()| if c.has(1)? { item(c).map(|_| Item::More) } else { Ok(Item::None) };
        self.list(name, about, (), turn).map(|listed| listed.count)
    }

    #[inline]
    fn counted<T>(
        &mut self,
        name: &'static str,
        about: &'static str,
        children: Children,
        count: u32,
        item: impl Fn(&mut Self, u32) -> Parse<T>,
    ) -> Parse {
        let turn = |c: &mut Self, place, _: &mut ()| match place < count {
            true => item(c, place).map(|_| Item::More),
            false => Ok(Item::None),
        };
        self.any_list(name, about, children, (), turn).map(drop)
    }

    #[inline]
    fn any_list<C: Copy + Send + 'static>(
        &mut self,
        name: &'static str,
        about: &'static str,
        children: Children,
        carry: C,
        item: impl Fn(&mut Self, u32, &mut C) -> Parse<Item>,
    ) -> Parse<Listed<C>> {
        if P::IS_HASTY {
            let mut listed = Listed { count: 0, carry };
            loop {
                let turn = item(self, listed.count, &mut listed.carry)?;
                self.check_overrun()?;
                listed.count += turn.items();
                if turn.is_end() {
                    return Ok(listed);
                }
            }
        }
        let opened = self.open(name, about, children)?;
        let depth = self.stack.depth();
        let id = (self.position, depth);
        let first = Checkpoint { item: 0, bit: self.position, carry, is_end: false };

        // The furthest item and bit that may be jumped to without anyone missing anything.
        let unwanted = match opened.visit {
            _ if self.seeking => Some((u32::MAX, self.window.start.min(self.window.end).saturating_sub(LOOKAHEAD))),
            _ if self.muted => Some((u32::MAX, self.window.end)),
            Visit::EnterAt(item) => Some((item, self.window.end)),
            _ => None,
        };
        let mut now = unwanted.and_then(|(item, bit)| self.index.as_ref()?.nearest(id, item, bit)).unwrap_or(first);
        let mut kept = now;
        self.position = now.bit;

        let result = loop {
            self.stack.steps[depth].item = now.item;
            if now.is_end {
                break Ok(Listed { count: now.item, carry: now.carry });
            }
            let nodes_before = self.nodes_opened;
            match item(self, now.item, &mut now.carry) {
                Ok(turn) => {
                    now.item += turn.items();
                    (now.bit, now.is_end) = (self.position, turn.is_end());
                }
                Err(stop) => {
                    self.stack.steps[depth].item += u32::from(self.nodes_opened != nodes_before);
                    break Err(stop);
                }
            }
            // Any long list keeps its end, however near its last checkpoint is.
            let behind = if now.is_end { &first } else { &kept };
            if behind.is_far_behind(&now) {
                kept = now;
                // Whether the data is cut is not in the carry, so from there on nothing may be jumped.
                if let (false, Some(index)) = (self.cut_is_reported, &mut self.index) {
                    index.record(id, now);
                }
            }
        };
        self.close(opened, result)
    }
}

impl<'a> Cursor<'a> {
    /// An item for each of `indexes`, which start at 0 or 1. `hasty` is `item` at the other pace, as for [`Self::hasten`].
    #[inline]
    pub fn repeat_in_haste(
        &mut self,
        name: &'static str,
        about: &'static str,
        indexes: Range<u32>,
        item: impl Fn(&mut Self, u32) -> Parse,
        hasty: Option<&impl Fn(&mut Cursor<'a, Fast>, u32) -> Parse>,
    ) -> Parse {
        let turn = |c: &mut Self, place, _: &mut ()| {
            let index = indexes.start + place;
            if index >= indexes.end {
                return Ok(Item::None);
            }
            let run =
                hasty.and_then(|hasty| c.hasten(indexes.end - index, &mut (), |c, done, ()| hasty(c, index + done)));
            run.map_or_else(|| item(c, index).map(|()| Item::More), Ok)
        };
        let children = if indexes.start == 0 { Children::Numbered } else { Children::NumberedFromOne };
        self.any_list(name, about, children, (), turn).map(drop)
    }
}
