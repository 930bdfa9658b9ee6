//! Passing over plain items while nobody listens.
//!
//! Most items of code and of shapes can hold no fault, and their first bytes say how long they are. Counting those needs
//! no path and no value, and so stays in registers. Any other item is left to the parser, which alone names fields.

use crate::limits::MAX_DEPTH;
use crate::list::LOOKAHEAD;
use crate::{Cursor, Item};

/// So that a list still leaves its checkpoints.
const MAX_RUN: u32 = 256;

/// An item that the parser would read without a finding.
#[derive(Clone, Copy)]
pub struct Plain {
    /// Its size.
    pub bits: u32,
    /// How many leaves it has.
    pub leaves: u32,
}

impl Cursor<'_> {
    /// In a turn of a list, passes the items that `measure` finds plain, and tells `passed` the first bit of each.
    ///
    /// `measure` gets the 8 bytes in which an item starts, and how many bits of the first come before it.
    #[inline(always)]
    pub fn pass_plain(
        &mut self,
        measure: impl Fn([u8; 8], u32) -> Option<Plain>,
        mut passed: impl FnMut(u64, [u8; 8]),
    ) -> Option<Item> {
        if self.listening || self.trail.depth() + 1 >= MAX_DEPTH {
            return None;
        }
        let end = if self.limit == self.frame_end { self.limit } else { self.limit.saturating_sub(LOOKAHEAD) };
        let (mut position, mut leaves, mut items) = (self.position, 0, 0);
        while items < MAX_RUN
            && let Some(&bytes) = self.bytes.get((position / 8) as usize..).and_then(<[u8]>::first_chunk)
            && let Some(plain) = measure(bytes, position as u32 % 8)
            && position + u64::from(plain.bits) <= end
        {
            passed(position, bytes);
            (position, leaves, items) = (position + u64::from(plain.bits), leaves + plain.leaves, items + 1);
        }
        self.position = position;
        self.leaves += u64::from(leaves);
        (items > 0).then_some(Item::Several(items))
    }
}
