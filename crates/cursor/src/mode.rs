//! The fast path: the same parser, compiled for a cursor that only validates and counts.
//!
//! Code and shapes have millions of small items, and tracking the path to each costs more than
//! reading it. A parser that is generic over [`Mode`] is compiled a second time for a cursor that
//! has no path, visitor or diagnostics. That cursor aborts at anything unusual, and the full cursor
//! then reads the item again.

use std::cell::Cell;
use std::marker::PhantomData;

use crate::index::{SPACING_BITS, SPACING_ITEMS};
use crate::limits::MAX_DEPTH;
use crate::{Cursor, Item, Parse, PathStack, Stop};

/// The mode of a [`Cursor`]: [`Full`] or [`Fast`].
pub trait Mode: Sized + 'static {
    /// Whether this is [`Fast`].
    const IS_FAST: bool;

    /// See [`Cursor::full`].
    fn full<'c, 'a>(cursor: &'c mut Cursor<'a, Self>) -> Parse<&'c mut Cursor<'a>>;
}

/// The mode of a cursor that tracks paths, calls the visitor and reports findings.
pub enum Full {}

/// The mode of a cursor that only reads and counts.
pub enum Fast {}

impl Mode for Full {
    const IS_FAST: bool = false;

    #[inline(always)]
    fn full<'c, 'a>(cursor: &'c mut Cursor<'a>) -> Parse<&'c mut Cursor<'a>> {
        Ok(cursor)
    }
}

impl Mode for Fast {
    const IS_FAST: bool = true;

    #[inline(always)]
    fn full<'c, 'a>(cursor: &'c mut Cursor<'a, Self>) -> Parse<&'c mut Cursor<'a>> {
        cursor.is_aborted.set(true);
        Err(Stop::Fault)
    }
}

impl<'a, M: Mode> Cursor<'a, M> {
    /// Returns this cursor in [`Full`] mode. A fast cursor aborts its item instead, even if the
    /// caller ignores the error.
    #[inline(always)]
    pub fn full(&mut self) -> Parse<&mut Cursor<'a>> {
        M::full(self)
    }

    /// Makes a fast cursor discard its current item, which the full cursor then reads. In [`Full`]
    /// mode it does nothing.
    #[inline(always)]
    pub fn abort_fast_path(&self) {
        if M::IS_FAST {
            self.is_aborted.set(true);
        }
    }

    /// A fast cursor reads numbers without checking its limit, so each loop checks it once an item.
    #[inline(always)]
    pub(crate) fn check_overrun(&self) -> Parse {
        if M::IS_FAST && self.position > self.limit {
            Err(Stop::Fault)
        } else {
            Ok(())
        }
    }

    /// Reads up to `most` items of the open list on the fast path. It returns `None` if it read
    /// none, and the caller then reads one item itself.
    ///
    /// `item` gets the number of items that this call has read so far. It must be safe to abort and
    /// run again, and must not be recursive.
    #[inline(always)]
    pub fn fast_path<C: Copy>(
        &mut self,
        most: u32,
        carry: &mut C,
        item: impl Fn(&mut Cursor<'a, Fast>, u32, &mut C) -> Parse,
    ) -> Option<Item> {
        if M::IS_FAST
            || self.is_visiting
            || self.position == self.aborted_at
            || self.stack.depth() + 1 >= MAX_DEPTH
        {
            return None;
        }
        let mut fast = self.fast_cursor();
        let mut items = 0;
        let mut position = fast.position;
        let mut leaves = 0;
        let mut kept = *carry;
        while items < most.min(SPACING_ITEMS) {
            let mut next = kept;
            let result = item(&mut fast, items, &mut next).and_then(|()| fast.check_overrun());
            if result.is_err() || fast.is_aborted.get() {
                // An item near the limit may only have run out of room, so it gets another try.
                if items == 0 || fast.limit - position >= SPACING_BITS / 2 {
                    self.aborted_at = position;
                }
                break;
            }
            position = fast.position;
            leaves = fast.leaves;
            kept = next;
            items += 1;
        }
        *carry = kept;
        self.position = position;
        self.leaves += leaves;
        (items > 0).then_some(Item::Several(items))
    }

    /// A fast cursor leaves no checkpoints, so its limit is the distance between two of them.
    #[inline(always)]
    fn fast_cursor(&self) -> Cursor<'a, Fast> {
        // It loads 8 bytes at a time, so the last bytes of the space are left to the full cursor.
        let limit = self
            .limit
            .min(self.position + SPACING_BITS)
            .min(self.size().saturating_sub(64))
            .max(self.position);
        Cursor {
            limit,
            unvisited_limit: limit + 1,
            window: 0..limit,
            is_seeking: false,
            is_skipping: self.is_skipping || self.is_seeking,
            stack: PathStack::default(),
            leaves: 0,
            fault: None,
            index: None,
            diagnostics: None,
            visitor: None,
            mode: PhantomData,
            bytes: self.bytes,
            position: self.position,
            frame_end: self.frame_end,
            is_visiting: false,
            is_validating: self.is_validating,
            is_muted: false,
            nodes_opened: 0,
            cut_is_reported: false,
            is_aborted: Cell::new(false),
            aborted_at: u64::MAX,
        }
    }
}
