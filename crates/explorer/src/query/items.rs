//! Scripts and assets as the items of lists.

use std::ops::Range;

use packlens_base::printable;
use packlens_format::Tree;
use packlens_protocol::contents::{AssetKind, InventoryItem, Page};

use crate::document::Document;

impl Document {
    /// A page of the list of assets, or of those of one kind.
    pub fn assets(&mut self, kind: Option<AssetKind>, numbers: Range<u64>) -> Page<InventoryItem> {
        let wanted = self.asset_numbers(kind);
        Page::of(wanted.len(), numbers, |position| {
            self.asset(wanted[position])
        })
    }

    /// The numbers of the assets of one kind, or of all.
    pub(super) fn asset_numbers(&self, kind: Option<AssetKind>) -> Vec<usize> {
        let kinds = (0..)
            .map_while(|number| Some((number, self.inventory.contents()?.asset_kind(number)?)));
        let wanted = kinds.filter(|&(_, own)| kind.is_none_or(|kind| kind == own));
        wanted.map(|(number, _)| number).collect()
    }

    pub(crate) fn script(&mut self, number: usize) -> Option<InventoryItem> {
        let (title, offset) = self.inventory.contents()?.script(number)?;
        let title = printable(title);
        Some(InventoryItem {
            number: number as u64,
            title,
            path: self.item_at(offset)?,
            kind: None,
            is_heavy: false,
            has_glyphs: false,
        })
    }

    pub(crate) fn asset(&mut self, number: usize) -> Option<InventoryItem> {
        let contents = self.inventory.contents()?;
        let asset = contents.asset(self.file.view(), number)?;
        Some(InventoryItem {
            number: number as u64,
            title: printable(&asset.title),
            kind: contents.asset_kind(number),
            is_heavy: asset.is_heavy,
            has_glyphs: asset.has_glyphs,
            path: self.item_at(asset.offset)?,
        })
    }

    /// The path of the innermost list item that has this byte of the contents.
    pub(crate) fn item_at(&mut self, offset: usize) -> Option<String> {
        self.reader(self.contents_space().or(self.unpacked_space())?)?
            .item_at(offset)
    }
}
