//! What is looked at: the movie's own timeline, or one character.

use std::rc::Rc;

use kurbo::{Affine, Rect};

use super::Timeline;
use super::scene::Scene;
use super::timeline::Object;
use crate::MovieHeader;
use crate::contents::library::Character;
use crate::contents::svg::TWIPS;
use crate::contents::{AssetError, Contents};

/// How many frames of a sprite decide on the size of its picture.
const MEASURED_FRAMES: u32 = 16;
/// Measuring stops once so many objects have been placed.
const MEASURED_OBJECTS: usize = 20_000;
/// A morph shape has no frames of its own, so it is shown in this many steps.
const MORPH_FRAMES: u32 = 21;

pub(super) struct View<'c> {
    contents: &'c Contents<'c>,
    subject: Subject,
}

enum Subject {
    Stage(Rc<Timeline>, Rect),
    Sprite(u16, Rc<Timeline>),
    /// A character without a timeline, and its number of frames.
    Leaf(u16, u32),
}

impl<'c> View<'c> {
    pub fn of(contents: &'c Contents<'c>, character: Option<u16>) -> Result<Self, AssetError> {
        let subject = match character.map(|id| (id, contents.character(id, 0))) {
            None => {
                let header = MovieHeader::of(contents.bytes).ok_or(AssetError::CutShort)?;
                let [left, top, right, bottom] = header.stage.map(|twips| f64::from(twips) / TWIPS);
                Subject::Stage(
                    contents.main_timeline(),
                    Rect::new(left, top, right, bottom),
                )
            }
            Some((id, Character::Timeline(timeline))) => Subject::Sprite(id, timeline),
            Some((_, Character::TooLarge)) => return Err(AssetError::TooManyRecords),
            Some((id, Character::Font(_) | Character::Missing)) => {
                return Err(AssetError::NoSuchCharacter(id));
            }
            Some((id, _)) if contents.is_morph(id) => Subject::Leaf(id, MORPH_FRAMES),
            Some((id, _)) => Subject::Leaf(id, 1),
        };
        Ok(Self { contents, subject })
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        match &self.subject {
            Subject::Stage(timeline, _) | Subject::Sprite(_, timeline) => Some(timeline),
            Subject::Leaf(..) => None,
        }
    }

    pub fn frame_count(&self) -> u32 {
        match &self.subject {
            Subject::Stage(timeline, _) | Subject::Sprite(_, timeline) => timeline.frame_count(),
            Subject::Leaf(_, count) => *count,
        }
    }

    /// The numbers of at most `count` frames, evenly spread from the first to the last.
    pub fn spread_frames(&self, count: u32) -> impl Iterator<Item = u32> + use<> {
        let last = u64::from(self.frame_count() - 1);
        let steps = last.min(u64::from(count) - 1);
        (0..=steps).map(move |step| 1 + (step * last / steps.max(1)) as u32)
    }

    /// The frame with this `number`, from 1.
    pub fn scene(&self, number: u32) -> Result<Scene, AssetError> {
        let count = self.frame_count();
        let frame = number.checked_sub(1).filter(|&frame| frame < count);
        let frame = frame.ok_or(AssetError::NoSuchFrame(number, count))?;
        let to_pixels = Affine::scale(TWIPS.recip());
        Ok(match &self.subject {
            Subject::Stage(timeline, stage) => {
                let matrix = to_pixels.then_translate(-stage.origin().to_vec2());
                Scene::of_timeline(self.contents, None, timeline, frame, matrix)
            }
            Subject::Sprite(id, timeline) => {
                Scene::of_timeline(self.contents, Some(*id), timeline, frame, to_pixels)
            }
            Subject::Leaf(id, _) => {
                let ratio = (u32::from(u16::MAX) * frame / (count - 1).max(1)) as u16;
                Scene::of_object(
                    self.contents,
                    &Object {
                        ratio,
                        ..Object::new(*id, 0, 0, &(0..0))
                    },
                    to_pixels,
                )
            }
        })
    }

    /// The stage in whole pixels, if that is what is looked at and it has an area.
    pub fn stage(&self) -> Option<Rect> {
        let Subject::Stage(_, stage) = &self.subject else {
            return None;
        };
        Some(stage.size().round().to_rect()).filter(|stage| stage.size().min_side() >= 1.0)
    }

    /// The pixels that a picture of `scene` shows. A character's frames all get about the same.
    pub fn area(&self, scene: &Scene) -> Rect {
        if let Some(stage) = self.stage() {
            return stage;
        }
        let mut boxes = Vec::from_iter(scene.bounds());
        let mut objects = 0;
        for other in self
            .spread_frames(MEASURED_FRAMES)
            .flat_map(|number| self.scene(number))
        {
            boxes.extend(other.bounds());
            objects += other.size;
            if objects > MEASURED_OBJECTS || other.is_past_limit() {
                break;
            }
        }
        let all = boxes
            .into_iter()
            .reduce(|all, area| all.union(area))
            .unwrap_or_default()
            .expand();
        all.with_size(all.size().max(kurbo::Size::new(1.0, 1.0)))
    }
}
