//! Where a file's bytes and bits go.

use packlens_protocol::sizes::{ItemKind, SizedItem, Sizes};

use crate::document::Document;

impl Document {
    /// The sizes of the main list's items and of the packets, as far as the analysis has got.
    pub fn sizes(&mut self) -> Sizes {
        let list = self.main_list_path().unwrap_or_default();
        let mut items = Vec::new();
        for (name, kind) in self.item_sizes.kinds() {
            let item = |(index, amount)| {
                let entry = self.find(&format!("{list}/{index}")).ok()?.entry;
                Some(SizedItem {
                    path: entry.path,
                    label: entry.label.text,
                    amount,
                })
            };
            let largest = kind.largest.into_iter().filter_map(item).collect();
            items.push(ItemKind {
                name: name.to_owned(),
                amount: kind.total,
                largest,
            });
        }
        let packets = self.unpacked_space().and_then(|space| self.packets(space));
        Sizes {
            items,
            packet_stats: packets.map(|packets| packets.trace.stats()),
        }
    }
}
