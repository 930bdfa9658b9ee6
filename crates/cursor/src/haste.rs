//! Reading in haste, while nobody listens.
//!
//! Code has millions of small items, and keeping a path to each costs more than reading it. So a parser that takes any
//! [`Mode`] is compiled a second time, for a cursor that keeps none. That cursor gives up at anything unusual, and the
//! item is then read again with care.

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
        cursor.has_given_up = true;
        Err(Stop::Fault)
    }
}

impl<'a, P: Mode> Cursor<'a, P> {
    /// The cursor for what cannot be done in haste. A hasty one gives up its item here, whether or not that is passed on.
    #[inline(always)]
    pub fn careful(&mut self) -> Parse<&mut Cursor<'a>> {
        P::careful(self)
    }
}

impl<'a> Cursor<'a> {
    /// In a turn of a list, reads up to `most` items in haste, each given how many came before it in this turn.
    ///
    /// `item` must do no harm by being broken off and run again, and must not hold its own kind.
    #[inline(always)]
    pub fn hasten(&mut self, most: u32, item: impl Fn(&mut Cursor<'a, Fast>, u32) -> Parse) -> Option<Item> {
        if self.listening || self.position == self.needs_care || self.stack.depth() + 1 >= MAX_DEPTH {
            return None;
        }
        let (mut hasty, mut items) = (self.hasty(), 0);
        let (mut position, mut leaves) = (hasty.position, 0);
        while items < most.min(SPACING_ITEMS) {
            if item(&mut hasty, items).is_err() || hasty.has_given_up {
                // Late in a turn, it may only have run out of room.
                if items == 0 || hasty.limit - position >= SPACING_BITS / 2 {
                    self.needs_care = position;
                }
                break;
            }
            (position, leaves, items) = (hasty.position, hasty.leaves, items + 1);
        }
        self.position = position;
        self.leaves += leaves;
        (items > 0).then_some(Item::Several(items))
    }

    /// It leaves no checkpoints, and so reads no further than they may lie apart.
    #[inline(always)]
    fn hasty(&self) -> Cursor<'a, Fast> {
        let limit = self.limit.min(self.position + SPACING_BITS);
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
            has_given_up: false,
            needs_care: u64::MAX,
        }
    }
}
