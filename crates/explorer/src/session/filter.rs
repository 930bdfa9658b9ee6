//! Showing only one kind of tag in the main timeline.

use packlens_swf::TAGS_PATH;

use crate::Document;

/// Which items of the list of tags have rows.
pub(super) struct Filter {
    pub kind: String,
    items: Vec<u32>,
}

impl Filter {
    pub const LIST: &str = TAGS_PATH;

    pub fn new(kind: String) -> Self {
        Self { kind, items: Vec::new() }
    }

    /// Takes in the tags that have been read since the last time.
    pub fn refresh(&mut self, document: &Document) {
        if let Some(catalog) = document.content.catalog() {
            catalog.with_tags_named(&self.kind, |items| self.items.extend(&items[self.items.len()..]));
        }
    }

    pub fn count(&self) -> u32 {
        self.items.len() as u32
    }

    /// The item that the row with this position shows.
    pub fn item(&self, position: u32) -> u32 {
        self.items[position as usize]
    }

    /// The position of an item's row, if it has one.
    pub fn position(&self, item: u32) -> Option<u32> {
        self.items.binary_search(&item).ok().map(|position| position as u32)
    }
}
