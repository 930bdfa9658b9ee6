//! What the state asks its surroundings to do.

use std::rc::Rc;

use packlens_protocol::contents::Export;
use packlens_protocol::file_summary::FileSummary;
use packlens_protocol::permalink::Permalink;
use packlens_protocol::request::{self, DocumentId};
use packlens_protocol::{Request, Target};

use super::selecting::{Destination, PendingSelection};
use super::{Action, ClipboardContent, Entry, FileRef, History, JobId, Reply, ZipJob};

/// An output of [`update`](super::update).
pub enum Effect {
    Redraw,
    WriteHistory(Entry, History),
    /// Dispatches an action after this many milliseconds.
    Delay(u32, Action),

    ShowFileChooser,
    ShowFolderChooser,
    /// Looks for a link's file among the samples, in the link itself and in other tabs.
    FindLinkedFile(Permalink),
    /// Passes a link's file to the other tabs.
    LendFile(Permalink, FileRef),

    Open(DocumentId, FileRef),
    Close(DocumentId),
    Send(DocumentId, Call),

    /// Claims the clipboard while the user's click or key is being handled, for a `Copy` that comes
    /// later.
    ReserveClipboard,
    Copy(ClipboardContent),
    /// Gives up a reservation that no `Copy` has used.
    ReleaseClipboard,
    /// Downloads an export, with `prefix` before its name.
    Save {
        document: DocumentId,
        export: Export,
        prefix: String,
        /// Whether the export is a drawing to be saved as pixels.
        is_png: bool,
    },
    SaveAll(ZipJob, DocumentId),
    UnpackAll(ZipJob, Rc<[FileRef]>, Vec<FileSummary>),
    StopJob(JobId),
}

/// The effects of one update, as they are collected.
pub(super) struct Effects {
    pub list: Vec<Effect>,
    /// How to record the update, if it changes the history entry.
    pub history: History,
    pub needs_redraw: bool,
}

impl Effects {
    pub fn push(&mut self, effect: Effect) {
        self.list.push(effect);
    }

    pub fn send(&mut self, document: DocumentId, call: Call) {
        self.push(Effect::Send(document, call));
    }
}

/// A request whose reply goes to the state. Views send their own requests for what they draw.
pub enum Call {
    Read,
    Analyze,
    Select(PendingSelection),
    /// Gets the selected field again, by its path.
    Refresh(String),
    Hover(Option<Target>),
    SetExpanded(request::SetExpanded),
    SetFilter(request::SetFilter),
    SetEncoding(String),
    /// Exports the embedded file with this number, for a selection inside it.
    ExportEmbedded(u64, PendingSelection),
}

/// A request cancels an earlier one with the same key, if that has not been sent yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RequestKey {
    Caret,
    Packet,
    Refresh,
    Hover,
    /// The requests of one hook in one component.
    Hook(u32),
}

/// The way to one document: a worker in the browser, or a server in tests. Replies must keep the
/// order of requests.
pub trait Transport {
    /// Sends a request. If `to_reply` returns a reply, that is dispatched.
    fn send<R: Request>(
        &self,
        request: R,
        key: Option<RequestKey>,
        to_reply: impl FnOnce(R::Reply) -> Option<Reply> + 'static,
    );

    /// Exports a file, and dispatches what `to_reply` makes of the file and its remarks.
    fn export(
        &self,
        export: Export,
        to_reply: impl FnOnce(Option<FileRef>, Vec<String>) -> Reply + 'static,
    );

    /// The time in milliseconds.
    fn now() -> f64;
}

impl Call {
    /// Sends the typed request that this call stands for.
    pub fn send<T: Transport + 'static>(self, transport: &T) {
        let progress = |summary| Some(Reply::Progress(Box::new(summary), T::now()));
        match self {
            Self::Read => transport.send(request::Read, None, progress),
            Self::Analyze => transport.send(request::Analyze, None, progress),
            Self::Select(selection) => {
                let key = selection.key();
                match selection.goal.clone() {
                    Destination::Field { target, .. } => {
                        let request = request::Locate {
                            target,
                            reveal: true,
                        };
                        transport.send(request, key, |located| {
                            Some(Reply::Field(selection, located))
                        });
                    }
                    Destination::Packet { stream, target, .. } => {
                        let request = request::LocatePacket { stream, target };
                        transport.send(request, key, |located| {
                            Some(Reply::Packet(selection, located))
                        });
                    }
                }
            }
            Self::Refresh(path) => {
                let request = request::Locate {
                    target: Target::Path(path),
                    reveal: false,
                };
                transport.send(request, Some(RequestKey::Refresh), |located| {
                    Some(Reply::Refreshed(located))
                });
            }
            Self::Hover(target) => {
                // Even "nothing" goes through the worker, so that an older reply cannot arrive
                // after it.
                let request = request::Locate {
                    target: target.unwrap_or(Target::Path(String::new())),
                    reveal: false,
                };
                transport.send(request, Some(RequestKey::Hover), |located| {
                    Some(Reply::Hovered(located))
                });
            }
            Self::SetExpanded(request) => transport.send(request, None, |()| None),
            Self::SetFilter(request) => transport.send(request, None, |()| None),
            Self::SetEncoding(label) => {
                let request = request::SetEncoding {
                    label: label.clone(),
                };
                transport.send(request, None, |name| Some(Reply::Encoding { label, name }));
            }
            Self::ExportEmbedded(number, selection) => {
                transport.export(Export::Embedded(number), |file, remarks| Reply::Embedded {
                    selection,
                    file,
                    remarks,
                });
            }
        }
    }
}
