//! Taking stock of a file that has been read: its text, scripts, assets and embedded files.

mod overview;
mod products;
mod related;
mod strings;

use std::cell::RefCell;
use std::ops::Range;

use packlens_base::printable;
use packlens_cursor::limits::MAX_LISTED;
use packlens_cursor::{Count, Observer, Place};
use packlens_protocol::contents::{self, AssetKind, InventoryItem, Line, Page, StringFilter};
use packlens_protocol::path;
use packlens_swf::contents::{Contents, Inventory, ReferenceCache, ScriptCode};
use packlens_swf::events::Listener;

use crate::Document;
use crate::content::{Content, MOVIE};
use crate::scan::{Pass, QUIET_STRIDE};
pub use products::ExportedFile;
pub use strings::Text;
pub(crate) use strings::find_in_any_case;

packlens_cursor::finding_kinds! {
    /// The findings about taking stock.
    HOLDINGS_FINDINGS {
        INVENTORY_FULL = Error "inventory-limit" "The file has more strings, scripts, assets and uses than are listed.";
    }
}

#[derive(Default)]
pub(crate) struct Holdings {
    pub inventory: Inventory,
    pass: Pass,
    is_inventoried: bool,
    /// The numbers of the passages that have an address, among the first so many.
    addresses: (Vec<u32>, usize),
    /// The numbers of those that the last filter let through.
    filtered: Option<(StringFilter, Vec<u32>)>,
    references: ReferenceCache,
    /// The script that was listed last.
    listing: Option<(u64, Vec<Line>)>,
}

impl Holdings {
    /// Drops what was decoded in an encoding that has been changed.
    pub fn forget_text(&mut self) {
        (self.filtered, self.listing) = (None, None);
    }
}

impl Document {
    /// Takes stock for a millisecond or so, once [`Self::step_reading`] is done. Returns `false` if there is nothing to do.
    pub fn step_taking_stock(&mut self) -> bool {
        self.step_inventory()
            || self.step_addresses()
            || self.prospector.step(&self.content, &self.source, &self.holdings.inventory.opaque)
    }

    /// Reads and takes stock. Returns `false` when both are done.
    pub fn step_to_holdings(&mut self) -> bool {
        self.step_reading() || self.step_taking_stock()
    }

    /// How much the file holds, once stock has been taken.
    pub fn holdings(&self) -> Option<contents::InventoryCounts> {
        let inventory = &self.holdings.inventory;
        (self.holdings.is_inventoried && self.prospector.is_finished()).then(|| contents::InventoryCounts {
            strings: inventory.passages.all().len() as u64,
            scripts: inventory.scripts().len() as u64,
            assets: inventory.asset_counts().collect(),
            embedded: self.embedded_count() as u64,
        })
    }

    /// A stretch of the list of scripts.
    pub fn scripts(&mut self, numbers: Range<u64>) -> Page<InventoryItem> {
        Page::of(self.holdings.inventory.scripts().len(), numbers, |number| self.script(number))
    }

    /// A stretch of the list of assets, or of those of one kind.
    pub fn assets(&mut self, kind: Option<AssetKind>, numbers: Range<u64>) -> Page<InventoryItem> {
        let all = self.holdings.inventory.assets().iter().enumerate();
        let wanted: Vec<_> =
            all.filter(|(_, asset)| kind.is_none_or(|kind| asset.kind() == kind)).map(|(number, _)| number).collect();
        Page::of(wanted.len(), numbers, |place| self.asset(wanted[place]))
    }

    /// A stretch of a script's disassembly.
    pub fn listing(&mut self, script: u64, numbers: Range<u64>) -> Page<Line> {
        let lines = self.kept_lines(script);
        Page::of(lines.len(), numbers, |number| Some(lines[number].clone()))
    }

    /// The number of the line of that disassembly which starts nearest before `offset`, if the script has that byte.
    pub fn line_at(&mut self, script: u64, offset: u64) -> Option<u64> {
        let is_inside = self.holdings.inventory.script_at(offset as usize) == Some(script as usize);
        let earlier = (0..)
            .zip(self.kept_lines(script))
            .filter(|(_, line)| line.offset == offset || is_inside && line.offset < offset);
        earlier.min_by_key(|(_, line)| offset - line.offset).map(|(number, _)| number)
    }

