//! The disassembly of a script, and where its names lead.

use std::ops::Range;

use packlens_format::{Contents, Listing, Tree};
use packlens_protocol::contents::Page;
use packlens_protocol::scripts::{LineKind, ListingLine, Reference};

use crate::document::Document;

impl Document {
    /// A page of a script's disassembly. Unless it `has_details`, those lines are left out.
    pub fn listing(
        &mut self,
        script: u64,
        has_details: bool,
        numbers: Range<u64>,
    ) -> Page<ListingLine> {
        let lines = self.kept_lines(script as usize, has_details);
        let mut page = Page::of(lines.len(), numbers, |number| Some(lines[number].clone()));
        for line in &mut page.items {
            if let Some(Reference::Name(name)) = &line.reference {
                line.reference =
                    self.definition_of(name, script as usize, line.kind == LineKind::Call);
            }
        }
        page
    }

    /// The number of the line of that disassembly which starts nearest before `offset`, if the
    /// script has that byte.
    pub fn line_at(&mut self, script: u64, has_details: bool, offset: u64) -> Option<u64> {
        let is_inside =
            self.inventory.contents()?.script_at(offset as usize) == Some(script as usize);
        let lines = (0..).zip(self.kept_lines(script as usize, has_details));
        let earlier = lines.filter(|(_, line)| {
            line.kind != LineKind::Label
                && (line.offset == offset || is_inside && line.offset < offset)
        });
        earlier
            .min_by_key(|(_, line)| offset - line.offset)
            .map(|(number, _)| number)
    }

    fn kept_lines(&mut self, script: usize, has_details: bool) -> &[ListingLine] {
        let key = (script, has_details);
        let kept = self
            .inventory
            .listing
            .take()
            .filter(|(last, _)| *last == key);
        let kept = kept.unwrap_or_else(|| {
            let mut lines = self.disassemble(script).lines;
            lines.retain(|line| has_details || line.kind != LineKind::Detail);
            (key, lines)
        });
        &self.inventory.listing.insert(kept).1
    }

    /// A script's lines. If a limit has kept some out, the last one says so.
    pub(crate) fn disassemble(&mut self, script: usize) -> Listing {
        let mut listing = self
            .with_contents(|contents, tree| contents.listing(script, tree))
            .unwrap_or_default();
        if let Some(omission) = listing.omission.clone() {
            let offset = listing.lines.last().map_or(0, |last| last.offset);
            listing.lines.push(ListingLine {
                offset,
                name: ";".into(),
                label: omission,
                ..ListingLine::default()
            });
        }
        listing
    }

    /// Calls `read` with the contents and the tree of their space.
    pub(crate) fn with_contents<T>(
        &mut self,
        read: impl FnOnce(&dyn Contents, &mut dyn Tree) -> T,
    ) -> Option<T> {
        let space = self.inventory.contents()?.space();
        let parts = self.with_reader(space);
        Some(read(parts.contents?, &mut parts.reader?))
    }
}
