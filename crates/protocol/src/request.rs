//! The requests that the page sends to its worker, each with the type of its reply.
//!
//! A request for something to draw takes a few milliseconds, whatever the size of the file. Long
//! work is done in steps:
//! the page repeats a request until the reply says that it is finished, and cancels by not
//! repeating it.

use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::contents::{
    self, AssetKind, Export, Extracting, Hit, InventoryItem, ListName, Page, Searching,
    StringFilter,
};
use crate::conversion::{ConversionOptions, Converting};
use crate::packets::{Mapping, Packet, PacketDetail, PacketTarget};
use crate::picture::PictureSettings;
use crate::query::Query;
use crate::scripts::{External, ListingLine, ScriptRow, ScriptTreeSettings};
use crate::stage::{FrameId, FrameSettings};
use crate::{Finding, HexWindow, Located, Summary};

/// A request about one document.
pub trait Request: Into<AnyRequest> + 'static {
    /// The reply to it.
    type Reply: Serialize + DeserializeOwned + 'static;
}

/// Identifies a document in a worker. The page chooses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DocumentId(pub u32);

/// A message from the page to its worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// Opens the file that is attached to the message. There is no reply.
    Open(DocumentId),
    /// Frees a document. There is no reply.
    Close(DocumentId),
    /// A request. It gets one reply or a [`Failure`], in the order of sending.
    Request(DocumentId, AnyRequest),
}

/// Why a request has no reply.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Failure {
    /// The browser's handle to the file no longer works, and never will again.
    #[error(
        "The file cannot be read. It may be a folder, or have been changed or moved since it was chosen."
    )]
    Unreadable,
    /// Reading has stopped. Other requests still work.
    #[error(
        "Memory has run out, so reading stops here. What has been read can still be viewed and downloaded."
    )]
    OutOfMemory,
    /// The worker has died, with all its documents.
    #[error("The reader has stopped, perhaps for lack of memory.")]
    Crashed,
    /// The page and the worker are from different releases.
    #[error("Packlens has been updated. Reload the page.")]
    VersionMismatch,
    /// Any other reason, as a sentence.
    #[error("{0}")]
    Other(String),
}

/// The reply to a request for a file. The file is attached to the message, unless none could be
/// made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileReply {
    /// What the file lacks, or why there is none, in sentences.
    pub remarks: Vec<String>,
}

