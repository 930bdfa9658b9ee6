//! Indexing a file that has been parsed: its strings, scripts and assets.

use std::borrow::Cow;
use std::ops::Range;

use std::rc::Rc;

use packlens_cursor::Index;
use packlens_format::text::PlainText;
use packlens_format::{Contents, Region, SpaceId};
use packlens_protocol::contents::{InventoryCounts, StringFilter};
use packlens_protocol::scripts::ListingLine;

use super::Document;
use crate::query::Code;
use crate::registry;

const STRINGS_AT_ONCE: usize = 2048;

#[derive(Default)]
pub(crate) struct Inventory {
    /// The format's own contents, or else runs of text once they are asked for.
    contents: Option<Box<dyn Contents>>,
    is_from_format: bool,
    is_indexed: bool,
    /// The numbers of the strings that have a URL, and how many strings have been looked at.
    pub with_urls: Vec<u32>,
    examined: usize,
    /// The last filter, and the numbers of the strings that it let through.
    pub filtered: Option<(StringFilter, Rc<[u32]>)>,
    /// The lines that were listed last, by their script's number and whether they have details.
    pub listing: Option<((usize, bool), Vec<ListingLine>)>,
    pub code: Code,
}

impl Inventory {
    pub(super) fn new(contents: Option<Box<dyn Contents>>) -> Self {
        Self {
            is_from_format: contents.is_some(),
            contents,
            ..Self::default()
        }
    }

    /// The contents, once they have been indexed.
    pub fn contents(&self) -> Option<&dyn Contents> {
        self.contents.as_deref().filter(|_| self.is_indexed)
    }

    pub fn contents_mut(&mut self) -> Option<&mut Box<dyn Contents>> {
        self.contents.as_mut().filter(|_| self.is_indexed)
    }

    /// The contents, if the format has its own.
    pub fn of_format(&self) -> Option<&dyn Contents> {
        self.contents.as_deref().filter(|_| self.is_from_format)
    }

    /// Drops what was decoded in an encoding that has been changed.
    pub fn forget_decoded_text(&mut self) {
        self.filtered = None;
        self.listing = None;
        self.code = Code::default();
    }
}

impl Document {
    /// Indexes a little more of the contents, and returns whether there was anything to do.
    pub(super) fn index_contents(&mut self) -> bool {
        let Inventory {
            contents: Some(contents),
            is_indexed: false,
            ..
        } = &mut self.inventory
        else {
            return false;
        };
        let space = contents.space();
        let index: &mut Index = match space {
            SpaceId::File => &mut self.file_index,
            SpaceId::Output(index) => match self.outputs.get_mut(index) {
                Some(output) => &mut output.scan.index,
                None => &mut Index::default(),
            },
        };
        if !contents.step(self.file.view(), index) {
            let findings = contents.findings();
            self.inventory.is_indexed = true;
            for (kind, message) in findings {
                self.report_on_root(space, kind, message);
            }
        }
        true
    }

    /// Finds some more strings or URLs, and returns whether there was anything to do.
    pub(super) fn index_strings(&mut self) -> bool {
        if self.inventory.contents.is_none() {
            self.inventory.contents = Some(Box::new(PlainText::new(self.plain_data())));
        }
        self.index_contents() || self.index_urls()
    }

    /// The bytes to look for runs of text in. Those of a file that is opened by itself are left to
    /// it.
    fn plain_data(&self) -> Region {
        let file = self.file.view();
        let (space, is_left_to_members) = match self.unpacked().filter(|_| !self.is_media()) {
            Some(output) => (
                SpaceId::UNPACKED,
                registry::probe(output).is_some_and(|(_, found)| !found.format.is_media()),
            ),
            None => (SpaceId::File, self.is_archive() && self.lists_members()),
        };
        if is_left_to_members {
            Region { space, bytes: 0..0 }
        } else {
            file.region(space)
        }
    }

    fn index_urls(&mut self) -> bool {
        let start = self.inventory.examined;
        let end = self.string_count().min(start + STRINGS_AT_ONCE);
        let with_urls =
            (start..end).filter(|&number| !self.urls_in(number, &self.string(number)).is_empty());
        let with_urls: Vec<_> = with_urls.map(|number| number as u32).collect();
        self.inventory.with_urls.extend(with_urls);
        self.inventory.examined = end;
        start < end
    }

    /// How much the file contains, once [`Goal::Indexed`](super::Goal::Indexed) is reached.
    pub fn inventory_counts(&self) -> Option<InventoryCounts> {
        let contents = self
            .inventory
            .contents()
            .filter(|contents| contents.string_count() == self.inventory.examined)?;
        Some(InventoryCounts {
            strings: contents.string_count() as u64,
            scripts: contents.script_count() as u64,
            assets: contents.asset_counts(),
            embedded: self.members()?.len() as u64,
        })
    }

    /// The name of the space that the contents are in.
    pub(crate) fn contents_space(&self) -> Option<&'static str> {
        let space = self.inventory.contents()?.space();
        self.file
            .view()
            .space(space)
            .map(|_| self.file.info(space).name)
    }

    pub(crate) fn string_count(&self) -> usize {
        self.inventory.contents().map_or(0, Contents::string_count)
    }

    pub(crate) fn string(&self, number: usize) -> Cow<'_, str> {
        self.inventory
            .contents()
            .map(|contents| contents.string(self.file.view(), number))
            .unwrap_or_default()
    }

    /// Where the URLs are in `text`, which is what the string with this `number` says.
    pub(crate) fn urls_in(&self, number: usize, text: &str) -> Vec<Range<usize>> {
        self.inventory
            .contents()
            .map(|contents| contents.urls(self.file.view(), number, text))
            .unwrap_or_default()
    }
}
