//! The size and the cost of each kind of item in a file's main list, and the largest items of each
//! kind.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use packlens_protocol::sizes::Amount;

use super::Document;
use crate::tree::Extent;

/// This many items of a kind are kept for each measure. A treemap could not show smaller ones.
const KEPT: usize = 48;
const ITEMS_AT_ONCE: u32 = 2048;
/// A step ends once its items have this many bytes, since their cost takes a replay.
const BYTES_AT_ONCE: u64 = 32 * 1024;

#[derive(Default)]
pub(crate) struct ItemSizes {
    kinds: BTreeMap<&'static str, KindSizes>,
    /// How many items have been added, and the offset at which they end.
    count: u32,
    end: u64,
    /// The next items, which have been read but not added.
    waiting: VecDeque<Extent>,
    is_complete: bool,
}

#[derive(Clone, Default)]
pub(crate) struct KindSizes {
    pub total: Amount,
    /// Each with its index in the list.
    pub largest: Vec<(u32, Amount)>,
}

impl ItemSizes {
    /// The offset that sizing has reached. `None` once it is complete.
    pub fn sizing_at(&self) -> Option<u64> {
        (!self.is_complete).then_some(self.end)
    }

    pub fn kinds(&mut self) -> BTreeMap<&'static str, KindSizes> {
        self.kinds.values_mut().for_each(KindSizes::prune);
        self.kinds.clone()
    }

    fn add(&mut self, item: &Extent, cost: f64) {
        let amount = Amount {
            count: 1,
            size: item.bytes.end - item.bytes.start,
            cost,
        };
        let kind = self.kinds.entry(item.name).or_default();
        kind.total += amount;
        kind.largest.push((self.count, amount));
        if kind.largest.len() > 8 * KEPT {
            kind.prune();
        }
        self.count += 1;
        self.end = item.bytes.end;
    }
}

impl KindSizes {
    /// Keeps the largest by size, and the costliest of the rest.
    fn prune(&mut self) {
        self.largest.sort_by_key(|(_, amount)| Reverse(amount.size));
        self.largest
            .get_mut(KEPT..)
            .unwrap_or_default()
            .sort_by(|(_, a), (_, b)| b.cost.total_cmp(&a.cost));
        self.largest.truncate(2 * KEPT);
    }
}

impl Document {
    /// The path of the main list, if the format has one.
    pub(crate) fn main_list_path(&self) -> Option<&'static str> {
        Some(self.file.format()?.main_list()?.path())
    }

    /// Sizes some more items, and returns whether there was anything to do.
    pub(super) fn size_items(&mut self) -> bool {
        let ItemSizes {
            count: first,
            end: start,
            is_complete: false,
            ..
        } = self.item_sizes
        else {
            return false;
        };
        if let Some(list) = self
            .main_list_path()
            .filter(|_| self.item_sizes.waiting.is_empty())
        {
            let extents = self
                .reader(list)
                .map(|mut reader| reader.extents(list, first..first + ITEMS_AT_ONCE));
            self.item_sizes.waiting = extents.unwrap_or_default().into();
        }
        let space = self.unpacked_space().unwrap_or_default();
        while self.item_sizes.end < start + BYTES_AT_ONCE
            && let Some(item) = self.item_sizes.waiting.pop_front()
        {
            let mapping = self
                .packets(space)
                .and_then(|mut packets| packets.map_output(&item.bytes));
            self.item_sizes
                .add(&item, mapping.map_or(0.0, |mapping| mapping.cost));
        }
        self.item_sizes.is_complete = self.item_sizes.count == first;
        true
    }
}
