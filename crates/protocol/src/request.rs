//! What the page asks. Those that draw the page take a few milliseconds, whatever the size of the file.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::contents::{AssetKind, Export, StringFilter};
use crate::conversion::Recipe;
use crate::packets::PacketTarget;
use crate::query::Query;

/// A question about the open file, or a change to how it is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Reads and decodes a little more. The answer is a [`Summary`](crate::Summary). To cancel, stop asking.
    Step,
    /// Like `Step`, for what can wait until all is read: taking stock, tracing packets and adding up sizes.
    Analyze,
    /// These [`Rows`](crate::Rows) of the tree, as it is folded now.
    Rows(Range<u32>),
    /// Folds or unfolds a node. The answer is `()`.
    SetExpanded {
        /// The node.
        path: String,
        /// Whether its children are to have rows.
        expanded: bool,
    },
    /// Shows only the main timeline's tags with this name, or else all. The answer is `()`.
    SetFilter(Option<String>),
    /// Sets the encoding of an old movie's text. The answer is its name, or `None` for a label that names none.
    SetEncoding(String),
    /// Finds a field. The answer is a [`Located`](crate::Located).
    Locate {
        /// Which field.
        target: Target,
        /// Whether to unfold the tree down to it.
        reveal: bool,
    },
    /// Bytes and their colours, as a [`HexWindow`](crate::HexWindow).
    Hex {
        /// Where they are.
        space: String,
        /// Their offsets.
        bytes: Range<u64>,
        /// What the colours show.
        coloring: Coloring,
    },
    /// Bytes as a `String` of hex digits, to copy.
    HexText {
        /// Where they are.
        space: String,
        /// Their offsets.
        bytes: Range<u64>,
    },
    /// Bytes as they are. The answer is a `Uint8Array`.
    Bytes {
        /// Where they are.
        space: String,
        /// Their offsets.
        bytes: Range<u64>,
    },
    /// All [`Finding`](crate::Finding)s so far.
    Findings,
    /// The [`Packet`](crate::packets::Packet)s with these numbers.
    Packets(Range<u64>),
    /// Finds a packet. The answer is a [`Located`](crate::Located) [`PacketDetail`](crate::packets::PacketDetail).
    LocatePacket(PacketTarget),
    /// The [`Mapping`](crate::packets::Mapping) of bytes on either side of the stream, if they have one.
    Map {
        /// Where they are.
        space: String,
        /// Their offsets.
        bytes: Range<u64>,
    },
    /// The file's [`Sizes`](crate::sizes::Sizes) so far.
    Sizes,
    /// The file's [`Overview`](crate::contents::Overview).
    Overview,
    /// What is [`Related`](crate::contents::Related) to the field with this path.
    Related(String),
    /// A [`Page`](crate::contents::Page) of the text that a filter lets through, as [`Hit`](crate::contents::Hit)s.
    Strings(StringFilter, Range<u64>),
    /// A page of the scripts, as [`InventoryItem`](crate::contents::InventoryItem)s.
    Scripts(Range<u64>),
    /// Likewise of the assets, or of those of one kind.
    Assets(Option<AssetKind>, Range<u64>),
    /// A page of the [`Line`](crate::contents::Line)s of the script with this number.
    Listing(u64, Range<u64>),
    /// The number of the line of that script that has the byte at this offset.
    LineAt(u64, u64),
    /// Starts on a search, or goes on with it. The answer is a [`Searching`](crate::contents::Searching).
    Search(Query),
    /// A page of its hits.
    Hits(Range<u64>),
    /// Makes a file. The answer is an array: the `File` or else `null`, and sentences on how it falls short.
    Make(Export),
    /// Goes on putting all that the file holds into the worker's zip. The answer is an
    /// [`Extracting`](crate::contents::Extracting).
    Extract,
    /// The file's [`FileSummary`](crate::file_summary::FileSummary), under this path.
    FileSummary(String),
    /// Adds the decompressed data to the worker's zip, under this path. The answer is `()`.
    AddToZip(String),
    /// That zip. The answer is a `Blob`.
    FinishZip,
    /// Starts on a conversion, or goes on with it. The answer is a [`Converting`](crate::conversion::Converting).
    Convert(Recipe),
    /// The result of the last conversion. The answer is a `Blob`.
    DownloadConverted,
}

/// What the hex view's colours show. Only a stream's output has packets and a cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Coloring {
    /// Which field a byte belongs to.
    #[default]
    Fields,
    /// The kind of packet that gave it.
    Packets,
    /// How many bits it cost.
    Cost,
}

/// A way to name a field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// By its path.
    Path(String),
    /// Not a field, but the embedded file with this path.
    File(String),
    /// By a byte of which it has the most bits.
    Byte {
        /// Where the byte is.
        space: String,
        /// Its offset.
        offset: u64,
    },
    /// The innermost list item that has the byte at this offset of the movie, such as an instruction.
    Item(u64),
    /// By a move in the tree, from the field that was revealed last. So keys may come faster than their answers.
    Move(Move),
}

/// What a key does in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Goes down by so many rows, or up, as far as there are any.
    By(i32),
    /// Unfolds the node, or else goes to its first child.
    In,
    /// Folds the node, or else goes to its parent.
    Out,
    /// Folds or unfolds the node.
    Toggle,
}
