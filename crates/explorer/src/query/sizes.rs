//! Where a file's bytes and bits go.

use std::mem::take;

use packlens_protocol::sizes::{Amount, ItemKind, SizedItem, Sizes};

use crate::document::{Document, ItemId, ItemSizes};

impl Document {
    /// The sizes of the main list's items and of the packets, as far as the analysis has got.
    pub fn sizes(&mut self) -> Sizes {
        let mut sizes = take(&mut self.item_sizes);
        let items = self.item_kinds(&mut sizes);
        self.item_sizes = sizes;
        let packets = self.unpacked_space().and_then(|space| self.packets(space));
        Sizes {
            items,
            packet_stats: packets.map(|packets| packets.trace.stats()),
        }
    }

    /// Sizes the parts of the node at `path` for as long as `has_time`. Returns them once all are
    /// sized. Until then, a call with the same path continues the work.
    pub fn part_sizes(&mut self, path: &str, has_time: impl Fn() -> bool) -> Option<Vec<ItemKind>> {
        let unfinished = self
            .part_sizes
            .take()
            .filter(|sizes| sizes.parents[0] == path);
        let mut sizes = unfinished.unwrap_or_else(|| ItemSizes::of(path, self));
        while sizes.step(self) {
            if !has_time() {
                self.part_sizes = Some(sizes);
                return None;
            }
        }
        Some(self.item_kinds(&mut sizes))
    }

    fn item_kinds(&mut self, sizes: &mut ItemSizes) -> Vec<ItemKind> {
        let mut kinds = Vec::new();
        for (name, kind) in sizes.kinds() {
            let item = |(ItemId { parent, position }, amount)| {
                self.sized_item(&sizes.parents[parent], position, amount)
            };
            let largest = kind.largest.into_iter().filter_map(item).collect();
            kinds.push(ItemKind {
                name: name.to_owned(),
                amount: kind.total,
                largest,
            });
        }
        kinds
    }

    fn sized_item(&mut self, parent: &str, position: u32, amount: Amount) -> Option<SizedItem> {
        let entry = self
            .reader(parent)?
            .children(parent, position..position + 1)
            .pop()?;
        Some(SizedItem {
            has_parts: entry.leaf.is_none(),
            path: entry.path,
            label: entry.label.text,
            amount,
        })
    }
}
