//! What the worker answers. All text in here is ready to show: control characters from a file are escaped.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::contents::{Embedded, Holdings};
use crate::packets::{Kind, StreamSummary};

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
    /// Likewise for the studies that follow it.
    pub studying: Option<f32>,
    /// Its stream, if that has packets, once they are being traced.
    pub stream: Option<StreamSummary>,
    /// In the first summary, the top of the tree. This spares the first rows a round trip.
    pub first_rows: Rows,
    /// What it holds, once stock has been taken.
    pub holdings: Option<Holdings>,
    /// The kinds of file that it can be made into, once it has been read.
    pub conversions: Vec<crate::conversion::Format>,
    /// The file, and what is unpacked from it.
    pub spaces: Vec<SpaceSummary>,
    /// The name of each kind of tag in the main timeline, and how many there are of it.
    pub tag_kinds: Vec<(String, u32)>,
    /// Where in the file the body of each hunk lies. Offsets inside one may also count from its start.
    pub hunk_bodies: Vec<Range<u64>>,
    /// Whether its text is in an encoding that it does not record.
    pub has_local_text: bool,
    /// How many findings there are so far.
    pub findings: u64,
    /// The extension for the decompressed data, once all that can be recovered is there.
    pub download_extension: Option<String>,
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

/// A stretch of the tree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    /// How many rows the whole tree has.
    pub total: u32,
    /// The number of the first of `rows`.
    pub first: u32,
    /// The rows that were asked for, as far as they exist.
    pub rows: Vec<Row>,
    /// The one kind of tag that has rows, if they are filtered.
    pub filter: Option<String>,
}

/// A node in the tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// What it is.
    pub node: Node,
    /// How deep it lies. A root is at 0.
    pub depth: u32,
    /// Its place among its siblings, from 0.
    pub position: u32,
    /// How many siblings there are, itself included.
    pub siblings: u32,
    /// Whether it is unfolded. `None` if it has no children.
    pub expanded: Option<bool>,
    /// That of the worst finding about it, or about what it hides.
    pub severity: Option<Severity>,
}

/// What a row and the inspector both say of a node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// Its path.
    pub path: String,
    /// Its name.
    pub name: String,
    /// Its index, if it is an item of a list.
    pub index: Option<u32>,
    /// Its value or gist, in a few words.
    pub label: String,
    /// Where it stands among its siblings, such as in which frame.
    pub remark: String,
    /// The colour that it stands for, as RGBA.
    pub swatch: Option<[u8; 4]>,
    /// The offset of its first byte.
    pub offset: u64,
    /// Its colour in the hex view, if it is a leaf.
    pub tint: Option<Tint>,
}

/// How a leaf's bytes are coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tint(pub u8);

impl Tint {
    /// Values take the tints below this one, by their names.
    pub const HUES: u8 = 8;
    /// A run of bytes, or padding.
    pub const DATA: Self = Self(8);
    /// Bytes that should have had structure.
    pub const UNPARSED: Self = Self(9);
    /// Bytes that have not been read yet.
    pub const PENDING: Self = Self(10);
    /// A value that owns no bits.
    pub const DERIVED: Self = Self(11);
    /// The bits a byte at which each tint for cost starts.
    pub const COSTS: [f64; 8] = [0.0, 0.25, 0.5, 1.0, 2.0, 4.0, 6.0, 8.0];

    /// That of bytes that cost so many bits each.
    pub fn of_cost(bits: f64) -> Self {
        Self(20 + Self::COSTS[1..].partition_point(|&least| least <= bits) as u8)
    }

    /// That of a kind of packet.
    pub fn of_packet(kind: Kind) -> Self {
        Self(30 + kind as u8)
    }
}

/// Bytes for the hex view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HexWindow {
    /// Where they are.
    pub space: String,
    /// The offset of the first.
    pub start: u64,
    /// The bytes that were asked for, as far as they exist.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// For each byte a [`Tint`], plus [`Self::FIELD_START`] where a new field begins.
    #[serde(with = "serde_bytes")]
    pub tints: Vec<u8>,
}

impl HexWindow {
    /// Marks a byte that belongs to another field than the byte before it.
    pub const FIELD_START: u8 = 0x80;
}

/// The outcome of looking for a field, or a packet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Located<T = Detail> {
    /// It is there.
    Found(Box<T>),
    /// Reading has not got that far.
    Pending,
    /// It is to be looked for in a file inside this one.
    Inside {
        /// That file.
        file: Embedded,
        /// The rest of the path.
        rest: String,
    },
    /// The file has no such thing.
    Missing {
        /// The last node on the way to it that does exist.
        nearest: Option<String>,
    },
}

/// All that there is to say of one node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    /// What its row says.
    pub node: Node,
    /// The number of that row, if the tree is unfolded down to it.
    pub row: Option<u32>,
    /// The paths of the nodes above it, from the root down.
    pub ancestors: Vec<String>,
    /// The space that it lies in.
    pub space: SpaceSummary,
    /// What is wrong or odd about it.
    pub findings: Vec<(Severity, String)>,
    /// Its type.
    pub ty: String,
    /// A line on what it means.
    pub about: String,
    /// Its bits, counted from the top bit of byte 0. A derived value has none.
    pub bits: Vec<Range<u64>>,
    /// The bytes that those bits touch, or that a derived value comes from.
    pub bytes: Range<u64>,
    /// Those bytes, if there are few enough for a grid of bits.
    #[serde(with = "serde_bytes")]
    pub grid: Vec<u8>,
    /// The stored number or text.
    pub value: Option<String>,
    /// The stored number, if it is one.
    pub number: Option<f64>,
    /// What that comes to, if the value alone does not say it.
    pub meaning: Option<String>,
    /// The path of what it refers to.
    pub link: Option<String>,
    /// For the LZMA properties and their parts, what they mean for this file.
    pub lzma: Option<LzmaBreakdown>,
}

/// A file's LZMA settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LzmaBreakdown {
    /// The properties byte.
    pub byte: u8,
    /// Literal context bits.
    pub lc: u8,
    /// Literal position bits.
    pub lp: u8,
    /// Position bits.
    pub pb: u8,
    /// How many sets of probabilities there are for literals.
    pub literal_coders: u64,
    /// How many probabilities there are in all, at two bytes each.
    pub probabilities: u64,
    /// The dictionary size in the header.
    pub declared_dictionary: u64,
    /// The dictionary size that the decoder applies.
    pub effective_dictionary: u64,
    /// The size of the decompressed movie, once that is known.
    pub movie_size: Option<u64>,
}

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Data is missing, unreadable or fails its checksum.
    Error,
    /// The file contradicts itself, but all is recovered.
    Warning,
    /// Merely unusual.
    Note,
}

impl Severity {
    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// All occurrences of one kind of finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// A stable name for the kind.
    pub code: String,
    /// How much it matters.
    pub severity: Severity,
    /// How many there are.
    pub count: u64,
    /// Whether it is about the stream's last packet.
    pub is_about_last_packet: bool,
    /// The first of them. There is at least one.
    pub places: Vec<Place>,
}

/// One occurrence of a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The field concerned. Empty if the finding is about the whole file.
    pub path: String,
    /// The byte concerned, in that field's space.
    pub offset: u64,
    /// What was found there.
    pub message: String,
}
