//! A timeline as the history of each of its depths, so that any frame can be looked up at once.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use kurbo::Affine;
use packlens_cursor::limits::MAX_PLACEMENTS;

use crate::MovieHeader;
use crate::contents::Contents;
use crate::events::{BlendMode, ColorTransform, Event, Filter, Placement, TagSpan};
use crate::tags::{DISPLAY_TAGS, SHOW_FRAME};

/// A sprite's id and frame count come before its tags.
const SPRITE_HEADER_SIZE: usize = 4;

/// The frames of the movie or of a sprite, counted from 0. A button's four states are its frames.
#[derive(Default)]
pub(crate) struct Timeline {
    frame_count: u32,
    depths: BTreeMap<u16, Vec<Change>>,
    /// Each label's frame, and its bytes.
    pub labels: Vec<(u32, Range<usize>)>,
    pub background: Option<[u8; 4]>,
    pub is_button: bool,
    /// Whether it places an object that only a class can make.
    pub places_classes: bool,
    /// Whether the limit has kept its later tags out.
    pub is_truncated: bool,
}

/// What a depth holds from a frame on.
struct Change {
    frame: u32,
    object: Option<Object>,
}

/// A character on the display list.
#[derive(Clone)]
pub(crate) struct Object {
    pub id: u16,
    pub depth: u16,
    /// The frame in which it was placed.
    pub since: u32,
    /// The bytes of the tag that placed its character, and of the last one that changed it.
    pub placed_by: Range<usize>,
    pub changed_by: Range<usize>,
    pub matrix: Affine,
    pub color: ColorTransform,
    pub ratio: u16,
    pub name: Range<usize>,
    /// The highest depth that it masks, or 0.
    pub clip_depth: u16,
    pub filters: Option<Rc<[Filter]>>,
    pub blend_mode: BlendMode,
    pub is_visible: bool,
    pub background: Option<[u8; 4]>,
}

impl Timeline {
    pub fn main(contents: &Contents) -> Self {
        let header = MovieHeader::of(contents.bytes);
        Self::of_tags(contents, header.iter().flat_map(MovieHeader::tags))
    }

    pub fn of_sprite(contents: &Contents, sprite: &TagSpan) -> Self {
        let header = MovieHeader::of(contents.bytes);
        let tags = header
            .iter()
            .flat_map(|header| header.tags_from(sprite.body.start + SPRITE_HEADER_SIZE));
        Self::of_tags(
            contents,
            tags.take_while(|tag| tag.body.end <= sprite.body.end),
        )
    }

    fn of_tags(contents: &Contents, tags: impl Iterator<Item = TagSpan>) -> Self {
        let mut timeline = Self::default();
        let mut frame = 0;
        let mut placements = 0;
        for tag in tags {
            contents.library().count_records(1);
            frame += u32::from(tag.code == SHOW_FRAME);
            if !DISPLAY_TAGS.contains(&tag.code) {
                continue;
            }
            placements += 1;
            if placements > MAX_PLACEMENTS {
                timeline.is_truncated = true;
                break;
            }
            for event in contents.drawing_events(&tag).unwrap_or_default() {
                timeline.apply(event, frame, &(tag.start..tag.body.end));
            }
        }
        timeline.frame_count = timeline.frame_count.max(frame);
        timeline.labels.sort_by_key(|(frame, _)| *frame);
        timeline
    }

    pub fn of_button(contents: &Contents, id: u16, events: &[Event]) -> Self {
        let mut timeline = Self {
            frame_count: 4,
            is_button: true,
            ..Self::default()
        };
        let colors = contents
            .inventory
            .button_colors
            .get(&id)
            .map_or(&[][..], Vec::as_slice);
        let records = events.iter().filter_map(|event| match event {
            Event::ButtonRecord {
                bytes,
                states,
                placement,
            } => Some((bytes, states, placement)),
            _ => None,
        });
        let mut depths = BTreeSet::new();
        for frame in 0..4 {
            for &depth in &depths {
                timeline.set(depth, frame, None);
            }
            for (number, (bytes, states, placement)) in records.clone().enumerate() {
                if let Some(id) = placement.id.filter(|_| states[frame as usize]) {
                    let mut object = Object::new(id, placement.depth, frame, bytes);
                    object.color = colors
                        .get(number)
                        .or(colors.last())
                        .copied()
                        .unwrap_or(object.color);
                    object.change((**placement).clone(), bytes);
                    depths.insert(object.depth);
                    timeline.set(object.depth, frame, Some(object));
                }
            }
        }
        timeline
    }

