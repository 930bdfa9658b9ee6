//! Everything that can happen to the page.

use packlens_protocol::contents::{AssetKind, Export, InventoryItem, Location, StringFilter};
use packlens_protocol::conversion::ConversionTarget;
use packlens_protocol::file_summary::FileSummary;
use packlens_protocol::packets::{PacketDetail, PacketTarget};
use packlens_protocol::permalink::Permalink;
use packlens_protocol::picture::PictureSettings;
use packlens_protocol::request::{DocumentId, Failure};
use packlens_protocol::stage::FrameId;
use packlens_protocol::{Coloring, Located, Section, Summary, Target};

use super::selecting::PendingSelection;
use super::{Caret, CaretMove, FileRef, JobId, Panel, Screen, SearchSettings, TableId, View};

/// An input to [`update`](super::update).
pub enum Action {
    /// The page has loaded, or the browser has moved to another history entry.
    Navigated {
        fragment: String,
        /// What the entry showed, if this page load wrote it.
        screen: Option<Screen>,
    },
    GoHome,
    GoToTable,
    /// Returns from an embedded file to the one that contains it.
    LeaveEmbedded,

    ShowDialog(Dialog),
    CloseDialog(Dialog),

    ChooseFile,
    ChooseFolder,
    SetDragging(bool),
    /// The user has dropped, chosen or pasted these files.
    OpenFiles(Vec<FileRef>),
    /// Opens the file again after a failure.
    Reopen,
    /// Opens the table's file with this index, or the embedded file with this path in it.
    OpenFromTable(usize, Option<String>),
    /// The same, in the picture view.
    OpenPictureFromTable(usize, Option<String>),
    /// The same, at a place in it.
    OpenLocationFromTable(usize, Location),
    /// A table has read its file with this index.
    TableFileHashed(TableId, usize, String),
    /// A table has read all its files.
    TableCompleted(TableId),

    /// A sample, the link itself or another tab has supplied a file for this link.
    LinkedFileFound(Permalink, FileRef),
    /// Another tab needs the file of this link.
    LinkedFileWanted(Permalink),
    /// Goes to the pending link's position in the open file, although the link is for another.
    FollowLinkHere,
    DismissLink,

    /// The user has done something in a view of this document.
    View(DocumentId, ViewAction),
    /// This document's worker has replied.
    Replied(DocumentId, Reply),

    /// Starts to zip the decompressed files of the table.
    UnpackAll(Vec<FileSummary>),
    /// A zip has this many files so far.
    JobProgressed(JobId, u64),
    /// A zip has been saved or cancelled, or has failed. The sentences are for the user.
    JobEnded(JobId, Vec<String>),

    /// Shows a message with this document, or as a notice if that is no longer on screen.
    Report(DocumentId, String),
    Notify(String),
    DismissNotice(usize),
    ShowToast(String),
    /// The toast with this serial number has been shown for long enough.
    HideToast(u32),
}

/// Something that the user does with the document on screen. Views emit these.
#[derive(Clone, PartialEq)]
pub enum ViewAction {
    /// Selects a field, and shows it in the tree.
    Select(Target, History),
    /// Selects a field, and stays in the current view.
    Inspect(Target),
    /// Selects some bytes of a field, and stays in the current view.
    ShowLocation(Location, History),
    /// Selects a finding's field in the tree, with the caret on the byte concerned.
    ShowFinding {
        path: String,
        offset: u64,
    },
    /// Clears the selection, so that a link points to the whole file.
    ClearSelection,
    /// Puts the caret on a byte, and selects the field or the packet that the byte belongs to.
    SetCaret(Caret, History),
    /// Like `SetCaret`, for the bytes on the other side of the stream that start with this packet.
    CrossStream(Caret, u64),
    /// Like `SetCaret`, but relative to where the caret is.
    MoveCaret(CaretMove, History),
    /// Selects a packet of the stream that is shown.
    ShowPacket(PacketTarget, History),
    /// Selects a packet of the compressed field with this path, or of the file's own stream.
    ShowStream(Option<String>, PacketTarget),
    MovePacket(i64),
    ShowStep(usize),
    MoveStep(isize),
    Hover(Option<Target>),

    ShowView(View),
    ShowScript(InventoryItem),
    /// Selects the field of a line of code, and shows it in its listing.
    ShowLine(Target, History),
    FilterScripts(String),
    /// Unfolds the debugging instructions and the constant pools of listings, or folds them away.
    ShowDetails(bool),
    ShowStrings(StringFilter),
    ShowAssets(Option<AssetKind>),
    Search(SearchSettings),
    /// Goes to the search result with this number.
    ShowResult(u64, Location, History),
    ShowPanel(Option<Panel>),
    ShowSpace(String),
    ShowBothSides,
    SetColoring(Coloring),
    SetExpanded {
        path: String,
        expanded: bool,
    },
    /// Shows only the items of the main list with this name, or all of them.
    SetFilter(Option<String>),
    SetEncoding(String),
    /// Pauses or resumes reading.
    SetRunning(bool),

    /// Shows the selected bytes as a picture, or else the picture as it was.
    ShowPicture,
    SetPicture(PictureSettings),
    SetZoom(Option<u32>),
    ChoosePixel(u32, u32),
    /// Opens the picture that is the embedded file with this path, at the chosen pixel.
    ShowPictureIn(String),
    ShowFrame(FrameId, History),
    /// Shows these bytes as code, or else those at the selection.
    ShowCode(Option<Section>),
    ShowConverter(ConversionTarget),
    CloseConverter,
    DismissProblem,

    Copy(Copied),
    Save(Export),
    /// Saves an export that is a drawing as pixels.
    SaveAsPng(Export),
    /// Shows the file and all files inside it as a table.
    ShowAsTable,
    /// Saves all assets, listings and embedded files as a zip.
    SaveAll,
}

/// A worker's reply to a [`Call`](super::Call).
pub enum Reply {
    /// The summary after a step of reading or analysis, and the time in milliseconds.
    Progress(Box<Summary>, f64),
    Field(PendingSelection, Located),
    Packet(PendingSelection, Located<PacketDetail>),
    /// The selected field, now that more of the file has been read.
    Refreshed(Located),
    Hovered(Located),
    /// The standard name of the encoding with this label, if there is one.
    Encoding {
        label: String,
        name: Option<String>,
    },
    /// The embedded file that a selection leads into, unless it could not be exported.
    Embedded {
        selection: PendingSelection,
        file: Option<FileRef>,
        remarks: Vec<String>,
    },
    Failed(Failure),
}

/// A dialog that any screen can show.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Commands,
    Keys,
}

/// What the user wants on the clipboard.
#[derive(Clone, Copy, PartialEq)]
pub enum Copied {
    Link,
    LinkWithFile,
    Hex,
    Markdown,
    Json,
    /// The disassembly of the script with this number.
    Listing(u64),
}

/// How a change is recorded in the browser's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum History {
    /// As a new entry, so that Back undoes it. For clicks.
    Push,
    /// In the current entry. For arrow keys and drags.
    Replace,
}
