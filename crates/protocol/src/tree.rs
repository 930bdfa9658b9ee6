//! The tree: its rows, and all that there is to say of one node.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::contents::Embedded;
use crate::{Severity, SpaceSummary, Tint};

/// A stretch of the tree.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rows {
    /// How many rows the whole tree has.
    pub total: u32,
    /// The number of the first of `rows`.
    pub first: u32,
    /// The rows that were asked for, as far as they exist.
    pub rows: Vec<Row>,
    /// The one kind of item of the main list that has rows, if they are filtered.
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
    /// The path of the compressed field that it is or lies in, if that has packets.
    pub stream: Option<String>,
    /// A longer explanation of what it means for this file. Most fields have none.
    pub explanation: Vec<Block>,
}

/// One block of a field's explanation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    /// A heading for the blocks that follow.
    Heading(String),
    /// Some sentences.
    Paragraph(String),
    /// Names, each with a short value.
    Table(Vec<(String, String)>),
    /// Titles, each with a sentence.
    Cards(Vec<(String, String)>),
    /// A formula.
    Formula {
        /// The formula with names in it.
        general: String,
        /// The formula with this file's values in it.
        applied: String,
        /// A few words on the result.
        remark: Option<String>,
    },
}
