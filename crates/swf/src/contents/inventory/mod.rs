//! The inventory: the locations of a movie's text, scripts and assets.

mod assets;
mod scripts;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::events::{ColorTransform, Event, FontName, Referent, TagSpan};
use crate::findings::{ORPHAN_MEDIA, STATIC_TEXT_LIMIT};
use packlens_cursor::limits::{MAX_GLYPHS, MAX_LISTED};
use packlens_cursor::{Count, FindingKind};
use packlens_protocol::contents::AssetKind;

use self::assets::AssetList;
use self::scripts::ScriptList;
use crate::contents::library::Library;
use crate::contents::text::TextIndex;
pub use assets::Asset;
pub(crate) use assets::Source;
pub(crate) use scripts::Origin;
pub use scripts::{Script, ScriptCode};

/// The locations of a movie's text, scripts and assets. It starts empty, and is filled from the
/// events of one pass over the movie.
#[derive(Default)]
pub struct Inventory {
    /// The index of all text.
    pub text_index: TextIndex,
    /// The byte ranges that have no known structure.
    pub unstructured: Vec<Range<usize>>,
    pub(crate) assets: AssetList,
    scripts: ScriptList,
    /// The offset of each tag, or else item of a tag, that defines a character.
    pub(crate) definitions: Vec<(u32, u16)>,
    /// The offset of each use of a character.
    pub(crate) uses: Vec<(u32, u16)>,
    /// The tags that hold bytecode.
    pub(crate) code_tags: Vec<TagSpan>,
    pub(crate) font_names: HashMap<u16, FontName>,
    /// The colour transforms that DefineButtonCxform gives the records of each button.
    pub(crate) button_colors: HashMap<u16, Vec<ColorTransform>>,
    /// The ids of the characters that have a scaling grid.
    pub(crate) scaling_grids: HashSet<u16>,
    /// What has been parsed for drawing since.
    pub(crate) library: Library,
    current: CurrentTag,
    /// How many events count towards the limit, those past it included.
    listed_count: usize,
}

/// The tag that the pass is in, and its context.
#[derive(Default)]
struct CurrentTag {
    tag: TagSpan,
    /// The character that the tag defines.
    id: Option<u16>,
    /// The character that it has used last.
    used_id: Option<u16>,
    /// Whether the movie or a sprite ends before the tag does.
    is_cut: bool,
    frame: u32,
    /// The sprites that the tag lies in, outermost first: the id of each, and where it ends.
    sprites: Vec<(u16, usize)>,
}

impl CurrentTag {
    /// `None` in the main timeline.
    fn sprite(&self) -> Option<u16> {
        self.sprites.last().map(|&(id, _)| id)
    }
}

impl Inventory {
    /// Adds the next event of the movie with these `bytes`.
    pub fn add_event(&mut self, event: Event, bytes: &[u8]) {
        let is_listed = !matches!(
            event,
            Event::DrawCommand(_)
                | Event::Tag(..)
                | Event::TextGlyph { .. }
                | Event::Use(Referent::Entry(..) | Referent::Constant(..), _)
                | Event::Definition(
                    Referent::Entry(..) | Referent::Constant(..) | Referent::Method(_),
                    _
                )
        );
        self.listed_count += usize::from(is_listed);
        let current = &mut self.current;
        match event {
            Event::DrawCommand(_) | Event::Use(Referent::Entry(..) | Referent::Constant(..), _) => {
            }
            Event::Tag(tag, frame) => {
                self.scripts.end_tag();
                current.sprites.retain(|&(_, end)| tag.start < end);
                let limit = current
                    .sprites
                    .iter()
                    .map(|&(_, end)| end)
                    .fold(bytes.len(), usize::min);
                current.is_cut = tag.body.end > limit;
                current.tag = tag;
                current.id = None;
                current.used_id = None;
                current.frame = frame;
            }
            _ if self.listed_count > MAX_LISTED => {}
            Event::Sprite => {
                self.assets.add(event, current);
                current
                    .sprites
                    .push((current.id.unwrap_or(0), current.tag.body.end));
            }
            Event::FontName(id, name) => _ = self.font_names.insert(id, name),
            Event::ButtonColor(id, color) => self.button_colors.entry(id).or_default().push(color),
            Event::ScalingGrid(id) => _ = self.scaling_grids.insert(id),
            Event::Definition(Referent::Character(id), offset) => {
                current.id = Some(id);
                // A tag that starts with the id is itself the definition.
                let start = if offset == current.tag.body.start {
                    current.tag.start
                } else {
                    offset
                };
                self.definitions.push((start as u32, id));
            }
            Event::Use(Referent::Character(id), offset) => {
                current.used_id = Some(id);
                self.uses.push((offset as u32, id));
            }
            Event::Opaque(range) if range.is_empty() => {}
            Event::Opaque(range) => {
                self.text_index.add_runs(bytes, range.clone());
                self.unstructured.push(range);
            }
            event => {
                if ScriptList::begins_code(&event) && self.code_tags.last() != Some(&current.tag) {
                    self.code_tags.push(current.tag.clone());
                }
                self.text_index.add_event(&event, &current.tag, bytes);
                self.scripts.add(&event, current);
                self.assets.add(event, current);
            }
        }
    }

