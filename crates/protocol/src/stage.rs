//! The frames of a movie, drawn.

use serde::{Deserialize, Serialize};

/// Names a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameId {
    /// The character whose frame it is. `None` for the movie's own timeline.
    pub character: Option<u16>,
    /// Its number, from 1.
    pub number: u32,
}

impl FrameId {
    /// The first frame of a character, or of the movie.
    pub const fn first_of(character: Option<u16>) -> Self {
        Self {
            character,
            number: 1,
        }
    }
}

/// What to draw for the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameSettings {
    /// The frame.
    pub id: FrameId,
    /// An offset in the movie. What the tag or the glyph there defines or places gets an outline.
    pub selected: Option<u64>,
    /// The ids of the bitmaps that the page has already.
    pub known_bitmaps: Vec<u16>,
}

/// A frame, and what there is to say about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// Which one it is.
    pub id: FrameId,
    /// What it is a frame of.
    pub title: String,
    /// An `svg` element. What can be clicked has its number in `data-object`.
    pub svg: String,
    /// The `image` elements that it refers to and that the page lacks, each with its id.
    pub bitmaps: Vec<(u16, String)>,
    /// Its width and height in pixels.
    pub size: (u32, u32),
    /// How many frames its timeline has.
    pub count: u32,
    /// Frames a second.
    pub rate: f64,
    /// The first labels of its timeline, each with its frame.
    pub labels: Vec<(u32, String)>,
    /// The frontmost objects of its timeline, front to back.
    pub objects: Vec<PlacedObject>,
    /// How many there are in all.
    pub object_count: u32,
    /// How it differs from what a player shows, in sentences.
    pub remarks: Vec<String>,
}

/// A character on a display list. Offsets are those of the movie.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedObject {
    /// Its layer.
    pub depth: u16,
    /// Its character.
    pub character: u16,
    /// Its kind, its id and its names.
    pub title: String,
    /// Whether it has frames of its own.
    pub has_frames: bool,
    /// The offset of the tag that defines its character.
    pub defined_by: u64,
    /// The offset of the tag that has put it there. A character that is shown by itself has none.
    pub placed_by: Option<u64>,
    /// The offset of a later tag that has changed it last.
    pub changed_by: Option<u64>,
}

/// What is at a point of a frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picked {
    /// The offset of its shape's tag, or of its glyph.
    pub offset: u64,
    /// The objects that it lies in, outermost first, and last its own.
    pub chain: Vec<PlacedObject>,
}
