//! A file at a glance.

use std::collections::HashSet;

use packlens_base::{Count, printable};
use packlens_format::{Fact, SpaceId, Tree};
use packlens_protocol::Block;
use packlens_protocol::contents::{Hit, StringFilter};
use packlens_protocol::overview::Overview;

use crate::document::Document;
use crate::tree::Entry;

/// How many embedded files, URLs and strings are shown.
const SHOWN: usize = 6;
/// A header has no more fields than this before its settings.
const HEADER_FIELDS: u32 = 8;

impl Document {
    /// The overview, as far as the file has been read.
    pub fn overview(&mut self) -> Overview {
        let facts = self
            .facts()
            .into_iter()
            .map(|fact| (fact.heading.to_owned(), printable(&fact.text), fact.path));
        let mut overview = Overview {
            facts: facts.collect(),
            alternatives: self
                .roots()
                .iter()
                .skip(2)
                .filter_map(|space| self.space_summary(space))
                .collect(),
            explanation: self.header_explanation(),
            breakdown: self.breakdown(),
            ..Overview::default()
        };
        overview.embedded = (0..SHOWN)
            .map_while(|number| self.embedded(number))
            .collect();
        if self.inventory_counts().is_none() {
            return overview;
        }
        if !self.has_contents() && !self.is_archive() {
            let first = self.string_hits(&StringFilter::default(), 0..SHOWN as u64);
            overview.strings = first.items;
        }
        let urls = self.distinct_urls();
        overview.url_count = urls.len() as u64;
        for (number, url) in urls.into_iter().take(SHOWN) {
            let strings = self.strings_numbered(&[number]).into_iter();
            overview
                .urls
                .extend(strings.map(|string| Hit::new(string.location, &url, &[])));
        }
        overview
    }

    fn header_explanation(&mut self) -> Vec<Block> {
        let root = self.file.info(SpaceId::File).name;
        let fields = self
            .reader(root)
            .map(|mut reader| reader.children(root, 0..HEADER_FIELDS));
        let explain = |field: &Entry| {
            let blocks = self.file.format()?.explain(self.file.view(), &field.path);
            // The details after its first heading are left to the inspector.
            let gist = blocks
                .into_iter()
                .take_while(|block| !matches!(block, Block::Heading(_)));
            let heading = Block::Heading(format!("What {} says", field.name));
            Some([heading].into_iter().chain(gist).collect::<Vec<_>>())
                .filter(|blocks| blocks.len() > 1)
        };
        fields
            .iter()
            .flatten()
            .find_map(explain)
            .unwrap_or_default()
    }

    /// Each different URL, with the number of the first string that has it.
    fn distinct_urls(&self) -> Vec<(usize, String)> {
        let mut seen = HashSet::new();
        let mut urls = Vec::new();
        for number in self
            .inventory
            .with_urls
            .iter()
            .map(|&number| number as usize)
        {
            let text = self.string(number);
            for url in self
                .urls_in(number, &text)
                .into_iter()
                .map(|range| &text[range])
            {
                if seen.insert(url.to_owned()) {
                    urls.push((number, url.to_owned()));
                }
            }
        }
        urls
    }

    fn facts(&mut self) -> Vec<Fact> {
        let roots = self.roots();
        let (Some(format), Some(first), Some(last)) = (
            self.file.format(),
            roots.first(),
            roots.get(1).or(roots.first()),
        ) else {
            return Vec::new();
        };
        let fact = |heading, text, path: &str| Fact {
            heading,
            text,
            path: path.to_owned(),
        };
        let mut facts = vec![fact("Format", format.title(), first)];
        // A signature alone goes without saying.
        if let [earlier @ .., latest] = &self.file.evidence[..]
            && !earlier.is_empty()
        {
            let earlier: Vec<_> = earlier.iter().map(|evidence| evidence.name()).collect();
            facts.push(fact(
                "Known by",
                format!("{} and {}", earlier.join(", "), latest.name()),
                first,
            ));
        }
        facts.push(fact("File", Count(self.size(), "byte").to_string(), first));
        if let Some(unpacked) = self.unpacked().filter(|_| first != last) {
            facts.push(fact(
                "Unpacked",
                Count(unpacked.len(), "byte").to_string(),
                last,
            ));
        }
        let mut parts = self.with_reader(SpaceId::UNPACKED);
        let output = parts.reader.as_mut().map(|reader| reader as &mut dyn Tree);
        facts.extend(
            parts
                .format
                .map(|format| format.facts(output))
                .unwrap_or_default(),
        );
        facts
    }
}