    /// Whether it has reached [`MAX_LISTED`], so that later items are missing.
    pub fn is_full(&self) -> bool {
        self.listed_count > MAX_LISTED || self.text_index.all().len() >= MAX_LISTED
    }

    /// The kind and the message of each finding about content that is missing from the inventory,
    /// apart from [`Self::is_full`].
    pub fn findings(&self) -> Vec<(&'static FindingKind, String)> {
        let mut findings = Vec::new();
        let dropped = self.text_index.dropped_glyphs();
        if dropped > 0 {
            let message = format!(
                "Only the first {} of static text are turned into letters. The other {} are not listed or searched.",
                Count(MAX_GLYPHS, "glyph"),
                Count(dropped, "")
            );
            findings.push((STATIC_TEXT_LIMIT, message));
        }
        if let Some((count, offset)) = self.assets.orphans {
            let message = format!(
                "Sound or video data has no SoundStreamHead or DefineVideoStream before it, so it is not exported: {}, from 0x{offset:X}.",
                Count(count, "tag")
            );
            findings.push((ORPHAN_MEDIA, message));
        }
        findings
    }

    /// Completes the inventory, after the last event.
    pub fn finish(&mut self) {
        self.scripts.end_tag();
        self.assets.finish();
        self.text_index.finish();
    }

    /// The scripts, in file order.
    pub fn scripts(&self) -> &[Script] {
        &self.scripts.scripts
    }

    /// The bytes of the label of a frame of a sprite, or of the main timeline.
    pub(crate) fn frame_label(&self, sprite: Option<u16>, frame: u32) -> Option<Range<usize>> {
        self.scripts.labels.get(&(sprite, frame)).cloned()
    }

    /// The assets, in file order.
    pub fn assets(&self) -> &[Asset] {
        &self.assets.assets
    }

    /// The first character with this `id`.
    pub(crate) fn character(&self, id: u16) -> Option<&Asset> {
        self.assets
            .characters
            .get(&id)
            .map(|&number| &self.assets()[number])
    }

    /// The character whose defining tag holds the byte at `offset`.
    pub(crate) fn character_at(&self, offset: usize) -> Option<(u16, &Asset)> {
        let earlier = self
            .definitions
            .partition_point(|&(start, _)| start as usize <= offset);
        let &(_, id) = self.definitions[..earlier].last()?;
        let asset = self.character(id)?;
        (asset.tag.start..asset.tag.body.end)
            .contains(&offset)
            .then_some((id, asset))
    }

    /// The index of the asset whose defining tag holds the byte at `offset`.
    pub fn asset_at(&self, offset: usize) -> Option<usize> {
        let number = self
            .assets()
            .partition_point(|asset| asset.tag.start <= offset)
            .checked_sub(1)?;
        (offset < self.assets()[number].tag.body.end).then_some(number)
    }

    /// The number of assets of each kind that occurs.
    pub fn asset_counts(&self) -> impl Iterator<Item = (AssetKind, u64)> {
        self.assets
            .counts
            .iter()
            .map(|(&kind, &count)| (kind, count))
    }

    /// The index of the static text whose tag holds the byte at `offset`.
    pub fn static_text_at(&self, offset: usize) -> Option<usize> {
        let all = self.text_index.all();
        let number = all
            .partition_point(|span| span.bytes().start <= offset)
            .checked_sub(1)?;
        (all[number].is_static_text() && all[number].bytes().contains(&offset)).then_some(number)
    }

    /// The index of the first script that starts in `bytes`.
    pub fn script_in(&self, bytes: Range<usize>) -> Option<usize> {
        self.scripts.first_in(&bytes)
    }

    /// The index of the script that holds the byte at `offset`.
    pub fn script_at(&self, offset: usize) -> Option<usize> {
        self.scripts.at(offset)
    }
}
