//! Lists, and resuming one from a checkpoint.

use std::ops::Range;

use crate::index::Checkpoint;
use crate::stack::Children;
use crate::{Cursor, Fast, Mode, Parse, Visit};

/// The most bits that an item may peek at without reading them. A peek can be the first read of a
/// window, so a jump must land at least this far before one.
const LOOKAHEAD: u64 = 64;

/// The result of one call of a list's item parser. A call opens at most one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// It read an item, and more may follow.
    More,
    /// It read this many items with [`Cursor::fast_path`], and more may follow.
    Several(u32),
    /// It read the last item.
    Last,
    /// It read nothing, because the list has ended.
    None,
}

impl Item {
    #[inline(always)]
    fn items(self) -> u32 {
        if let Self::Several(items) = self {
            items
        } else {
            u32::from(self != Self::None)
        }
    }

    #[inline(always)]
    fn is_end(self) -> bool {
        matches!(self, Self::Last | Self::None)
    }
}

/// The result of reading a list.
#[derive(Clone, Copy, Debug)]
pub struct ListResult<C> {
    /// How many items it has.
    pub count: u32,
    /// The carry after its last item.
    pub carry: C,
}

impl<M: Mode> Cursor<'_, M> {
    /// Reads items until `item` reports the end. Their paths are `name/12`.
    ///
    /// `carry` holds all the state that passes from one item to the next, so a later walk can
    /// resume from a copy of it.
    #[inline]
    pub fn list<C: Copy + Send + 'static>(
        &mut self,
        name: &'static str,
        about: &'static str,
        carry: C,
        item: impl Fn(&mut Self, &mut C) -> Parse<Item>,
    ) -> Parse<ListResult<C>> {
        self.any_list(name, about, Children::Numbered, carry, |c, _, carry| {
            item(c, carry)
        })
    }

    /// Like [`Self::list`], but each item's path also names its kind: `name/12/Kind`.
    #[inline]
    pub fn mixed_list<C: Copy + Send + 'static>(
        &mut self,
        name: &'static str,
        about: &'static str,
        carry: C,
        item: impl Fn(&mut Self, u32, &mut C) -> Parse<Item>,
    ) -> Parse<ListResult<C>> {
        self.any_list(name, about, Children::NumberedAndNamed, carry, item)
    }

    /// Reads exactly `count` items, and passes each its index. Unless `count` is small, each must
    /// read at least one bit.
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

    /// Like [`Self::repeat`], but indexes and paths count from 1.
    #[inline]
    pub fn repeat_from_one<T>(
        &mut self,
        name: &'static str,
        about: &'static str,
        count: impl Into<u32>,
        item: impl Fn(&mut Self, u32) -> Parse<T>,
    ) -> Parse {
        self.counted(
            name,
            about,
            Children::NumberedFromOne,
            count.into(),
            |c, number| item(c, number + 1),
        )
    }

    /// Reads items of at least one byte up to the end of the frame, and returns their count.
    #[inline]
    pub fn repeat_to_end<T>(
        &mut self,
        name: &'static str,
        about: &'static str,
        item: impl Fn(&mut Self) -> Parse<T>,
    ) -> Parse<u32> {
        let read_item = |c: &mut Self, _: &mut ()| {
            if c.has(1)? {
                item(c).map(|_| Item::More)
            } else {
                Ok(Item::None)
            }
        };
        self.list(name, about, (), read_item)
            .map(|result| result.count)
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
        let read_item = |c: &mut Self, number, _: &mut ()| {
            if number < count {
                item(c, number).map(|_| Item::More)
            } else {
                Ok(Item::None)
            }
        };
        self.any_list(name, about, children, (), read_item)
            .map(drop)
    }

    #[inline]
    fn any_list<C: Copy + Send + 'static>(
        &mut self,
        name: &'static str,
        about: &'static str,
        children: Children,
        carry: C,
        item: impl Fn(&mut Self, u32, &mut C) -> Parse<Item>,
    ) -> Parse<ListResult<C>> {
        if M::IS_FAST {
            let mut result = ListResult { count: 0, carry };
            loop {
                let outcome = item(self, result.count, &mut result.carry)?;
                self.check_overrun()?;
                result.count += outcome.items();
                if outcome.is_end() {
                    return Ok(result);
                }
            }
        }
        let opened = self.open(name, about, children)?;
        let depth = self.stack.depth();
        let id = (self.position, depth);
        let first = Checkpoint {
            item: 0,
            bit: self.position,
            carry,
            is_end: false,
        };

        // The furthest item and bit to which the walk can jump without the observer missing
        // anything.
        let jump_limit = match opened.visit {
            _ if self.is_seeking => Some((
                u32::MAX,
                self.window
                    .start
                    .min(self.window.end)
                    .saturating_sub(LOOKAHEAD),
            )),
            _ if self.is_skipping => Some((u32::MAX, self.window.end)),
            Visit::EnterAt(item) => Some((item, self.window.end)),
            _ => None,
        };
        let mut current = jump_limit
            .and_then(|(item, bit)| self.index.as_ref()?.nearest(id, item, bit))
            .unwrap_or(first);
        let mut last_checkpoint = current;
        self.position = current.bit;

        let result = loop {
            self.stack.levels[depth].item = current.item;
            if current.is_end {
                break Ok(ListResult {
                    count: current.item,
                    carry: current.carry,
                });
            }
            let nodes_before = self.nodes_opened;
            match item(self, current.item, &mut current.carry) {
                Ok(outcome) => {
                    current.item += outcome.items();
                    current.bit = self.position;
                    current.is_end = outcome.is_end();
                }
                Err(stop) => {
                    self.stack.levels[depth].item += u32::from(self.nodes_opened != nodes_before);
                    break Err(stop);
                }
            }
            // Any long list keeps its end, however near its last checkpoint is.
            let behind = if current.is_end {
                &first
            } else {
                &last_checkpoint
            };
            if behind.is_far_behind(&current) {
                last_checkpoint = current;
                // The carry does not record a cut, so there must be no checkpoint after one.
                if !self.cut_is_reported
                    && let Some(index) = &mut self.index
                {
                    index.record(id, current);
                }
            }
        };
        self.close(opened, result)
    }
}

impl<'a> Cursor<'a> {
    /// Reads an item for each of `indexes`, which start at 0 or 1. `fast` is `item` compiled for
    /// [`Self::fast_path`].
    #[inline]
    pub fn repeat_fast(
        &mut self,
        name: &'static str,
        about: &'static str,
        indexes: Range<u32>,
        item: impl Fn(&mut Self, u32) -> Parse,
        fast: Option<&impl Fn(&mut Cursor<'a, Fast>, u32) -> Parse>,
    ) -> Parse {
        let read_item = |c: &mut Self, number, _: &mut ()| {
            let index = indexes.start + number;
            if index >= indexes.end {
                return Ok(Item::None);
            }
            if let Some(fast) = fast
                && let Some(run) = c.fast_path(indexes.end - index, &mut (), |c, done, ()| {
                    fast(c, index + done)
                })
            {
                return Ok(run);
            }
            item(c, index).map(|()| Item::More)
        };
        let children = if indexes.start == 0 {
            Children::Numbered
        } else {
            Children::NumberedFromOne
        };
        self.any_list(name, about, children, (), read_item)
            .map(drop)
    }
}
