//! Holds the state, and carries out the effects of its updates in the browser.

mod copying;
mod saving;
mod transport;

use std::cell::{Cell, Ref, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::{Rc, Weak};

use gloo_timers::callback::Timeout;
use packlens_protocol::permalink::Permalink;
use packlens_protocol::request::DocumentId;
use wasm_bindgen_futures::spawn_local;
use yew::{AttrValue, Callback, NodeRef};

use self::transport::WorkerTransport;
use crate::browser::clipboard::Reservation;
use crate::browser::tabs::Tabs;
use crate::browser::worker::{RemoteDocument, Worker, WorkerCode};
use crate::browser::{self, Task, files, history};
use crate::remote::Remote;
use crate::state::{self, Action, Effect, FileRef, JobId, OpenDocument, Reply, State, ViewAction};
use crate::{samples, table};

/// Starting a spare worker at once would delay the first rows of the file that has just been
/// opened.
const SPARE_DELAY_MILLISECONDS: u32 = 500;

/// The state, and the browser's objects that belong to it.
#[derive(Clone)]
pub struct Store(Rc<Shared>);

struct Shared {
    state: RefCell<State>,
    /// Actions that were dispatched by the effects of another.
    queue: RefCell<VecDeque<Action>>,
    is_dispatching: Cell<bool>,
    dispatch: Callback<Action>,
    on_redraw: Callback<()>,
    /// The warm-up's store leaves the history and other tabs alone.
    is_warm_up: bool,

    worker_code: WorkerCode,
    /// A worker that is already running, so that the next file does not wait for one.
    spare_worker: RefCell<Option<Worker>>,
    documents: RefCell<BTreeMap<DocumentId, (RemoteDocument, Callback<ViewAction>)>>,
    jobs: RefCell<BTreeMap<JobId, Task>>,
    clipboard: RefCell<Option<Reservation>>,
    tabs: Option<Tabs>,
    file_chooser: NodeRef,
    folder_chooser: NodeRef,
}

impl Store {
    pub fn new(worker_code: WorkerCode, is_warm_up: bool, on_redraw: Callback<()>) -> Self {
        Self(Rc::new_cyclic(|shared: &Weak<Shared>| {
            let shared = shared.clone();
            let dispatch = Callback::from(move |action| {
                if let Some(shared) = shared.upgrade() {
                    Self(shared).dispatch(action);
                }
            });
            Shared {
                state: RefCell::default(),
                queue: RefCell::default(),
                is_dispatching: Cell::new(false),
                tabs: if is_warm_up {
                    None
                } else {
                    Tabs::join(dispatch.clone())
                },
                dispatch,
                on_redraw,
                is_warm_up,
                spare_worker: RefCell::new(Some(Worker::start(&worker_code))),
                worker_code,
                documents: RefCell::default(),
                jobs: RefCell::default(),
                clipboard: RefCell::default(),
                file_chooser: NodeRef::default(),
                folder_chooser: NodeRef::default(),
            }
        }))
    }

    pub fn state(&self) -> Ref<'_, State> {
        self.0.state.borrow()
    }

    /// A callback for [`Self::dispatch`]. It does not keep the store alive.
    pub fn dispatcher(&self) -> Callback<Action> {
        self.0.dispatch.clone()
    }

    pub fn file_chooser(&self) -> &NodeRef {
        &self.0.file_chooser
    }

    pub fn folder_chooser(&self) -> &NodeRef {
        &self.0.folder_chooser
    }

    /// The context for the views of an open document.
    pub fn remote(&self, open: &OpenDocument) -> Remote {
        let (document, act) = self.0.documents.borrow()[&open.id].clone();
        Remote {
            document,
            act,
            outer: self.outer(open),
            revision: open.revision,
            prefix: open.prefix().into(),
        }
    }

    /// Updates the state and starts the effects before it returns. Only drawing is left for later.
    ///
    /// So the next event always meets the current state, and effects count as part of the user's
    /// click or key.
    /// The file that embeds `open`, and the path of `open` in it.
    fn outer(&self, open: &OpenDocument) -> Option<(RemoteDocument, AttrValue)> {
        let state = self.state();
        let outer = state
            .documents
            .iter()
            .take_while(|outer| outer.id != open.id)
            .last()?;
        let path = open.path.as_ref()?.strip_prefix(&outer.prefix())?;
        Some((self.document(outer.id), path.to_owned().into()))
    }

    pub fn dispatch(&self, action: Action) {
        self.0.queue.borrow_mut().push_back(action);
        if self.0.is_dispatching.replace(true) {
            return;
        }
        while let Some(action) = self.next_action() {
            let effects = state::update(&mut self.0.state.borrow_mut(), action);
            for effect in effects {
                self.run(effect);
            }
        }
        self.0.is_dispatching.set(false);
    }

    fn next_action(&self) -> Option<Action> {
        self.0.queue.borrow_mut().pop_front()
    }

    fn document(&self, id: DocumentId) -> RemoteDocument {
        self.0.documents.borrow()[&id].0.clone()
    }

    fn run(&self, effect: Effect) {
        let shared = &self.0;
        let dispatch = self.dispatcher();
        match effect {
            Effect::Redraw => shared.on_redraw.emit(()),
            Effect::WriteHistory(..) if shared.is_warm_up => {}
            Effect::WriteHistory(entry, mode) => history::write(entry, mode),
            Effect::Delay(milliseconds, action) => {
                _ = Timeout::new(milliseconds, move || dispatch.emit(action)).forget();
            }

            Effect::ShowFileChooser => browser::click(&shared.file_chooser),
            Effect::ShowFolderChooser => browser::click(&shared.folder_chooser),
            Effect::FindLinkedFile(link) => self.find_linked_file(link),
            Effect::LendFile(link, file) => {
                if let Some(tabs) = &shared.tabs {
                    tabs.lend(&link, &file);
                }
            }

            Effect::Open(id, file) => self.open(id, &file),
            Effect::Close(id) => _ = shared.documents.borrow_mut().remove(&id),
            Effect::Send(id, call) => call.send(&WorkerTransport {
                id,
                document: self.document(id),
                dispatch,
            }),

            Effect::ReserveClipboard => _ = shared.clipboard.replace(Some(Reservation::new())),
            Effect::ReleaseClipboard => _ = shared.clipboard.take(),
            Effect::Copy(content) => copying::copy(self, content),
            Effect::Save {
                document,
                export,
                prefix,
                is_png: true,
            } => {
                spawn_local(saving::save_as_png(
                    document,
                    self.document(document),
                    export,
                    prefix,
                    dispatch,
                ));
            }
            Effect::Save {
                document,
                export,
                prefix,
                ..
            } => {
                spawn_local(saving::save(
                    document,
                    self.document(document),
                    export,
                    prefix,
                    dispatch,
                ));
            }
            Effect::SaveAll(job, id) => {
                let zip = saving::save_all(self.document(id), job.clone(), dispatch.clone());
                self.start_job(job.id, zip);
            }
            Effect::UnpackAll(job, files, summaries) => {
                let zip = table::unpack_all(
                    Worker::start(&shared.worker_code),
                    job.clone(),
                    files,
                    summaries,
                    dispatch,
                );
                self.start_job(job.id, zip);
            }
            Effect::StopJob(id) => _ = shared.jobs.borrow_mut().remove(&id),
        }
    }

    fn find_linked_file(&self, link: Permalink) {
        if let Some(sample) = samples::linked_by(&link) {
            self.dispatch(Action::LinkedFileFound(
                Permalink { file: None, ..link },
                sample,
            ));
        } else if let Some(bytes) = &link.file {
            let file = files::from_bytes(bytes, "linked file");
            self.dispatch(Action::LinkedFileFound(link, file));
        } else if let Some(tabs) = &self.0.tabs {
            tabs.ask(&link);
        }
    }

    /// Each document gets a worker of its own, so that closing it frees its memory.
    fn open(&self, id: DocumentId, file: &FileRef) {
        let shared = &self.0;
        let worker = shared
            .spare_worker
            .take()
            .unwrap_or_else(|| Worker::start(&shared.worker_code));
        let on_failure = shared
            .dispatch
            .reform(move |failure| Action::Replied(id, Reply::Failed(failure)));
        let act = shared
            .dispatch
            .reform(move |action| Action::View(id, action));
        shared
            .documents
            .borrow_mut()
            .insert(id, (worker.open(file, on_failure), act));

        if shared.is_warm_up {
            return;
        }
        let shared = Rc::clone(shared);
        let start_spare = move || {
            shared
                .spare_worker
                .borrow_mut()
                .get_or_insert_with(|| Worker::start(&shared.worker_code));
        };
        Timeout::new(SPARE_DELAY_MILLISECONDS, start_spare).forget();
    }

    /// Runs `zip`, which returns the sentences for the user, or else why it failed.
    fn start_job(
        &self,
        id: JobId,
        zip: impl Future<Output = Result<Vec<String>, String>> + 'static,
    ) {
        let dispatch = self.dispatcher();
        let task = Task::spawn(async move {
            let remarks = zip
                .await
                .unwrap_or_else(|reason| vec![format!("No zip was made. {reason}")]);
            dispatch.emit(Action::JobEnded(id, remarks));
        });
        self.0.jobs.borrow_mut().insert(id, task);
    }
}
