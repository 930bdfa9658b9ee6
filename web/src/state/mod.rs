//! The page's state, and the pure function that changes it.
//!
//! Nothing here touches the browser. [`update`] returns [`Effect`]s, which the store carries out,
//! and their results come back as [`Action`]s.

mod action;
mod caret;
mod copying;
mod document;
mod effect;
mod embedded;
mod files;
mod history;
mod jobs;
mod links;
mod packets;
mod reading;
mod selecting;
mod selection;
#[cfg(test)]
mod tests;
mod update;
mod view_actions;

use packlens_protocol::request::DocumentId;

pub use self::action::{Action, Copied, Dialog, History, Reply, ViewAction};
pub use self::caret::{Caret, CaretMove, Motion};
pub use self::copying::{ClipboardContent, FieldExcerpt};
pub use self::document::{DEFAULT_ENCODING, OpenDocument, Panel, SearchSettings, View};
pub use self::effect::{Call, Effect, RequestKey, Transport};
pub use self::files::{FileRef, TableId};
pub use self::history::{Entry, Screen};
pub use self::jobs::{JobId, ZipJob};
pub use self::links::PendingLink;
pub use self::selection::{PacketSelection, Selection};
pub use self::update::update;

use self::files::{FileId, KnownFile, Table};
use self::history::Position;

/// Everything that decides what the page shows, apart from scroll positions and the settings of
/// dialogs.
#[derive(Default)]
pub struct State {
    /// The open file, followed by each embedded file that is open inside the one before. The last
    /// is on screen.
    pub documents: Vec<OpenDocument>,
    /// The table of many files. It is on screen while no document is open.
    pub table: Option<TableId>,
    /// A link whose file has not been found yet. It stays in the address until then.
    pub link: Option<PendingLink>,
    /// How all open documents read text that does not record its encoding. `None` is the default.
    pub encoding: Option<String>,
    /// Messages that belong to no document.
    pub notices: Vec<String>,
    /// A short message that disappears by itself, and its serial number.
    pub toast: Option<(u32, String)>,
    /// The zips that are being made. They continue whatever is on screen.
    pub jobs: Vec<ZipJob>,
    pub dialog: Option<Dialog>,
    /// Whether files are being dragged over the page.
    pub is_dragging: bool,

    /// The file of the first of `documents`.
    open_file: Option<FileId>,
    /// Every file and table that this tab has been given, so that Back and links can return to
    /// them.
    files: Vec<KnownFile>,
    tables: Vec<Table>,
    /// The position in the open file that a link or a history entry names, until it has been
    /// reached.
    destination: Option<Position>,
    /// The browser's current history entry.
    entry: Entry,
    last_serial: u32,
    /// Selections up to this serial number are cancelled, and their replies ignored.
    last_cancelled: u32,
}

impl State {
    /// A number that has not been used before.
    fn next_serial(&mut self) -> u32 {
        self.last_serial += 1;
        self.last_serial
    }

    /// The index of a document in `documents`, if it is still open.
    fn level_of(&self, id: DocumentId) -> Option<usize> {
        self.documents.iter().position(|document| document.id == id)
    }
}