    fn apply(&mut self, event: Event, frame: u32, tag: &Range<usize>) {
        match event {
            Event::Place(placement) => self.place(*placement, frame, tag),
            Event::Remove(depth) => self.set(depth, frame, None),
            Event::FrameLabel(index, name) => self.labels.push((index.unwrap_or(frame), name)),
            Event::Background(color) => _ = self.background.get_or_insert(color),
            _ => {}
        }
    }

    fn place(&mut self, placement: Placement, frame: u32, tag: &Range<usize>) {
        let depth = placement.depth;
        let present = self
            .depths
            .get(&depth)
            .and_then(|changes| changes.last()?.object.clone());
        let mut object = match (present, placement.id) {
            // A player keeps the object that is there.
            (Some(_), Some(_)) if !placement.is_move => return,
            (Some(object), Some(id)) if id != object.id => Object {
                id,
                since: frame,
                placed_by: tag.clone(),
                ..object
            },
            (Some(object), _) => object,
            (None, Some(id)) => Object::new(id, depth, frame, tag),
            (None, None) => {
                self.places_classes |= placement.has_class;
                return;
            }
        };
        object.change(placement, tag);
        self.set(depth, frame, Some(object));
        // The last frame of a movie that is cut short has no ShowFrame.
        self.frame_count = frame + 1;
    }

    fn set(&mut self, depth: u16, frame: u32, object: Option<Object>) {
        let changes = self.depths.entry(depth).or_default();
        changes.pop_if(|last| last.frame == frame);
        changes.push(Change { frame, object });
    }

    pub fn frame_count(&self) -> u32 {
        self.frame_count.max(1)
    }

    /// How many depths are ever used.
    pub fn depth_count(&self) -> usize {
        self.depths.len()
    }

    /// The objects that it shows after `age` frames of playing, back to front, each with its own age.
    pub fn objects(&self, age: u32) -> impl Iterator<Item = (&Object, u32)> {
        let frame = age % self.frame_count();
        self.depths.values().filter_map(move |changes| {
            let current = changes
                .partition_point(|change| change.frame <= frame)
                .checked_sub(1)?;
            let object = changes[current].object.as_ref()?;
            // An object that lasts from the first frame to the last is not made anew when they loop.
            let last = changes.last()?.object.as_ref();
            let lasts = last.is_some_and(|last| last.since == 0);
            Some((object, if lasts { age } else { frame - object.since }))
        })
    }

    /// The frame in which the tag or the record with the byte at `offset` places or changes an object.
    pub fn frame_of(&self, offset: usize) -> Option<u32> {
        let is_by_it = |object: &Object| {
            object.placed_by.contains(&offset) || object.changed_by.contains(&offset)
        };
        let mut changes = self.depths.values().flatten();
        changes
            .find(|change| change.object.as_ref().is_some_and(is_by_it))
            .map(|change| change.frame)
    }
}

impl Object {
    pub fn new(id: u16, depth: u16, frame: u32, tag: &Range<usize>) -> Self {
        Self {
            id,
            depth,
            since: frame,
            placed_by: tag.clone(),
            changed_by: tag.clone(),
            matrix: Affine::IDENTITY,
            color: ColorTransform::IDENTITY,
            ratio: 0,
            name: 0..0,
            clip_depth: 0,
            filters: None,
            blend_mode: BlendMode::Normal,
            is_visible: true,
            background: None,
        }
    }

    fn change(&mut self, placement: Placement, tag: &Range<usize>) {
        self.changed_by = tag.clone();
        self.matrix = placement.matrix.map_or(self.matrix, Affine::new);
        self.color = placement.color.unwrap_or(self.color);
        self.ratio = placement.ratio.unwrap_or(self.ratio);
        self.name = placement.name.unwrap_or(self.name.clone());
        self.clip_depth = placement.clip_depth.unwrap_or(self.clip_depth);
        self.blend_mode = placement.blend_mode.unwrap_or(self.blend_mode);
        self.is_visible = placement.is_visible.unwrap_or(self.is_visible);
        if let Some(filters) = placement.filters {
            self.filters = (!filters.is_empty()).then(|| filters.into());
        }
        if let Some([red, green, blue, alpha]) = placement.background {
            self.background = (alpha > 0).then_some([red, green, blue, u8::MAX]);
        }
    }
}
