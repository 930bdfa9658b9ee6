//! The size and the cost of each kind of item in a list or a record, and the largest of each kind.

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

/// The sizing of one node. A record's items are its fields, and the items of the lists among them.
#[derive(Default)]
pub(crate) struct ItemSizes {
    /// The path of the node, and then of each list directly inside it.
    pub parents: Vec<String>,
    kinds: BTreeMap<&'static str, KindSizes>,
    /// The next item to read.
    next: ItemId,
    /// The offset at which the last item that was added ends.
    end: u64,
    /// The items that have been read but not added.
    waiting: VecDeque<(ItemId, Extent)>,
    is_complete: bool,
}

/// Names an item by the index of its parent's path, and its position among that parent's children.
#[derive(Clone, Copy, Default)]
pub(crate) struct ItemId {
    pub parent: usize,
    pub position: u32,
}

#[derive(Clone, Default)]
pub(crate) struct KindSizes {
    pub total: Amount,
    pub largest: Vec<(ItemId, Amount)>,
}

impl ItemSizes {
    /// Starts on the node at `path`.
    pub fn of(path: &str, document: &mut Document) -> Self {
        let mut sizes = Self {
            parents: vec![path.to_owned()],
            ..Self::default()
        };
        if document.find(path).is_ok_and(|found| found.entry.is_list) {
            return sizes;
        }
        sizes.next.parent = 1;
        let fields = document
            .reader(path)
            .map(|mut reader| reader.children(path, 0..u32::MAX));
        for (position, field) in (0..).zip(fields.unwrap_or_default()) {
            let is_overlay = field.has_more && field.leaf.is_none();
            if field.is_list {
                sizes.parents.push(field.path);
            } else if !is_overlay {
                let extent = Extent {
                    name: field.name,
                    bytes: field.span.start / 8..field.span.end / 8,
                };
                sizes.waiting.push_back((
                    ItemId {
                        parent: 0,
                        position,
                    },
                    extent,
                ));
            }
        }
        sizes
    }

    /// The offset that sizing has reached. `None` once it is complete.
    pub fn sizing_at(&self) -> Option<u64> {
        (!self.is_complete).then_some(self.end)
    }

    pub fn kinds(&mut self) -> BTreeMap<&'static str, KindSizes> {
        self.kinds.values_mut().for_each(KindSizes::prune);
        self.kinds.clone()
    }

    /// Sizes some more items, and returns whether there was anything to do.
    pub fn step(&mut self, document: &mut Document) -> bool {
        if self.is_complete {
            return false;
        }
        if self.waiting.is_empty() {
            self.read_items(document);
        }
        let space = document.unpacked_space().unwrap_or_default();
        let mut bytes = 0;
        while bytes < BYTES_AT_ONCE
            && let Some((id, item)) = self.waiting.pop_front()
        {
            let mapping = document
                .packets(space)
                .and_then(|mut packets| packets.map_output(&item.bytes));
            self.add(id, &item, mapping.map_or(0.0, |mapping| mapping.cost));
            bytes += item.bytes.end - item.bytes.start;
        }
        true
    }

    fn read_items(&mut self, document: &mut Document) {
        let ItemId {
            parent,
            position: first,
        } = self.next;
        let Some(list) = self.parents.get(parent) else {
            self.is_complete = true;
            return;
        };
        let extents = document
            .reader(list)
            .map(|mut reader| reader.extents(list, first..first + ITEMS_AT_ONCE));
        let ids = (first..).map(|position| ItemId { parent, position });
        self.waiting.extend(ids.zip(extents.unwrap_or_default()));
        self.next = match self.waiting.len() as u32 {
            0 => ItemId {
                parent: parent + 1,
                position: 0,
            },
            count => ItemId {
                parent,
                position: first + count,
            },
        };
    }

    fn add(&mut self, id: ItemId, item: &Extent, cost: f64) {
        let amount = Amount {
            count: 1,
            size: item.bytes.end - item.bytes.start,
            cost,
        };
        let kind = self.kinds.entry(item.name).or_default();
        kind.total += amount;
        kind.largest.push((id, amount));
        if kind.largest.len() > 8 * KEPT {
            kind.prune();
        }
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

    /// Sizes some more of the main list's items, and returns whether there was anything to do.
    pub(super) fn size_items(&mut self) -> bool {
        let mut sizes = std::mem::take(&mut self.item_sizes);
        if sizes.parents.is_empty() {
            sizes
                .parents
                .extend(self.main_list_path().map(str::to_owned));
        }
        let has_worked = sizes.step(self);
        self.item_sizes = sizes;
        has_worked
    }
}
