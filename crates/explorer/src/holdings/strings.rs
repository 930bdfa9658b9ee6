//! The file's text, piece by piece.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::UTF_8;
use packlens_protocol::contents::{Hit, Location, Page, StringFilter};

use crate::Document;

const PASSAGES_AT_ONCE: usize = 2048;

/// A piece of text, as the file has it.
pub struct Text {
    /// Where it is.
    pub location: Location,
    /// What it says.
    pub text: String,
    /// Where in that the addresses are.
    pub addresses: Vec<Range<usize>>,
}

impl Document {
    /// A stretch of the text that `filter` lets through, once stock has been taken.
    pub fn texts(&mut self, filter: &StringFilter, numbers: Range<u64>) -> Page<Text> {
        let kept = self.holdings.filtered.take().filter(|(last, _)| last == filter);
        let (filter, passed) = kept.unwrap_or_else(|| (filter.clone(), self.passing(filter)));
        let Page { total, first, items } = Page::of(passed.len(), numbers, |place| Some(passed[place] as usize));
        self.holdings.filtered = Some((filter, passed));
        Page { total, first, items: self.texts_numbered(&items) }
    }

    /// Like [`Self::texts`], ready to show.
    pub fn strings(&mut self, filter: &StringFilter, numbers: Range<u64>) -> Page<Hit> {
        let Page { total, first, items } = self.texts(filter, numbers);
        let hit = |Text { location, text, addresses }| {
            let matched = find_in_any_case(&text, &filter.text).filter(|_| !filter.text.is_empty());
            let is_filtered_by_text = !filter.has_address && addresses.is_empty();
            Hit::new(location, &text, &if is_filtered_by_text { Vec::from_iter(matched) } else { addresses })
        };
        Page { total, first, items: items.into_iter().map(hit).collect() }
    }

    /// `numbers` ascend.
    pub(crate) fn texts_numbered(&mut self, numbers: &[usize]) -> Vec<Text> {
        let passages = self.holdings.inventory.passages.all();
        let extent = |&number: &usize| passages[number].bytes().start as u64..passages[number].bytes().end as u64;
        let (extents, space) =
            (numbers.iter().map(extent).collect(), self.content.space_name(self.is_text_in_payload()));
        let locations = self.reader(space).map(|mut reader| reader.locations(extents)).unwrap_or_default();
        let text = |(&number, mut location): (&usize, Location)| {
            if self.holdings.inventory.passages.all()[number].is_static_text() {
                location.path.truncate(location.path.rfind("/Header/").unwrap_or(location.path.len()));
            }
            let text = self.passage(number).into_owned();
            Text { location, addresses: self.addresses_in(number, &text), text }
        };
        numbers.iter().zip(locations).map(text).collect()
    }

    pub(crate) fn passage(&self, number: usize) -> Cow<'_, str> {
        let (passages, bytes) =
            (&self.holdings.inventory.passages, self.content.space_bytes(&self.source, self.is_text_in_payload()));
        passages.text(&passages.all()[number], bytes, self.text_encoding())
    }

    pub(crate) fn text_encoding(&self) -> &'static encoding_rs::Encoding {
        if self.is_movie() && !self.content.has_local_text() { UTF_8 } else { self.source.locale }
    }

    pub(super) fn is_text_in_payload(&self) -> bool {
        self.content.unpacked(&self.source).is_some()
    }

    pub(super) fn addresses_in(&self, number: usize, text: &str) -> Vec<Range<usize>> {
        let passages = &self.holdings.inventory.passages;
        passages.urls(&passages.all()[number], text, self.content.space_bytes(&self.source, self.is_text_in_payload()))
    }

    pub(super) fn step_addresses(&mut self) -> bool {
        let (start, all) = (self.holdings.addresses.1, self.holdings.inventory.passages.all().len());
        let end = all.min(start + PASSAGES_AT_ONCE);
        let has_address = |&number: &usize| !self.addresses_in(number, &self.passage(number)).is_empty();
        let found: Vec<_> = (start..end).filter(has_address).map(|number| number as u32).collect();
        self.holdings.addresses.0.extend(found);
        self.holdings.addresses.1 = end;
        start < end
    }

    fn passing(&self, StringFilter { text, has_address }: &StringFilter) -> Vec<u32> {
        let mut numbers = match has_address {
            true => self.holdings.addresses.0.clone(),
            false => (0..self.holdings.inventory.passages.all().len() as u32).collect(),
        };
        numbers.retain(|&number| text.is_empty() || find_in_any_case(&self.passage(number as usize), text).is_some());
        numbers
    }
}

/// Where `wanted` first is in `text`.
pub(crate) fn find_in_any_case(text: &str, wanted: &str) -> Option<Range<usize>> {
    let is_same = |a: char, b: char| {
        if a.is_ascii() { a.eq_ignore_ascii_case(&b) } else { a.to_lowercase().eq(b.to_lowercase()) }
    };
    text.char_indices().find_map(|(start, _)| {
        let mut rest = text[start..].chars();
        let is_here = wanted.chars().all(|letter| rest.next().is_some_and(|other| is_same(other, letter)));
        is_here.then(|| start..text.len() - rest.as_str().len())
    })
}
