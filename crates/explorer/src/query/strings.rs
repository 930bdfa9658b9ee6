//! The list of a file's strings.

use std::ops::Range;
use std::rc::Rc;

use packlens_protocol::contents::{Hit, Location, Page, StringFilter};
use packlens_protocol::path;

use crate::document::Document;
use crate::tree::find_in_any_case;

/// A string, as the file has it.
pub struct FoundString {
    /// Where it is.
    pub location: Location,
    /// What it says. This is not safe to print.
    pub text: String,
    /// Where in that text the URLs are.
    pub urls: Vec<Range<usize>>,
}

impl Document {
    /// A page of the strings that `filter` lets through, once [`Goal::Indexed`](crate::Goal) is
    /// reached.
    pub fn strings(&mut self, filter: &StringFilter, positions: Range<u64>) -> Page<FoundString> {
        let passed = self.string_numbers(filter);
        let Page {
            total,
            first,
            items,
        } = Page::of(passed.len(), positions, |position| {
            Some(passed[position] as usize)
        });
        Page {
            total,
            first,
            items: self.strings_numbered(&items),
        }
    }

    /// Like [`Self::strings`], ready to show.
    pub fn string_hits(&mut self, filter: &StringFilter, positions: Range<u64>) -> Page<Hit> {
        let Page {
            total,
            first,
            items,
        } = self.strings(filter, positions);
        let hit = |FoundString {
                       location,
                       text,
                       urls,
                   }| {
            if filter.has_url || !urls.is_empty() {
                return Hit::new(location, &text, &urls);
            }
            let matched = find_in_any_case(&text, &filter.text).filter(|_| !filter.text.is_empty());
            Hit::new(location, &text, matched.as_slice())
        };
        Page {
            total,
            first,
            items: items.into_iter().map(hit).collect(),
        }
    }

    /// The strings with these `numbers`, which ascend.
    pub(crate) fn strings_numbered(&mut self, numbers: &[usize]) -> Vec<FoundString> {
        let Some((contents, space)) = self.inventory.contents().zip(self.contents_space()) else {
            return Vec::new();
        };
        let spans: Vec<_> = numbers
            .iter()
            .map(|&number| contents.string_span(number))
            .collect();
        let extents = spans
            .iter()
            .map(|span| span.bytes.start as u64..span.bytes.end as u64)
            .collect();
        let locations = self
            .reader(space)
            .map(|mut reader| reader.locations(extents))
            .unwrap_or_default();

        let mut strings = Vec::new();
        for ((&number, span), mut location) in numbers.iter().zip(spans).zip(locations) {
            let item = path::innermost_item(&location.path).filter(|_| span.is_composed);
            if let Some(item) = item.and_then(|item| self.find(item).ok()) {
                location.path = item.entry.path;
            }
            let text = self.string(number).into_owned();
            strings.push(FoundString {
                location,
                urls: self.urls_in(number, &text),
                text,
            });
        }
        strings
    }

    /// The numbers of the strings that pass `filter`. Those of the last filter are kept.
    pub(super) fn string_numbers(&mut self, filter: &StringFilter) -> Rc<[u32]> {
        if let Some((last, numbers)) = &self.inventory.filtered
            && last == filter
        {
            return numbers.clone();
        }
        let numbers: Rc<[u32]> = self.passing(filter).into();
        if self.inventory_counts().is_some() {
            self.inventory.filtered = Some((filter.clone(), numbers.clone()));
        }
        numbers
    }

    fn passing(&self, filter: &StringFilter) -> Vec<u32> {
        let mut numbers = if filter.has_url {
            self.inventory.with_urls.clone()
        } else {
            (0..self.string_count() as u32).collect()
        };
        if !filter.text.is_empty() {
            numbers.retain(|&number| {
                find_in_any_case(&self.string(number as usize), &filter.text).is_some()
            });
        }
        numbers
    }
}
