//! Showing only one kind of item in a file's main list.

use crate::document::Document;

/// Which items of the main list have rows.
pub(super) struct Filter {
    /// The path of the list.
    pub list: &'static str,
    pub kind: String,
    items: Vec<u32>,
}

impl Filter {
    pub fn new(list: &'static str, kind: String) -> Self {
        Self {
            list,
            kind,
            items: Vec::new(),
        }
    }

    /// Takes in the items that have been read since the last time.
    pub fn refresh(&mut self, document: &Document) {
        if let Some(list) = document.file.format().and_then(|format| format.main_list()) {
            list.extend_indexes(&self.kind, &mut self.items);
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
        self.items
            .binary_search(&item)
            .ok()
            .map(|position| position as u32)
    }
}
