//! Where a selection is in the lists of strings, assets and files.

use std::ops::Range;

use packlens_protocol::contents::{AssetKind, ListName, StringFilter};

use crate::document::Document;

impl Document {
    /// The position in `list` of the entry that the field at `path`, or these `bytes` of it, belong to.
    pub fn position_in(&mut self, list: &ListName, path: &str, bytes: Range<u64>) -> Option<u64> {
        let space = self.find(path).ok()?.space;
        let position = match list {
            ListName::Strings(filter) if self.contents_space() == Some(&space) => {
                self.string_position(filter, bytes.start as usize..bytes.end as usize)
            }
            ListName::Strings(_) => None,
            ListName::Assets(kind) => self.asset_position(*kind, path),
            ListName::Files => self.members_touching(&space, bytes).first().copied(),
        };
        position.map(|position| position as u64)
    }

    fn asset_position(&mut self, kind: Option<AssetKind>, path: &str) -> Option<usize> {
        let number = self.related(path).asset?.number as usize;
        self.asset_numbers(kind).binary_search(&number).ok()
    }

    /// The string that starts at these `bytes`, or else the first that they touch.
    fn string_position(&mut self, filter: &StringFilter, bytes: Range<usize>) -> Option<usize> {
        let numbers = self.string_numbers(filter);
        let contents = self.inventory.contents()?;
        let spans = || {
            numbers
                .iter()
                .map(|&number| contents.string_span(number as usize).bytes)
        };
        let starting = spans().position(|span| span.start == bytes.start);
        starting
            .or_else(|| spans().position(|span| span.start < bytes.end && bytes.start < span.end))
    }
}
