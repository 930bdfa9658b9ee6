//! From a selected tag to where it shows: a frame that has it, and its outline there.

use std::collections::VecDeque;
use std::fmt::Write;
use std::rc::Rc;

use kurbo::{Affine, Rect};
use packlens_protocol::contents::AssetKind;
use packlens_protocol::stage::FrameId;

use super::Timeline;
use super::scene::{Content, Node, Scene};
use super::text::Form;
use super::view::View;
use crate::contents::library::Character;
use crate::contents::{Contents, svg};

/// How many places are looked at for one that shows the selection, and how many uses of each
/// character.
const MAX_CANDIDATES: usize = 48;
const MAX_USES: usize = 8;
/// How many objects all those places may have together.
const MAX_SEARCHED_OBJECTS: usize = 200_000;
const MAX_OUTLINES: usize = 200;

/// What the selected bytes stand for.
#[derive(Clone, Copy, PartialEq)]
enum Selected {
    /// The objects that the tag or the button's record with this offset places or changes.
    Placement(usize),
    /// The objects that show this character, or are filled with it.
    Character(u16),
    /// Text in the font with this id.
    Font(u16),
    /// The glyph of a font whose outline has this offset.
    Glyph(u16, usize),
}

impl Contents<'_> {
    /// A frame that shows what the bytes at `offset` define or place. The timeline of `near` comes
    /// first, then the movie's, and then the innermost that has it.
    pub fn find_frame(&self, offset: usize, near: FrameId) -> Option<FrameId> {
        let selected = self.selected(offset);
        let mut candidates = self.candidates(selected);
        let innermost = candidates.first().copied();
        candidates
            .sort_by_key(|frame| (frame.character != near.character, frame.character.is_some()));

        let mut objects = 0;
        for frame in [near].into_iter().chain(candidates) {
            let Ok(view) = View::of(self, frame.character) else {
                continue;
            };
            let Ok(scene) = view.scene(frame.number) else {
                continue;
            };
            let is_in_sight = |&(matrix, area): &(Affine, Rect)| {
                view.stage()
                    .is_none_or(|stage| stage.overlaps(matrix.transform_rect_bbox(area)))
            };
            if self.boxes(&scene, selected, true).iter().any(is_in_sight) {
                return Some(frame);
            }
            objects += scene.size;
            if objects > MAX_SEARCHED_OBJECTS || scene.is_past_limit() {
                break;
            }
        }
        innermost
    }

    /// Whether the tag or the item at `offset` defines or places something that can be drawn.
    pub fn is_on_stage(&self, offset: usize) -> bool {
        match self.inventory.character_at(offset) {
            Some((_, asset)) if asset.kind() == AssetKind::Sprite && asset.tag.start != offset => {
                self.frame_with(offset).is_some()
            }
            Some((_, asset)) => !matches!(asset.kind(), AssetKind::Sound | AssetKind::Data),
            None => self.frame_with(offset).is_some(),
        }
    }

    /// The outlines of what the bytes at `offset` define or place.
    pub(super) fn outlines(&self, scene: &Scene, offset: usize) -> String {
        let mut markup = String::new();
        for (matrix, area) in self.boxes(scene, self.selected(offset), false) {
            let geometry = format!(
                r#"{} transform="{}""#,
                svg::rectangle(area),
                svg::matrix(matrix)
            );
            // The pale border sets it off from any colour.
            for (color, width) in [("white", 4), ("#e6007e", 2)] {
                _ = write!(
                    markup,
                    r#"<rect class="outline" {geometry} fill="none" stroke="{color}" stroke-width="{width}" vector-effect="non-scaling-stroke" pointer-events="none"/>"#
                );
            }
        }
        markup
    }

    fn selected(&self, offset: usize) -> Selected {
        let Some((id, asset)) = self.inventory.character_at(offset) else {
            return Selected::Placement(offset);
        };
        match self.character(id, 0) {
            Character::Timeline(timeline) if timeline.frame_of(offset).is_some() => {
                Selected::Placement(offset)
            }
            Character::Font(font)
                if font
                    .glyphs
                    .iter()
                    .any(|glyph| glyph.bytes.contains(&offset)) =>
            {
                Selected::Glyph(id, offset)
            }
            _ if asset.has_glyphs() => Selected::Font(id),
            _ => Selected::Character(id),
        }
    }

    /// The boxes of the selection in `scene`, each with its transform to pixels.
    fn boxes(&self, scene: &Scene, selected: Selected, must_show: bool) -> Vec<(Affine, Rect)> {
        let mut boxes = Vec::new();
        scene.walk(&mut |chain| {
            if boxes.len() < MAX_OUTLINES
                && (!must_show || chain.iter().all(|node| node.is_shown() || node.is_mask()))
            {
                self.add_boxes(&mut boxes, chain[chain.len() - 1], selected);
            }
        });
        boxes.truncate(MAX_OUTLINES);
        boxes
    }

    fn add_boxes(&self, boxes: &mut Vec<(Affine, Rect)>, node: &Node, selected: Selected) {
        let object = &node.object;
        let is_whole = match (selected, &node.content) {
            (Selected::Placement(offset), _) => {
                object.placed_by.contains(&offset) || object.changed_by.contains(&offset)
            }
            (Selected::Character(id), Content::Shape(shape)) => {
                id == object.id || shape.bitmaps().any(|bitmap| bitmap == id)
            }
            (Selected::Character(id), _) => id == object.id,
            (Selected::Font(id), Content::Text(text)) => text.glyphs.iter().any(|glyph| {
                let Form::Outline(outline) = &glyph.form else {
                    return false;
                };
                self.inventory
                    .character_at(outline.bytes.start)
                    .is_some_and(|(font, _)| font == id)
            }),
            (Selected::Glyph(_, offset), Content::Text(text)) => {
                let glyphs = text.glyphs.iter();
                let same = glyphs.filter(|glyph| matches!(&glyph.form, Form::Outline(outline) if outline.bytes.contains(&offset)));
                boxes.extend(same.map(|glyph| (node.matrix, glyph.bounds())));
                false
            }
            _ => false,
        };
        boxes.extend(match &node.content {
            _ if !is_whole => None,
            Content::Shape(shape) => Some((node.matrix, shape.bounds)),
            _ => node.bounds.map(|bounds| (Affine::IDENTITY, bounds)),
        });
    }

    /// The frames that may show the selection, from the innermost timeline outwards.
    fn candidates(&self, selected: Selected) -> Vec<FrameId> {
        let mut waiting: VecDeque<_> = match selected {
            Selected::Placement(offset) => self.frame_with(offset).into_iter().collect(),
            Selected::Character(id) => [FrameId::first_of(Some(id))].into(),
            Selected::Font(id) | Selected::Glyph(id, _) => {
                self.frames_using(id, MAX_CANDIDATES / 2).collect()
            }
        };
        let mut candidates = Vec::new();
        while let Some(inner) = waiting
            .pop_front()
            .filter(|_| candidates.len() < MAX_CANDIDATES)
        {
            if candidates.contains(&inner) {
                continue;
            }
            candidates.push(inner);
            let outer = inner
                .character
                .into_iter()
                .flat_map(|id| self.frames_using(id, MAX_USES));
            // A sprite has played this long when it shows that frame. Deepest first, to reach the
            // movie's own timeline soon.
            let outer: Vec<_> = outer
                .map(|outer| FrameId {
                    number: outer.number.saturating_add(inner.number - 1),
                    ..outer
                })
                .collect();
            outer
                .into_iter()
                .rev()
                .for_each(|outer| waiting.push_front(outer));
        }
        candidates.retain(|frame| {
            View::of(self, frame.character).is_ok_and(|view| frame.number <= view.frame_count())
        });
        candidates
    }

    /// The frames of the first `count` uses of the character `id`.
    fn frames_using(&self, id: u16, count: usize) -> impl Iterator<Item = FrameId> {
        let uses = self
            .inventory
            .uses
            .iter()
            .filter(move |(_, used)| *used == id);
        uses.take(count)
            .filter_map(|&(offset, _)| self.frame_with(offset as usize))
    }

    /// The frame that the bytes at `offset` are a part of.
    fn frame_with(&self, offset: usize) -> Option<FrameId> {
        let character = self.inventory.character_at(offset).map(|(id, _)| id);
        let timeline: Rc<Timeline> = match character.map(|id| self.character(id, 0)) {
            None => self.main_timeline(),
            Some(Character::Timeline(timeline)) => timeline,
            Some(_) => return Some(FrameId::first_of(character)),
        };
        Some(FrameId {
            character,
            number: timeline.frame_of(offset)? + 1,
        })
    }
}
