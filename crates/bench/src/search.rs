//! Searching a file that has been read.

use packlens_explorer::{Document, Goal, Search};
use packlens_protocol::query::readings;
use wasm_bindgen::prelude::*;

/// A file whose stock has been taken, and then how many hits it has.
#[wasm_bindgen]
pub struct Searching {
    document: Document,
    hits: usize,
}

#[wasm_bindgen]
impl Searching {
    /// Reads the file.
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>) -> Self {
        let mut document = Document::from_bytes(file);
        document.reach(Goal::Carved);
        Self { document, hits: 0 }
    }

    /// Looks for the likeliest reading of `query`.
    pub fn run(&mut self, query: &str) {
        let mut search = Search::new(readings(query, &[]).remove(0));
        while !search.walker().is_over() {
            self.hits += search.step(&mut self.document).len();
        }
    }

    /// How many hits there were.
    pub fn result(&self) -> String {
        self.hits.to_string()
    }
}
