//! What a field has to do with the rest of its file.

use std::ops::Range;

use packlens_base::printable;
use packlens_protocol::contents::{Embedded, Hit, Location, Page, Related};
use packlens_protocol::path;

use crate::document::{Document, Found};

const REFERENCES_SHOWN: u64 = 50;
const FILES_SHOWN: usize = 20;

impl Document {
    /// What is related to the field at `path`. Nothing is for a path that does not exist, or before
    /// the file is indexed.
    pub fn related(&mut self, path: &str) -> Related {
        let mut related = Related {
            path: path.to_owned(),
            ..Related::default()
        };
        let Some(field) = self.inventory_counts().and_then(|_| self.find(path).ok()) else {
            return related;
        };
        let bits = field.entry.span.clone();
        let inside = self.members_touching(&field.space, bits.start / 8..bits.end / 8);
        related.embedded_count = inside.len() as u64;
        related.embedded = inside
            .into_iter()
            .take(FILES_SHOWN)
            .filter_map(|number| self.embedded(number))
            .collect();

        let Some(item) = self.enclosing_item(&field) else {
            return related;
        };
        let Some(contents) = self.inventory.contents_mut() else {
            return related;
        };
        let item_bytes = (item.entry.span.start / 8) as usize..(item.entry.span.end / 8) as usize;
        let relations = contents.relations(self.file.view(), item_bytes);
        let printable_lines = |number| {
            self.string(number)
                .lines()
                .map(printable)
                .collect::<Vec<_>>()
                .join("\n")
        };
        related.text = relations.string.map(printable_lines);
        related.is_on_stage = relations.is_on_stage;
        related.focus = relations.can_be_focus.then_some(bits.start);
        related.asset = relations.asset.and_then(|number| self.asset(number));
        related.script = relations.script.and_then(|number| self.script(number));
        related.uses = relations.references.map(|offsets| {
            Page::of(offsets.len(), 0..REFERENCES_SHOWN, |position| {
                self.occurrence(offsets[position])
            })
        });
        related
    }

    /// A page of the files inside.
    pub fn files(&mut self, numbers: Range<u64>) -> Page<Embedded> {
        Page::of(self.members_so_far().len(), numbers, |number| {
            self.embedded(number)
        })
    }

    /// The innermost list item that has `field` in the space of the contents.
    fn enclosing_item(&mut self, field: &Found) -> Option<Found> {
        let space = self.contents_space()?;
        // What a field decompresses to belongs to that field's item.
        let path = if field.space == space {
            &field.entry.path
        } else {
            &field.space
        };
        self.find(path::innermost_item(path).filter(|item| path::is_within(item, space))?)
            .ok()
    }

    /// The field at this offset of the contents, and what it is a part of.
    pub(crate) fn occurrence(&mut self, offset: usize) -> Option<Hit> {
        let path = self.owner(self.contents_space()?, offset as u64)?;
        let item = self.find(path::innermost_item(&path)?).ok()?.entry;
        let script = self
            .inventory
            .contents()?
            .script_at(offset)
            .and_then(|number| self.script(number));
        let context = script.map_or(item.remark, |script| script.title);
        let separator = if context.is_empty() { "" } else { " · " };
        let text = format!("{} {}{separator}{context}", item.name, item.label.text);
        let path = if item.span.start / 8 == offset as u64 {
            item.path
        } else {
            path
        };
        Some(Hit::new(
            Location {
                path,
                bytes: offset as u64..offset as u64,
            },
            &text,
            &[],
        ))
    }
}
