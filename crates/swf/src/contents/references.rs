//! Cross-references: finding the uses of a definition.

use std::cell::RefCell;

use crate::events::{Event, EventSink, Referent};

use crate::contents::Contents;

/// A cache of the references in the bytecode tag that was queried last. There are too many to keep
/// for all tags.
#[derive(Default)]
pub struct ReferenceCache {
    tag: usize,
    definitions: Vec<(u32, Referent)>,
    uses: Vec<(u32, Referent)>,
}

impl Contents<'_> {
    /// The offsets of the uses of what the tag or the item at `start` defines, if it defines
    /// anything.
    pub fn uses_of(&self, start: usize, cache: &mut ReferenceCache) -> Option<Vec<usize>> {
        let inventory = self.inventory;
        if let Some(id) = defined_at(&inventory.definitions, start) {
            return Some(uses(&inventory.uses, &id));
        }
        let earlier =
            &inventory.code_tags[..inventory.code_tags.partition_point(|tag| tag.start < start)];
        let tag = earlier.last().filter(|tag| tag.body.contains(&start))?;
        if cache.tag != tag.start {
            let filling = RefCell::new(ReferenceCache {
                tag: tag.start,
                ..ReferenceCache::default()
            });
            let collect = |event| match event {
                Event::Definition(referent, offset) => {
                    filling
                        .borrow_mut()
                        .definitions
                        .push((offset as u32, referent));
                }
                Event::Use(referent, offset) => {
                    filling.borrow_mut().uses.push((offset as u32, referent));
                }
                _ => {}
            };
            self.movie.reread(
                self.bytes,
                tag,
                &EventSink {
                    on_event: &collect,
                    wants_details: true,
                },
            );
            *cache = filling.into_inner();
            // Hidden code is read where it runs, which is not where it is stored.
            cache.definitions.sort_by_key(|&(offset, _)| offset);
            cache.uses.sort_by_key(|&(offset, _)| offset);
        }
        defined_at(&cache.definitions, start).map(|referent| uses(&cache.uses, &referent))
    }

    /// The offset of each definition of the character `id`, and then of each use.
    pub fn occurrences_of(&self, id: u16) -> Vec<usize> {
        [
            uses(&self.inventory.definitions, &id),
            uses(&self.inventory.uses, &id),
        ]
        .concat()
    }
}

fn defined_at<T: Copy>(definitions: &[(u32, T)], start: usize) -> Option<T> {
    definitions
        .binary_search_by_key(&start, |&(offset, _)| offset as usize)
        .ok()
        .map(|index| definitions[index].1)
}

fn uses<T: PartialEq>(uses: &[(u32, T)], wanted: &T) -> Vec<usize> {
    uses.iter()
        .filter(|(_, used)| used == wanted)
        .map(|&(offset, _)| offset as usize)
        .collect()
}
