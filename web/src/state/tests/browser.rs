//! A browser tab without a browser: a history, and a worker whose replies arrive when a test says
//! so.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use packlens_explorer::server::{MemoryHost, Server};
use packlens_protocol::contents::Export;
use packlens_protocol::permalink::Permalink;
use packlens_protocol::request::{DocumentId, ExportFile};
use packlens_protocol::{Request, Target};
use sha2::{Digest, Sha256};

use crate::state::{
    Action, ClipboardContent, Effect, FileRef, History, OpenDocument, Reply, RequestKey, Screen,
    State, Transport, ViewAction, update,
};

pub struct Tab {
    pub state: State,
    /// Each entry's fragment, and its screen if this page load wrote it.
    pub history: Vec<(String, Option<Screen>)>,
    pub current: usize,
    /// The effects that this simulation does not carry out.
    pub other_effects: Vec<Effect>,
    server: Server<MemoryHost>,
    requests: Rc<RefCell<VecDeque<QueuedRequest>>>,
}

struct QueuedRequest {
    document: DocumentId,
    key: Option<RequestKey>,
    run: Box<RunRequest>,
}

type RunRequest = dyn FnOnce(&mut Server<MemoryHost>) -> Option<Reply>;

struct TestTransport {
    document: DocumentId,
    requests: Rc<RefCell<VecDeque<QueuedRequest>>>,
}

impl Transport for TestTransport {
    fn send<R: Request>(
        &self,
        request: R,
        key: Option<RequestKey>,
        to_reply: impl FnOnce(R::Reply) -> Option<Reply> + 'static,
    ) {
        let document = self.document;
        let mut requests = self.requests.borrow_mut();
        // As in the browser, the first request has been sent and cannot be cancelled.
        let replaced = requests
            .iter()
            .skip(1)
            .position(|old| key.is_some() && old.key == key && old.document == document);
        if let Some(index) = replaced {
            requests.remove(index + 1);
        }
        let run = move |server: &mut Server<MemoryHost>| match server.call(document, request) {
            Ok((reply, _)) => to_reply(reply),
            Err(failure) => Some(Reply::Failed(failure)),
        };
        requests.push_back(QueuedRequest {
            document,
            key,
            run: Box::new(run),
        });
    }

    fn export(
        &self,
        export: Export,
        to_reply: impl FnOnce(Option<FileRef>, Vec<String>) -> Reply + 'static,
    ) {
        let document = self.document;
        let run = move |server: &mut Server<MemoryHost>| {
            let (reply, exported) = server.call(document, ExportFile { export }).ok()?;
            Some(to_reply(
                exported.map(|exported| file(&exported.name, &exported.bytes)),
                reply.remarks,
            ))
        };
        self.requests.borrow_mut().push_back(QueuedRequest {
            document,
            key: None,
            run: Box::new(run),
        });
    }

    fn now() -> f64 {
        0.0
    }
}

pub fn file(name: &str, bytes: &[u8]) -> FileRef {
    FileRef {
        path: name.to_owned(),
        size: bytes.len() as u64,
        handle: Rc::new(Rc::<[u8]>::from(bytes)),
    }
}

pub fn bytes_of(file: &FileRef) -> &Rc<[u8]> {
    file.handle.downcast_ref().unwrap()
}

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// The fragment of a link into `bytes` that ends with `rest`.
pub fn link(bytes: &[u8], rest: &str) -> String {
    format!("#v=1&sha256={}{rest}", &sha256(bytes)[..16])
}

impl Tab {
    pub fn at(fragment: &str) -> Self {
        let mut tab = Self {
            state: State::default(),
            history: vec![(fragment.to_owned(), None)],
            current: 0,
            other_effects: Vec::new(),
            server: Server::new(MemoryHost::default()),
            requests: Rc::default(),
        };
        tab.go(0);
        tab
    }

