//! Making a file of each thing that a document holds, and of each thing that those hold.

use std::borrow::Cow;

use packlens_base::Names;
use packlens_cursor::limits::{MAX_EXTRACTED, MAX_EXTRACTED_FILES};
use packlens_protocol::contents::Export;

use crate::tour::{Tour, Visited};
use crate::{Document, ExportedFile};

/// An extraction under way. Each call must be given the same document.
#[derive(Default)]
pub struct Extraction {
    tour: Tour,
    /// The number of the current file's next thing.
    next: usize,
    names: Names,
    files: usize,
    size: u64,
}

/// One thing, as a file or as the reason why it gives none.
pub struct Extracted<'a> {
    /// The path of the field that it is made of.
    pub path: String,
    /// Its name, which has its folders too and is like no other, and its bytes.
    pub file: Option<(String, Cow<'a, [u8]>)>,
    /// How the file falls short, or why there is none.
    pub remarks: Vec<String>,
}

impl Extraction {
    /// The tour of the files that things are taken from.
    pub fn tour(&self) -> &Tour {
        &self.tour
    }

    /// Works for a moment, or makes one file and hands it to `take`.
    pub fn step<T>(&mut self, root: &mut Document, take: impl FnOnce(Extracted) -> T) -> Option<T> {
        if self.size > MAX_EXTRACTED || self.files >= MAX_EXTRACTED_FILES {
            self.tour.abandon("The rest is not extracted, as the limit of 4 GiB or of 200,000 files has been reached.");
        }
        let Visited { document, prefix, folder } = self.tour.current(root)?;
        let Some((product, kind, path)) = thing(document, self.next) else {
            self.tour.advance(root);
            self.next = 0;
            return None;
        };
        self.next += 1;
        let (file, remarks) = match document.make(&product) {
            Ok(ExportedFile { bytes, name, remarks, .. }) => {
                (Some((self.names.unique(&format!("{folder}{kind}/{name}")), bytes)), remarks)
            }
            Err(reason) => (None, vec![reason]),
        };
        self.files += 1;
        self.size += file.as_ref().map_or(0, |(_, bytes)| bytes.len() as u64);
        Some(take(Extracted { path: format!("{prefix}{path}"), file, remarks }))
    }
}

/// A document's thing with this number, the folder that it goes to, and its path.
fn thing(document: &mut Document, number: usize) -> Option<(Export, &'static str, String)> {
    let inventory = &document.holdings.inventory;
    let (assets, scripts, files) = (inventory.assets().len(), inventory.scripts().len(), document.embedded_count());
    if let Some(asset) = inventory.assets().get(number) {
        let folder = asset.kind().folder();
        let path = document.asset(number).map(|asset| asset.path).unwrap_or_default();
        Some((Export::Asset { number: number as u64, focus: None }, folder, path))
    } else if number < assets + scripts {
        let path = document.script(number - assets).map(|script| script.path).unwrap_or_default();
        Some((Export::Listing((number - assets) as u64), "scripts", path))
    } else if number < assets + scripts + files {
        let path = document.embedded(number - assets - scripts).map(|file| file.path).unwrap_or_default();
        Some((Export::Embedded((number - assets - scripts) as u64), "embedded", path))
    } else {
        let is_plain_data = document.unpacked().is_some() && document.contents().is_none();
        (is_plain_data && number == assets + scripts + files).then(|| (Export::Unpacked, "data", "unpacked".to_owned()))
    }
}
