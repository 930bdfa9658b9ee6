//! The lists of scripts and assets, and the disassembly of a script.

use std::ops::Range;

use packlens_base::printable;
use packlens_format::{Contents, Listing, Tree};
use packlens_protocol::contents::{AssetKind, InventoryItem, ListingLine, Page};

use crate::document::Document;

impl Document {
    /// A page of the list of scripts.
    pub fn scripts(&mut self, numbers: Range<u64>) -> Page<InventoryItem> {
        let count = self.inventory.contents().map_or(0, Contents::script_count);
        Page::of(count, numbers, |number| self.script(number))
    }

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

    /// A page of a script's disassembly.
    pub fn listing(&mut self, script: u64, numbers: Range<u64>) -> Page<ListingLine> {
        let lines = &self.kept_listing(script as usize).lines;
        Page::of(lines.len(), numbers, |number| Some(lines[number].clone()))
    }

    /// The number of the line of that disassembly which starts nearest before `offset`, if the
    /// script has that byte.
    pub fn line_at(&mut self, script: u64, offset: u64) -> Option<u64> {
        let is_inside =
            self.inventory.contents()?.script_at(offset as usize) == Some(script as usize);
        let lines = (0..).zip(&self.kept_listing(script as usize).lines);
        let earlier =
            lines.filter(|(_, line)| line.offset == offset || is_inside && line.offset < offset);
        earlier
            .min_by_key(|(_, line)| offset - line.offset)
            .map(|(number, _)| number)
    }

    fn kept_listing(&mut self, script: usize) -> &Listing {
        let kept = self
            .inventory
            .listing
            .take()
            .filter(|(number, _)| *number == script);
        let listing = kept.unwrap_or_else(|| (script, self.disassemble(script)));
        &self.inventory.listing.insert(listing).1
    }

    /// A script's lines. If a limit has kept some out, the last one says so.
    pub(crate) fn disassemble(&mut self, script: usize) -> Listing {
        let Some(space) = self.inventory.contents().map(Contents::space) else {
            return Listing::default();
        };
        let parts = self.with_reader(space);
        let Some((contents, mut reader)) = parts.contents.zip(parts.reader) else {
            return Listing::default();
        };
        let mut listing = contents.listing(script, &mut reader);
        if let Some(omission) = listing.omission.clone() {
            let offset = listing.lines.last().map_or(0, |last| last.offset);
            listing.lines.push(ListingLine {
                offset,
                depth: 0,
                name: ";".into(),
                label: omission,
            });
        }
        listing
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