/// Defines a struct and its [`Request`] for each row, and [`AnyRequest`] for all of them.
macro_rules! requests {
    ($($(#[$doc:meta])* $name:ident $({ $($fields:tt)* })? -> $reply:ty;)*) => {
        /// Any request, in the form in which it is sent.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum AnyRequest {
            $($(#[$doc])* $name($name),)*
        }

        $(
            requests!(@struct $(#[$doc])* $name $({ $($fields)* })?);

            impl Request for $name {
                type Reply = $reply;
            }

            impl From<$name> for AnyRequest {
                fn from(request: $name) -> Self {
                    Self::$name(request)
                }
            }
        )*
    };
    (@struct $(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct $name;
    };
    (@struct $(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[allow(missing_docs, reason = "the request's comment describes its fields")]
        pub struct $name {
            $(pub $field: $type,)*
        }
    };
}

requests! {
    /// Reads, decompresses and parses a little more of the file.
    Read -> Summary;
    /// Does a little of the work that follows reading: indexing, tracing packets and adding up
    /// sizes.
    Analyze -> Summary;

    /// Some rows of the tree, as it is folded now.
    Rows { rows: Range<u32> } -> crate::Rows;
    /// Folds or unfolds the node at `path`.
    SetExpanded { path: String, expanded: bool } -> ();
    /// Shows only the main list's items of one kind, or all of them.
    SetFilter { kind: Option<String> } -> ();
    /// Sets the encoding of text that does not record its own. The reply is its standard name, or
    /// `None` for an unknown label.
    SetEncoding { label: String } -> Option<String>;
    /// Finds a field. With `reveal`, the tree is unfolded down to it.
    Locate { target: Target, reveal: bool } -> Located;

    /// Some bytes of a space, with their colours.
    Hex { space: String, bytes: Range<u64>, coloring: Coloring } -> HexWindow;
    /// Some bytes of a space, as hex digits.
    HexText { space: String, bytes: Range<u64> } -> String;

    /// The lines with these numbers, of some bytes that are read as 68000 code.
    Code { section: crate::Section, numbers: Range<u64> } -> Page<contents::CodeLine>;
    /// The number of the line that has the byte at this offset of their space.
    CodeLineAt { section: crate::Section, offset: u64 } -> Option<u64>;

    /// The picture that these settings give, or why there is none.
    Picture { settings: PictureSettings } -> Result<crate::picture::Picture, String>;
    /// One of its pixels.
    Pixel { settings: PictureSettings, x: u32, y: u32 } -> Option<crate::picture::Pixel>;
    /// The palettes in this file, for a picture of so many planes in another.
    Palettes { planes: u8 } -> Vec<crate::picture::Palette>;
    /// The same for each file of this archive whose name is like that of the one at `path`.
    PalettesBeside { path: String, planes: u8 } -> Vec<crate::picture::Palette>;

    /// A frame of a movie, or why there is none.
    Frame { settings: FrameSettings } -> Result<crate::stage::Frame, String>;
    /// The frame that shows best what the movie, or one of its characters, looks like.
    Poster { character: Option<u16> } -> Option<FrameId>;
    /// The object with this number in a frame.
    Pick { frame: FrameId, number: u32 } -> Option<crate::stage::Picked>;
    /// A frame that shows what the tag at `offset` defines or places: `near` itself, if it does.
    FindFrame { offset: u64, near: FrameId } -> Option<FrameId>;

    /// The packets with these numbers. `stream` is the path of a compressed field, or `None` for the
    /// file's own stream.
    Packets { stream: Option<String>, numbers: Range<u64> } -> Vec<Packet>;
    /// Finds a packet. A field's stream is traced on the way, a step for each request.
    LocatePacket { stream: Option<String>, target: PacketTarget } -> Located<PacketDetail>;
    /// Maps compressed bytes to decompressed ones, or the other way round.
    Map { stream: Option<String>, space: String, bytes: Range<u64> } -> Option<Mapping>;
    /// The sizes of the main list's items and of packets so far.
    Sizes -> crate::sizes::Sizes;
    /// Starts or continues sizing the fields of the node at `path`. The reply has them once that is done.
    PartSizes { path: String } -> Option<Vec<crate::sizes::ItemKind>>;

    /// All findings so far.
    Findings -> Vec<Finding>;
    /// The main facts about the file.
    Overview -> crate::overview::Overview;
    /// The asset, script, uses and embedded files that belong to the field at `path`.
    Related { path: String } -> contents::Related;
    /// A page of the strings that pass `filter`.
    Strings { filter: StringFilter, numbers: Range<u64> } -> Page<Hit>;
    /// A page of the files inside.
    Files { numbers: Range<u64> } -> Page<contents::Embedded>;
    /// The first `count` groups of the uses of what the field at `path` defines.
    Uses { path: String, count: u64 } -> Page<contents::UseGroup>;
    /// The script that comes first in their tree.
    FirstScript -> Option<InventoryItem>;
    /// A page of the tree of scripts, and the number of the row that has the selection.
    ScriptRows { settings: ScriptTreeSettings, numbers: Range<u64> } -> (Page<ScriptRow>, Option<u64>);
    /// Reads a little more of the code, for its functions and for what it needs from outside. The
    /// reply has the latter once all has been read.
    IndexCode -> Option<Vec<External>>;
    /// A page of the assets of one kind, or of all.
    Assets { kind: Option<AssetKind>, numbers: Range<u64> } -> Page<InventoryItem>;
    /// The position in `list` of the entry that the field at `path`, or these `bytes` of it, belong to.
    Position { list: ListName, path: String, bytes: Range<u64> } -> Option<u64>;
    /// A page of a script's disassembly.
    Listing { script: u64, has_details: bool, numbers: Range<u64> } -> Page<ListingLine>;
    /// The number of the line of a script's disassembly that covers the byte at `offset`.
    LineAt { script: u64, has_details: bool, offset: u64 } -> Option<u64>;
    /// Checks a little more of the file. Once that is done, the reply is its row in a table where
    /// it is named `path`, and the rows of the files inside it.
    FileSummaries { path: String } -> Option<Vec<crate::file_summary::FileSummary>>;

    /// Starts or continues a search. The last few are kept.
    Search { query: Query } -> Searching;
    /// A page of the results of a search.
    Hits { query: Query, numbers: Range<u64> } -> Page<Hit>;

    /// Exports a part of the document as a file.
    ExportFile { export: Export } -> FileReply;
    /// Starts or continues a conversion.
    Convert { options: ConversionOptions } -> Converting;
    /// The result of that conversion.
    ConvertedFile -> FileReply;

    /// Discards an unfinished zip. A worker has one zip, which all its documents add to.
    ClearZip -> ();
    /// Starts or continues adding the document's assets, listings and embedded files to the zip.
    Extract -> Extracting;
    /// Starts or continues adding the decompressed data to the zip under `path`, with that of the
    /// files inside.
    /// Once that is done, the reply says what is missing or damaged, in sentences.
    AddToZip { path: String } -> Option<Vec<String>>;
    /// The finished zip.
    FinishZip -> FileReply;
}

/// What the hex view's colours show. Only a stream's output has packets and a cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Coloring {
    /// Which field a byte belongs to.
    #[default]
    Fields,
    /// The kind of packet that produced it.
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
    /// The innermost list item that has the byte at this offset of the decompressed data, such as
    /// an instruction.
    Item(u64),
    /// By a move in the tree from the field that was revealed last, so that keys may outrun their
    /// replies.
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
