//! Passing over plain items while nobody listens.
//!
//! Most instructions and edges can hold no fault, and their first bytes say how long they are. Which kind comes next is
//! too hard to predict, so they are measured without a branch. Any other item is left to the parser.

use crate::list::LOOKAHEAD;
use crate::{Cursor, Item, Mode};

/// An item that the parser would read without a finding.
#[derive(Clone, Copy)]
pub struct Plain {
    /// Its size.
    pub bits: u32,
    /// How many leaves it has.
    pub leaves: u32,
}

impl<P: Mode> Cursor<'_, P> {
    /// In a turn of a list, passes the items that `measure` finds plain, and tells `passed` the byte that each starts in.
    /// None starts past the next multiple of `block` bytes, which is at most 256, so that the list leaves its checkpoints.
    ///
    /// `measure` gets the 8 bytes in which an item starts, and how many bits of the first come before it.
    #[inline(always)]
    pub fn pass_plain(
        &mut self,
        block: u64,
        mut measure: impl FnMut([u8; 8], u32) -> Option<Plain>,
        mut passed: impl FnMut(usize),
    ) -> Option<Item> {
        if self.is_heard() {
            return None;
        }
        let end = if self.limit == self.frame_end { self.limit } else { self.limit.saturating_sub(LOOKAHEAD) };
        let bytes = &self.bytes[..self.bytes.len().min((self.offset() + 1).next_multiple_of(block) as usize + 7)];
        let (mut position, mut leaves, mut items) = (self.position, 0, 0);
        while let Some(&head) = bytes.get((position / 8) as usize..).and_then(<[u8]>::first_chunk)
            && let Some(plain) = measure(head, position as u32 % 8)
            && position + u64::from(plain.bits) <= end
        {
            passed((position / 8) as usize);
            (position, leaves, items) = (position + u64::from(plain.bits), leaves + plain.leaves, items + 1);
        }
        self.position = position;
        self.leaves += u64::from(leaves);
        (items > 0).then_some(Item::Several(items))
    }
}
