//! What a field has to do with the rest of its file.

use std::ops::Range;

use packlens_base::printable;
use packlens_format::Relations;
use packlens_protocol::contents::{Embedded, Hit, Location, Page, Related, UseGroup};
use packlens_protocol::path;

use crate::document::{Document, Found};

const USES_IN_A_GROUP: usize = 1000;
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
        let Some(relations) = self.relations(&item) else {
            return related;
        };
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
        related.use_count = relations.references.map(|offsets| offsets.len() as u64);
        related
    }

    /// The first `count` groups of the uses of what the field at `path` defines.
    pub fn uses(&mut self, path: &str, count: u64) -> Page<UseGroup> {
        let item = self
            .find(path)
            .ok()
            .and_then(|field| self.enclosing_item(&field));
        let offsets = item
            .and_then(|item| self.relations(&item)?.references)
            .unwrap_or_default();
        let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
        for offset in offsets {
            let context = self.context_of(offset);
            match groups.last_mut() {
                Some((last, offsets)) if *last == context && !context.is_empty() => {
                    offsets.push(offset);
                }
                _ => groups.push((context, vec![offset])),
            }
        }
        Page::of(groups.len(), 0..count, |number| {
            let (context, offsets) = &groups[number];
            Some(UseGroup {
                context: context.clone(),
                first: self.occurrence_in(offsets[0], None)?,
                others: offsets[1..]
                    .iter()
                    .take(USES_IN_A_GROUP)
                    .map(|&offset| offset as u64)
                    .collect(),
                count: offsets.len() as u64,
            })
        })
    }

    fn relations(&mut self, item: &Found) -> Option<Relations> {
        let bytes = (item.entry.span.start / 8) as usize..(item.entry.span.end / 8) as usize;
        Some(
            self.inventory
                .contents_mut()?
                .relations(self.file.view(), bytes),
        )
    }

    /// The script and the function that have the byte at `offset`, or else its character.
    pub(super) fn context_of(&mut self, offset: usize) -> String {
        let Some(contents) = self.inventory.contents() else {
            return String::new();
        };
        let Some(script) = contents.script_at(offset) else {
            return contents
                .character_at(self.file.view(), offset)
                .unwrap_or_default();
        };
        let title = contents
            .script(script)
            .map(|(title, _)| printable(title))
            .unwrap_or_default();
        match self.script_tree().function_name(script, offset) {
            Some(function) => format!("{title}/{function}"),
            None => title,
        }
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
        let context = self.context_of(offset);
        self.occurrence_in(
            offset,
            Some(&*context).filter(|context| !context.is_empty()),
        )
    }

    /// Without a `context`, the item's own remark is one.
    fn occurrence_in(&mut self, offset: usize, context: Option<&str>) -> Option<Hit> {
        let path = self.owner(self.contents_space()?, offset as u64)?;
        let item = self.find(path::innermost_item(&path)?).ok()?.entry;
        let context = context.unwrap_or(&item.remark);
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
