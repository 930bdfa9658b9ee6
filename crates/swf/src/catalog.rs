//! What validation has found in a movie, for labels, links and cross-checks. Layout never depends
//! on it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;

use packlens_cursor::limits::MAX_LISTED;

use crate::flow::Flows;
use crate::jumps::Jumps;
use crate::nesting::Nesting;
use crate::tags::Tag;
use crate::{abc, avm1};

/// An index of one movie's characters, tags and instructions. It starts empty, and the validating
/// walk fills it.
#[derive(Default)]
pub struct Catalog {
    /// By character id.
    pub(crate) characters: RefCell<Vec<CharacterEntry>>,
    /// For each id that was not defined when it was used, the offsets of its first uses, and how
    /// many there are.
    pub(crate) early_uses: RefCell<BTreeMap<u16, (Vec<u32>, u32)>>,
    pub(crate) has_jpeg_tables: Cell<bool>,
    pub(crate) has_doubtful_text: Cell<bool>,
    /// The kinds of tag in the main timeline, by their codes.
    tags: RefCell<BTreeMap<u16, TagKind>>,
    pub(crate) nesting: Nesting,
    pub(crate) jumps: Jumps,
    pub(crate) flows: Flows,
    pub(crate) deferred_scripts: avm1::DeferredScripts,
    pub(crate) constants: avm1::PoolCache,
    pub(crate) abc: abc::Directories,
}

struct TagKind {
    name: &'static str,
    count: u32,
    /// The indexes of the first [`MAX_LISTED`] of them.
    items: Vec<u32>,
}

#[derive(Clone, Default)]
pub(crate) struct CharacterEntry {
    /// The tag that defines it, and where its id is in that tag.
    pub definition: Option<(&'static Tag, u32)>,
    /// The byte range of its exported name.
    pub name: Option<Range<u32>>,
}

impl Catalog {
    /// The name of each kind of tag in the main timeline, and how many there are of it.
    pub fn tag_kinds(&self) -> Vec<(&'static str, u32)> {
        let mut kinds: Vec<_> = self
            .tags
            .borrow()
            .values()
            .map(|kind| (kind.name, kind.count))
            .collect();
        kinds.sort_unstable();
        kinds
    }

    /// Calls `read` with the indexes of the main timeline's tags that have this name, in order.
    pub fn with_tags_named<T>(&self, name: &str, read: impl FnOnce(&[u32]) -> T) -> T {
        read(
            self.tags
                .borrow()
                .values()
                .find(|kind| kind.name == name)
                .map_or(&[], |kind| &kind.items),
        )
    }

    /// Adds a tag of the main timeline, and returns how many of its kind there now are.
    pub(crate) fn add_tag(&self, tag: &Tag, index: u32) -> u32 {
        let mut kinds = self.tags.borrow_mut();
        let kind = kinds.entry(tag.code).or_insert(TagKind {
            name: tag.name,
            count: 0,
            items: Vec::new(),
        });
        kind.count += 1;
        if kind.items.len() < MAX_LISTED {
            kind.items.push(index);
        }
        kind.count
    }

    pub(crate) fn character(&self, id: u16) -> CharacterEntry {
        self.characters
            .borrow()
            .get(usize::from(id))
            .cloned()
            .unwrap_or_default()
    }

    pub(crate) fn update_character<T>(
        &self,
        id: u16,
        update: impl FnOnce(&mut CharacterEntry) -> T,
    ) -> T {
        let mut characters = self.characters.borrow_mut();
        if characters.len() <= id.into() {
            characters.resize(usize::from(id) + 1, CharacterEntry::default());
        }
        update(&mut characters[usize::from(id)])
    }
}
