//! Checkpoints inside long lists, from which a later walk can start.

use std::any::Any;
use std::collections::BTreeMap;

/// A list keeps a checkpoint after so many items or bits. That bounds a replay, at about 8 MB for
/// 50 million items.
pub(crate) const SPACING_ITEMS: u32 = 256;
pub(crate) const SPACING_BITS: u64 = 4096 * 8;

/// The checkpoints of one space's long lists. They make a walk faster, and never change its result.
#[derive(Default)]
pub struct Index(BTreeMap<ListId, Box<dyn Any + Send>>);

/// A list's first bit and its depth. Two lists that share both are empty, and so not long.
pub(crate) type ListId = (u64, usize);

/// The state that is needed to resume a list at one of its items.
#[derive(Clone, Copy)]
pub(crate) struct Checkpoint<C> {
    pub item: u32,
    pub bit: u64,
    pub carry: C,
    /// Whether this is the end of the list.
    pub is_end: bool,
}

impl<C> Checkpoint<C> {
    /// Whether `later` is far enough on to be worth keeping.
    #[inline]
    pub fn is_far_behind(&self, later: &Self) -> bool {
        later.item - self.item >= SPACING_ITEMS || later.bit - self.bit >= SPACING_BITS
    }
}

impl Index {
    /// The last checkpoint of `list` that is not past `item` or `bit`.
    pub(crate) fn nearest<C: Copy + 'static>(
        &self,
        list: ListId,
        item: u32,
        bit: u64,
    ) -> Option<Checkpoint<C>> {
        let checkpoints: &Vec<Checkpoint<C>> = self.0.get(&list)?.downcast_ref()?;
        let usable = checkpoints
            .partition_point(|checkpoint| checkpoint.item <= item && checkpoint.bit <= bit);
        checkpoints[..usable].last().copied()
    }

    #[cold]
    pub(crate) fn record<C: Send + 'static>(&mut self, list: ListId, checkpoint: Checkpoint<C>) {
        let entry = self
            .0
            .entry(list)
            .or_insert_with(|| Box::new(Vec::<Checkpoint<C>>::new()));
        let Some(checkpoints) = entry.downcast_mut::<Vec<Checkpoint<C>>>() else {
            return;
        };
        if checkpoints
            .last()
            .is_none_or(|last| (last.item, last.is_end) < (checkpoint.item, checkpoint.is_end))
        {
            checkpoints.push(checkpoint);
        }
    }
}