    fn kept_lines(&mut self, script: u64) -> &[Line] {
        let kept = self.holdings.listing.take().filter(|(listed, _)| *listed == script);
        let listing = kept.unwrap_or_else(|| (script, self.lines(script as usize)));
        &self.holdings.listing.insert(listing).1
    }

    pub(crate) fn contents(&self) -> Option<Contents<'_>> {
        let (movie, bytes) = (self.content.movie(&self.source)?, self.content.space_bytes(&self.source, true));
        Some(Contents { movie, bytes, inventory: &self.holdings.inventory })
    }

    pub(crate) fn script(&mut self, number: usize) -> Option<InventoryItem> {
        let script = self.holdings.inventory.scripts().get(number)?;
        let (title, offset) = (printable(&script.title), script.offset());
        Some(InventoryItem { number: number as u64, title, path: self.item_at(offset)?, kind: None, is_heavy: false })
    }

    pub(crate) fn asset(&mut self, number: usize) -> Option<InventoryItem> {
        let asset = self.holdings.inventory.assets().get(number)?;
        let (title, kind, offset) = (printable(&self.contents()?.title(asset)), Some(asset.kind()), asset.tag.start);
        let is_heavy = asset.is_heavy();
        Some(InventoryItem { number: number as u64, title, path: self.item_at(offset)?, kind, is_heavy })
    }

    /// The path of the innermost list item that has this byte of the movie.
    pub(crate) fn item_at(&mut self, offset: usize) -> Option<String> {
        Some(path::innermost_item(&self.reader(MOVIE)?.owner(offset as u64)?)?.to_owned())
    }

    fn lines(&mut self, script: usize) -> Vec<Line> {
        let paths: Vec<_> = match self.holdings.inventory.scripts().get(script).map(|script| script.code.clone()) {
            Some(ScriptCode::Actions(bytes)) => {
                let list = |first: String| Some(first.rsplit_once('/')?.0.to_owned());
                self.item_at(bytes.start).and_then(list).into_iter().collect()
            }
            Some(ScriptCode::Entries(offsets)) => {
                offsets.into_iter().filter_map(|offset| self.item_at(offset)).collect()
            }
            None => Vec::new(),
        };
        self.reader(MOVIE)
            .map(|mut reader| paths.iter().flat_map(|path| reader.listing(path)).collect())
            .unwrap_or_default()
    }

    fn step_inventory(&mut self) -> bool {
        if self.holdings.is_inventoried {
            return false;
        }
        let (is_payload, Holdings { inventory, pass, is_inventoried, .. }) =
            (self.is_text_in_payload(), &mut self.holdings);
        let bytes = self.content.space_bytes(&self.source, is_payload);
        if let Some((tree, movie)) = self.content.payload(&self.source).zip(self.content.movie(&self.source)) {
            let inventory = RefCell::new(&mut *inventory);
            let listener = Listener { hear: &|record| inventory.borrow_mut().hear(record, bytes), is_thorough: false };
            let movie = movie.heard_by(&listener);
            if pass.step(tree.space, QUIET_STRIDE / 4, &mut self.scan.index, Observer::Nobody, &|c| movie.describe(c)) {
                return true;
            }
        } else if !matches!(self.content, Content::Carrier(_)) {
            inventory.passages.add_runs(bytes, 0..bytes.len());
        }
        inventory.finish();
        if inventory.is_full() {
            let message =
                format!("Only the first {} strings, scripts, assets and uses are listed.", Count(MAX_LISTED, ""));
            self.scan.audit.findings.add(INVENTORY_FULL, || Place { path: String::new(), offset: 0, message });
        }
        for (kind, message) in inventory.findings() {
            self.scan.audit.findings.add(kind, || Place { path: String::new(), offset: 0, message });
        }
        *is_inventoried = true;
        true
    }
}
