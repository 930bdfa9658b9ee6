//! A file at a glance.

use std::collections::HashSet;

use packlens_base::Count;
use packlens_protocol::contents::{Hit, Overview};
use packlens_swf::TAGS_PATH;

use super::Text;
use crate::Document;
use crate::content::Content;
use crate::query::Entry;

const SHOWN: usize = 12;
/// Each heading, and the field whose label goes under it.
const FIELDS: [(&str, &str); 3] =
    [("Stage", "movie/FrameSize"), ("Frames", "movie/FrameCount"), ("Rate", "movie/FrameRate")];
/// Tags that only one tool writes, and that say more in their labels.
const MAKERS: [(&str, &str); 2] = [("ProductInfo", ""), ("ExporterInfo", "Scaleform's exporter, ")];

impl Document {
    /// As far as the file has been read.
    pub fn overview(&mut self) -> Overview {
        let mut overview = Overview { facts: self.facts(), ..Overview::default() };
        if self.holdings().is_none() {
            return overview;
        }
        overview.embedded = (0..SHOWN).map_while(|number| self.embedded(number)).collect();

        let (mut seen, mut firsts) = (HashSet::new(), Vec::new());
        for number in self.holdings.addresses.0.iter().map(|&number| number as usize) {
            let text = self.passage(number);
            let found = self.addresses_in(number, &text).into_iter().map(|range| &text[range]);
            let new = found.filter(|address| seen.insert((*address).to_owned()));
            firsts.extend(new.map(|address| (number, address.to_owned())));
        }
        overview.address_count = firsts.len() as u64;
        for (number, address) in firsts.into_iter().take(SHOWN) {
            let texts = self.texts_numbered(&[number]).into_iter();
            overview.addresses.extend(texts.map(|Text { location, .. }| Hit::new(location, &address, &[])));
        }
        overview
    }

    fn facts(&mut self) -> Vec<(String, String, String)> {
        let (roots, mut facts) = (self.roots(), Vec::new());
        let mut add = |heading: &str, text: String, path: &str| facts.push((heading.to_owned(), text, path.to_owned()));
        let (Some(first), Some(last)) = (roots.first(), roots.last()) else { return facts };
        match &self.content {
            Content::Swf(swf, _) => {
                let header = if swf.is_plain_movie() { "movie/Header" } else { "file" };
                let signature = swf.signature();
                let packing =
                    if signature.is_encrypted() { "Harman AIR encryption" } else { signature.compression.name() };
                add("Format", format!("{}, {packing}", signature.magic), &format!("{header}/Signature"));
                swf.version()
                    .into_iter()
                    .for_each(|version| add("Version", version.to_string(), &format!("{header}/Version")));
            }
            _ => add("Format", self.format().to_owned(), first),
        }
        add("File", Count(self.size(), "byte").to_string(), first);
        if let Some((unpacked, _)) = self.unpacked().filter(|_| first != last) {
            add("Unpacked", Count(unpacked.len(), "byte").to_string(), last);
        }
        for (heading, path) in FIELDS {
            self.find(path).into_iter().for_each(|found| add(heading, found.entry.label.text, path));
        }
        match self.first_tag("FileAttributes") {
            Some(tag) => add("Scripts", tag.label.text, &tag.path),
            None if self.contents().is_some() && self.progress().is_none() => {
                add("Scripts", "ActionScript 1/2".into(), TAGS_PATH);
            }
            None => {}
        }
        for (kind, maker) in MAKERS {
            self.first_tag(kind)
                .into_iter()
                .for_each(|tag| add("Made by", format!("{maker}{}", tag.label.text), &tag.path));
        }
        if let Some(tag) = self.first_tag("Metadata")
            && let Some(tool) = self.creator_tool(&tag)
        {
            add("Made by", tool, &tag.path);
        }
        facts
    }

    fn first_tag(&mut self, name: &str) -> Option<Entry> {
        let item = self.content.catalog()?.with_tags_named(name, |items| items.first().copied())?;
        self.find(&format!("{TAGS_PATH}/{item}")).ok().map(|found| found.entry)
    }

    /// XMP has it as an element or as an attribute.
    fn creator_tool(&mut self, metadata: &Entry) -> Option<String> {
        let xml = self.find(&format!("{}/Metadata", metadata.path)).ok()?.entry.leaf?.value?;
        let after = xml.split_once("CreatorTool")?.1.trim_start_matches(['>', '=', '"']);
        Some(after.split(['<', '"']).next()?.chars().take(100).collect())
    }
}
