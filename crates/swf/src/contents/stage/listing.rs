//! What the page says about a frame's objects and labels.

use std::ops::Range;

use packlens_base::printable;
use packlens_protocol::stage::{FrameId, Picked, PlacedObject};

use super::Timeline;
use super::scene::{Content, Node, Scene};
use super::text::Form;
use super::view::View;
use crate::contents::{Asset, Contents};
use crate::context::joined;

/// How many objects and labels are listed.
const LISTED: usize = 200;
const MAX_NAME_BYTES: usize = 200;
const BUTTON_STATES: [&str; 4] = ["Up", "Over", "Down", "Hit test"];

impl Contents<'_> {
    /// The object or the glyph with this `number` in a frame.
    pub fn pick(&self, frame: FrameId, number: u32) -> Option<Picked> {
        let scene = View::of(self, frame.character)
            .ok()?
            .scene(frame.number)
            .ok()?;
        // Numbers grow in the order of the walk, so the last node that starts in time is the one.
        let mut chain = Vec::new();
        scene.walk(&mut |nodes| {
            if nodes.last().is_some_and(|node| node.number <= number) {
                chain = nodes.to_vec();
            }
        });
        let node = chain.last()?;
        let glyph = match &node.content {
            Content::Text(text) => (number - node.number)
                .checked_sub(1)
                .and_then(|index| text.glyphs.get(index as usize)),
            _ => None,
        };
        let offset = match glyph.map(|glyph| &glyph.form) {
            Some(Form::Outline(outline)) => outline.bytes.start as u64,
            _ => self.placed_object(node).defined_by,
        };
        Some(Picked {
            offset,
            chain: chain
                .into_iter()
                .map(|node| self.placed_object(node))
                .collect(),
        })
    }

    pub(super) fn frontmost(&self, scene: &Scene) -> Vec<PlacedObject> {
        scene
            .nodes
            .iter()
            .rev()
            .take(LISTED)
            .map(|node| self.placed_object(node))
            .collect()
    }

    pub(super) fn labels(&self, timeline: &Timeline) -> Vec<(u32, String)> {
        if timeline.is_button {
            return (1..).zip(BUTTON_STATES.map(String::from)).collect();
        }
        let labels = timeline
            .labels
            .iter()
            .filter(|(frame, _)| *frame < timeline.frame_count());
        let mut labels: Vec<_> = labels
            .take(2 * LISTED)
            .map(|(frame, name)| (frame + 1, self.short_name(name)))
            .collect();
        // A movie with scenes has each label twice.
        labels.dedup();
        labels
    }

    /// The kind, the id and the exported name of a character.
    pub(crate) fn character_title(&self, id: u16) -> String {
        let title = |asset: &Asset| format!("{} {}", asset.kind().noun(), self.title(asset));
        let title = self.inventory.character(id).map(title).unwrap_or_default();
        printable(&title[..title.floor_char_boundary(MAX_NAME_BYTES)])
    }

    fn placed_object(&self, node: &Node) -> PlacedObject {
        let object = &node.object;
        let name = if object.name.is_empty() {
            String::new()
        } else {
            format!("“{}”", self.short_name(&object.name))
        };
        let role = match object.clip_depth {
            0 if object.is_visible => String::new(),
            0 => "hidden".to_owned(),
            depth => format!("masks up to depth {depth}"),
        };
        PlacedObject {
            depth: object.depth,
            character: object.id,
            title: joined([self.character_title(object.id), name, role]),
            has_frames: matches!(node.content, Content::Group(_)),
            defined_by: self
                .inventory
                .character(object.id)
                .map_or(0, |asset| asset.tag.start as u64),
            placed_by: object.placed_by.clone().next().map(|offset| offset as u64),
            changed_by: (object.changed_by != object.placed_by)
                .then_some(object.changed_by.start as u64),
        }
    }

    fn short_name(&self, bytes: &Range<usize>) -> String {
        printable(&self.string(bytes.start..bytes.end.min(bytes.start + MAX_NAME_BYTES)))
    }
}
