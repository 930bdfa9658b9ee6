//! Where a movie's text, scripts and assets are.

mod assets;
mod scripts;

use std::ops::Range;

use crate::events::{Record, Referent, TagPlace};
use crate::findings::STATIC_TEXT_LIMIT;
use packlens_cursor::limits::{MAX_GLYPHS, MAX_LISTED};
use packlens_cursor::{Count, FindingKind};
use packlens_protocol::contents::AssetKind;

use self::assets::AssetList;
use self::scripts::ScriptList;
use crate::contents::text::Passages;
pub use assets::Asset;
pub(crate) use assets::Source;
pub use scripts::{Script, ScriptCode};

/// It starts empty, and hears the records of one pass over the movie.
#[derive(Default)]
pub struct Inventory {
    /// All text.
    pub passages: Passages,
    /// Bytes without known structure.
    pub opaque: Vec<Range<usize>>,
    pub(crate) assets: AssetList,
    scripts: ScriptList,
    /// The offset of each tag, or else item of a tag, that defines a character.
    pub(crate) definitions: Vec<(u32, u16)>,
    /// The offset of each use of a character.
    pub(crate) uses: Vec<(u32, u16)>,
    /// The tags that hold bytecode.
    pub(crate) code_tags: Vec<TagPlace>,
    position: Position,
    /// How many records have been kept, or have been turned away.
    heard: usize,
}

/// Where the pass is.
#[derive(Default)]
struct Position {
    tag: TagPlace,
    /// The character that the tag defines.
    id: Option<u16>,
    /// Whether the movie or a sprite ends before the tag does.
    is_cut: bool,
    frame: u32,
    /// The sprites that the tag lies in, outermost first: the id of each, and where it ends.
    sprites: Vec<(u16, usize)>,
}

impl Position {
    /// `None` in the main timeline.
    fn sprite(&self) -> Option<u16> {
        self.sprites.last().map(|&(id, _)| id)
    }
}

impl Inventory {
    /// Takes in the next record of the movie with these `bytes`.
    pub fn hear(&mut self, record: Record, bytes: &[u8]) {
        let is_kept = !matches!(
            record,
            Record::Pen(_)
                | Record::Tag(..)
                | Record::TextGlyph(_)
                | Record::Use(Referent::Entry(..) | Referent::Constant(..), _)
                | Record::Definition(Referent::Entry(..) | Referent::Constant(..) | Referent::Method(_), _)
        );
        self.heard += usize::from(is_kept);
        let position = &mut self.position;
        match record {
            Record::Pen(_) | Record::Use(Referent::Entry(..) | Referent::Constant(..), _) => {}
            Record::Tag(tag, frame) => {
                self.scripts.end_tag();
                position.sprites.retain(|&(_, end)| tag.start < end);
                let limit = position.sprites.iter().map(|&(_, end)| end).fold(bytes.len(), usize::min);
                position.is_cut = tag.body.end > limit;
                position.tag = tag;
                position.id = None;
                position.frame = frame;
            }
            _ if self.heard > MAX_LISTED => {}
            Record::Sprite => position.sprites.push((position.id.unwrap_or(0), position.tag.body.end)),
            Record::Definition(Referent::Character(id), offset) => {
                position.id = Some(id);
                self.definitions
                    .push((if offset == position.tag.body.start { position.tag.start } else { offset } as u32, id));
            }
            Record::Use(Referent::Character(id), offset) => self.uses.push((offset as u32, id)),
            Record::Opaque(range) if range.is_empty() => {}
            Record::Opaque(range) => {
                self.passages.add_runs(bytes, range.clone());
                self.opaque.push(range);
            }
            record => {
                if ScriptList::begins_code(&record) && self.code_tags.last() != Some(&position.tag) {
                    self.code_tags.push(position.tag.clone());
                }
                self.passages.hear(&record, &position.tag, bytes);
                self.scripts.hear(&record, position);
                self.assets.hear(record, position);
            }
        }
    }

    /// Whether it has stopped at its limit.
    pub fn is_full(&self) -> bool {
        self.heard > MAX_LISTED || self.passages.all().len() >= MAX_LISTED
    }

    /// The kind and the message of each finding about content that a limit has dropped, apart from [`Self::is_full`].
    pub fn findings(&self) -> Vec<(&'static FindingKind, String)> {
        let mut findings = Vec::new();
        let dropped = self.passages.dropped_glyphs();
        if dropped > 0 {
            let message = format!(
                "Only the first {} of static text are turned into letters. The other {} are not listed or searched.",
                Count(MAX_GLYPHS, "glyph"),
                Count(dropped, "")
            );
            findings.push((STATIC_TEXT_LIMIT, message));
        }
        findings
    }

    /// The pass is over.
    pub fn finish(&mut self) {
        self.scripts.end_tag();
        self.assets.finish();
    }

    /// The scripts, in file order.
    pub fn scripts(&self) -> &[Script] {
        &self.scripts.scripts
    }

    /// The assets, in file order.
    pub fn assets(&self) -> &[Asset] {
        &self.assets.assets
    }

    /// The number of the asset whose own tag has the byte at `offset`.
    pub fn asset_at(&self, offset: usize) -> Option<usize> {
        let number = self.assets().partition_point(|asset| asset.tag.start <= offset).checked_sub(1)?;
        (offset < self.assets()[number].tag.body.end).then_some(number)
    }

    /// How many assets there are of each kind that there is.
    pub fn asset_counts(&self) -> impl Iterator<Item = (AssetKind, u64)> {
        self.assets.counts.iter().map(|(&kind, &count)| (kind, count))
    }

    /// The number of the passage that is the static text of the tag with the byte at `offset`.
    pub fn static_text_at(&self, offset: usize) -> Option<usize> {
        let all = self.passages.all();
        let number = all.partition_point(|passage| passage.bytes().start <= offset).checked_sub(1)?;
        (all[number].is_static_text() && all[number].bytes().contains(&offset)).then_some(number)
    }

    /// The number of the first script that starts in `bytes`.
    pub fn script_in(&self, bytes: Range<usize>) -> Option<usize> {
        self.scripts.first_in(&bytes)
    }

    /// The number of the script that has the byte at `offset`.
    pub fn script_at(&self, offset: usize) -> Option<usize> {
        self.scripts.at(offset)
    }
}
