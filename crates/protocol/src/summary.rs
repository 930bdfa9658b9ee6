//! The open file as a whole.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::contents::InventoryCounts;
use crate::conversion::ConversionTarget;
use crate::packets::StreamSummary;
use crate::{Rows, Severity};

/// The state of the open file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// Its format and sizes, in a line.
    pub description: String,
    /// Its hash in hex, once all of it has been read.
    pub sha256: Option<String>,
    /// Its entropy, once all of it has been read.
    pub entropy: Option<Strip>,
    /// How much of the work is done, from 0 to 1. `None` when all is.
    pub progress: Option<f32>,
    /// The same for the analysis that follows reading.
    pub analyzing: Option<f32>,
    /// Its stream, if that has packets, once they are being traced.
    pub stream: Option<StreamSummary>,
    /// In the first summary, the top of the tree. This spares the first rows a round trip.
    pub first_rows: Rows,
    /// The size of its inventory, once it has been indexed.
    pub inventory: Option<InventoryCounts>,
    /// How many files inside it are known so far.
    pub files: u64,
    /// The kinds of file that it can be made into, once it has been read.
    pub conversions: Vec<ConversionTarget>,
    /// The file, and what is unpacked from it.
    pub spaces: Vec<SpaceSummary>,
    /// The list that most of the file is made of, if it has one.
    pub main_list: Option<MainList>,
    /// The parts of the file that have offsets of their own.
    pub sections: Vec<Section>,
    /// The parts that hold 68000 code.
    pub code: Vec<Section>,
    /// Whether its text is in an encoding that it does not record.
    pub has_local_text: bool,
    /// How many findings there are so far.
    pub findings: u64,
    /// The severity of the worst of them.
    pub worst: Option<Severity>,
    /// Whether it is in no known format, and does not look like a damaged file of one.
    pub is_plain_data: bool,
    /// Whether it is a picture, packed or not, or data that could be one.
    pub may_be_picture: bool,
    /// Whether it is a picture, or data of the size of a screen, and has been read.
    pub is_picture: bool,
    /// Whether it has frames to draw, once it has been indexed.
    pub has_stage: bool,
    /// Whether a repaired copy can be made.
    pub can_repair: bool,
    /// Whether that would mend one of its findings.
    pub needs_repair: bool,
    /// The extension for the decompressed data, once all that can be recovered is there.
    pub download_extension: Option<String>,
}

/// A list whose items can be filtered and sized by their kind, such as a movie's tags.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MainList {
    /// The last segment of its path.
    pub name: String,
    /// What an item is called, such as `tag`.
    pub noun: String,
    /// The name of each kind of item, and how many there are of it.
    pub kinds: Vec<(String, u32)>,
}

/// A part of a space from whose start offsets are also counted, such as a section of an executable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    /// Its name in a sentence.
    pub name: String,
    /// The space that it lies in.
    pub space: String,
    /// Its offsets in that space.
    pub bytes: Range<u64>,
}

/// Bits a byte, along a space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strip {
    /// That of all of it.
    pub whole: f32,
    /// How many bytes a block has.
    pub block_size: u64,
    /// That of each block.
    pub blocks: Vec<f32>,
}

/// Bytes with offsets of their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpaceSummary {
    /// The path of its root.
    pub name: String,
    /// Its name for people.
    pub title: String,
    /// A word for it in a sentence.
    pub noun: String,
    /// How many bytes it has so far.
    pub size: u64,
    /// Where its declared size ends, if it has more bytes than that.
    pub undeclared_from: Option<u64>,
}
