//! Reading in haste, while nobody listens.
//!
//! Code has millions of small items, and keeping a path to each costs more than reading it. So a parser that takes any
//! [`Mode`] is compiled a second time, for a cursor that keeps none. That cursor gives up at anything unusual, and the
//! item is then read again with care.

use std::cell::Cell;
use std::marker::PhantomData;

use crate::index::{SPACING_BITS, SPACING_ITEMS};
use crate::limits::MAX_DEPTH;
use crate::{Cursor, Item, Parse, PathStack, Stop};

/// [`Full`] or [`Fast`].
pub trait Mode: Sized + 'static {
    /// Which of the two it is.
    const IS_HASTY: bool;

    /// See [`Cursor::careful`].
    fn careful<'c, 'a>(cursor: &'c mut Cursor<'a, Self>) -> Parse<&'c mut Cursor<'a>>;
}

/// The pace of a cursor that can do everything.
pub enum Full {}

/// The pace of a cursor that only reads and counts.
pub enum Fast {}

impl Mode for Full {
    const IS_HASTY: bool = false;

    #[inline(always)]
    fn careful<'c, 'a>(cursor: &'c mut Cursor<'a>) -> Parse<&'c mut Cursor<'a>> {
        Ok(cursor)
    }
}

impl Mode for Fast {
    const IS_HASTY: bool = true;

    #[inline(always)]
    fn careful<'c, 'a>(cursor: &'c mut Cursor<'a, Self>) -> Parse<&'c mut Cursor<'a>> {
        cursor.has_given_up.set(true);
        Err(Stop::Fault)
    }
}

impl<'a, P: Mode> Cursor<'a, P> {
    /// The cursor for what cannot be done in haste. A hasty one gives up its item here, whether or not that is passed on.
    #[inline(always)]
    pub fn careful(&mut self) -> Parse<&mut Cursor<'a>> {
        P::careful(self)
    }

    /// Makes a hasty cursor give up its item once that ends. It does nothing to a careful one.
    #[inline(always)]
    pub fn require_care(&self) {
        if P::IS_HASTY {
            self.has_given_up.set(true);
        }
    }

    /// A hasty cursor reads numbers without checking its limit, so each loop has to check it once for each item.
    #[inline(always)]
    pub(crate) fn check_overrun(&self) -> Parse {
        if P::IS_HASTY && self.position > self.limit { Err(Stop::Fault) } else { Ok(()) }
    }

    /// In a turn of a list, reads up to `most` items in haste, each given how many came before it in this turn.
    ///
    /// `item` must do no harm by being broken off and run again, and must not hold its own kind.
    #[inline(always)]
    pub fn hasten<C: Copy>(
        &mut self,
        most: u32,
        carry: &mut C,
        item: impl Fn(&mut Cursor<'a, Fast>, u32, &mut C) -> Parse,
    ) -> Option<Item> {
        if P::IS_HASTY || self.listening || self.position == self.needs_care || self.stack.depth() + 1 >= MAX_DEPTH {
            return None;
        }
        let mut hasty = self.hasty();
        let mut items = 0;
        let mut position = hasty.position;
        let mut leaves = 0;
        let mut kept = *carry;
        while items < most.min(SPACING_ITEMS) {
            let mut next = kept;
            if item(&mut hasty, items, &mut next).is_err() || hasty.has_given_up.get() || hasty.check_overrun().is_err()
            {
                // Late in a turn, it may only have run out of room.
                if items == 0 || hasty.limit - position >= SPACING_BITS / 2 {
                    self.needs_care = position;
                }
                break;
            }
            position = hasty.position;
            leaves = hasty.leaves;
            kept = next;
            items += 1;
        }
        *carry = kept;
        self.position = position;
        self.leaves += leaves;
        (items > 0).then_some(Item::Several(items))
    }

    /// It leaves no checkpoints, and so reads no further than they may lie apart.
    #[inline(always)]
    fn hasty(&self) -> Cursor<'a, Fast> {
        // Whole words are loaded, so the last bytes of the space are left to the careful cursor.
        let limit = self.limit.min(self.position + SPACING_BITS).min(self.size().saturating_sub(64)).max(self.position);
        Cursor {
            limit,
            quiet_limit: limit + 1,
            window: 0..limit,
            seeking: false,
            muted: self.muted || self.seeking,
            stack: PathStack::default(),
            leaves: 0,
            fault: None,
            index: None,
            audit: None,
            visitor: None,
            pace: PhantomData,
            bytes: self.bytes,
            position: self.position,
            frame_end: self.frame_end,
            listening: false,
            auditing: self.auditing,
            nodes_opened: 0,
            cut_is_reported: false,
            has_given_up: Cell::new(false),
            needs_care: u64::MAX,
        }
    }
}