    /// A tab in which `bytes` have been opened and read.
    pub fn with(bytes: &[u8]) -> Self {
        let mut tab = Self::at("");
        tab.open(bytes);
        tab.settle();
        tab
    }

    pub fn dispatch(&mut self, action: Action) {
        let mut follow_ups = Vec::new();
        for effect in update(&mut self.state, action) {
            match effect {
                Effect::WriteHistory(entry, history) => {
                    if history == History::Push {
                        self.push_entry();
                    }
                    self.history[self.current] = (entry.fragment, Some(entry.screen));
                }
                Effect::Open(id, file) => self.server.open(id, bytes_of(&file).clone()),
                Effect::Close(id) => self.server.close(id),
                Effect::Send(document, call) => call.send(&TestTransport {
                    document,
                    requests: self.requests.clone(),
                }),
                Effect::FindLinkedFile(link) => {
                    if let Some(bytes) = link.file.clone() {
                        follow_ups.push(Action::LinkedFileFound(link, file("linked file", &bytes)));
                    }
                }
                Effect::Redraw => {}
                other => self.other_effects.push(other),
            }
        }
        for action in follow_ups {
            self.dispatch(action);
        }
    }

    /// Lets the worker reply to one request. Returns `false` if it has none.
    pub fn deliver(&mut self) -> bool {
        let Some(request) = self.requests.borrow_mut().pop_front() else {
            return false;
        };
        if let Some(reply) = (request.run)(&mut self.server) {
            self.dispatch(Action::Replied(request.document, reply));
        }
        true
    }

    /// Lets the worker finish all its work.
    pub fn settle(&mut self) {
        while self.deliver() {}
    }

    /// Reports the hashes of the table's files, as its screen does.
    pub fn scan_table(&mut self) {
        let Some(id) = self.state.table else { return };
        for (index, file) in self
            .state
            .current_table()
            .unwrap()
            .files
            .clone()
            .iter()
            .enumerate()
        {
            self.dispatch(Action::TableFileHashed(id, index, sha256(bytes_of(file))));
        }
        self.dispatch(Action::TableCompleted(id));
    }

    pub fn open(&mut self, bytes: &[u8]) {
        self.dispatch(Action::OpenFiles(vec![file("file", bytes)]));
    }

    pub fn act(&mut self, action: ViewAction) {
        if let Some(document) = self.state.documents.last() {
            self.dispatch(Action::View(document.id, action));
        }
    }

    pub fn click(&mut self, path: &str) {
        self.act(ViewAction::Select(
            Target::Path(path.to_owned()),
            History::Push,
        ));
    }

    /// Pastes a link into the address bar.
    pub fn visit(&mut self, fragment: &str) {
        self.push_entry();
        self.history[self.current].0 = fragment.to_owned();
        self.go(0);
    }

    /// Moves through the history. Returns `false` if that would leave the site.
    pub fn go(&mut self, by: isize) -> bool {
        let Some(index) = self
            .current
            .checked_add_signed(by)
            .filter(|&index| index < self.history.len())
        else {
            return false;
        };
        self.current = index;
        let (fragment, screen) = self.history[index].clone();
        self.dispatch(Action::Navigated { fragment, screen });
        true
    }

    fn push_entry(&mut self) {
        self.current += 1;
        self.history.truncate(self.current);
        self.history.push((String::new(), None));
    }

    pub fn fragment(&self) -> &str {
        &self.history[self.current].0
    }

    pub fn document(&self) -> &OpenDocument {
        self.state.documents.last().unwrap()
    }

    /// The path of the selected field in the outermost file.
    pub fn selected(&self) -> Option<String> {
        let document = self.state.documents.last()?;
        Some(document.prefix() + &document.selection.field.as_ref()?.node.path)
    }

    pub fn copied_link(&self) -> Option<&Permalink> {
        self.other_effects
            .iter()
            .rev()
            .find_map(|effect| match effect {
                Effect::Copy(ClipboardContent::Link(link)) => Some(link),
                _ => None,
            })
    }
}
