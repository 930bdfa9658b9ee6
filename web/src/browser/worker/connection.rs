//! The queue of requests to one worker.
//!
//! Only one request is with the worker at a time. The others wait here, where they can still be
//! cancelled.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::{Rc, Weak};

use gloo_events::EventListener;
use js_sys::Array;
use packlens_protocol::VERSION;
use packlens_protocol::request::{AnyRequest, DocumentId, Failure, Message};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{Event, File, MessageEvent, Worker};
use yew::Callback;

use super::WorkerCode;
use crate::browser::to_js;
use crate::state::RequestKey;

type OnResponse = Box<dyn FnOnce(Result<Array, Failure>)>;

pub struct Connection {
    worker: Worker,
    in_flight: RefCell<Option<OnResponse>>,
    queue: RefCell<VecDeque<Queued>>,
    /// The open documents, each with its handler for failures.
    documents: RefCell<BTreeMap<DocumentId, Callback<Failure>>>,
    next_id: Cell<u32>,
    cause_of_death: RefCell<Option<Failure>>,
    _listeners: [EventListener; 2],
}

struct Queued {
    document: DocumentId,
    request: AnyRequest,
    key: Option<RequestKey>,
    on_response: OnResponse,
}

impl Connection {
    pub fn start(code: &WorkerCode) -> Rc<Self> {
        let worker = Worker::new(&code.script).unwrap_throw();
        worker.post_message(&code.module).unwrap_throw();
        Rc::new_cyclic(|this: &Weak<Self>| {
            let on = |name, handle: fn(&Self, &Event)| {
                let this = this.clone();
                EventListener::new(&worker, name, move |event| {
                    if let Some(this) = this.upgrade() {
                        handle(&this, event);
                    }
                })
            };
            Self {
                _listeners: [
                    on("message", |this, event| {
                        this.receive(event.unchecked_ref::<MessageEvent>().data());
                    }),
                    on("error", |this, _| this.die(&Failure::Crashed)),
                ],
                worker,
                in_flight: RefCell::default(),
                queue: RefCell::default(),
                documents: RefCell::default(),
                next_id: Cell::default(),
                cause_of_death: RefCell::default(),
            }
        })
    }

    pub fn has_died(&self) -> bool {
        self.cause_of_death.borrow().is_some()
    }

    pub fn open(&self, file: &File, on_failure: Callback<Failure>) -> DocumentId {
        let id = DocumentId(self.next_id.replace(self.next_id.get() + 1));
        self.documents.borrow_mut().insert(id, on_failure);
        self.post(&Message::Open(id), file);
        id
    }

    pub fn close(&self, id: DocumentId) {
        self.documents.borrow_mut().remove(&id);
        self.remove_queued(|queued| queued.document == id);
        self.post(&Message::Close(id), &JsValue::UNDEFINED);
    }

    pub fn enqueue(
        &self,
        document: DocumentId,
        request: AnyRequest,
        key: Option<RequestKey>,
        on_response: OnResponse,
    ) {
        let cause_of_death = self.cause_of_death.borrow().clone();
        if let Some(failure) = cause_of_death {
            return on_response(Err(failure));
        }
        if let Some(key) = key {
            self.cancel(document, key);
        }
        self.queue.borrow_mut().push_back(Queued {
            document,
            request,
            key,
            on_response,
        });
        self.send_next();
    }

    pub fn cancel(&self, document: DocumentId, key: RequestKey) {
        self.remove_queued(|queued| queued.document == document && queued.key == Some(key));
    }

    fn remove_queued(&self, is_removed: impl Fn(&Queued) -> bool) {
        let (removed, kept): (VecDeque<_>, _) = self.queue.take().into_iter().partition(is_removed);
        self.queue.replace(kept);
        // A callback may own a document, and closing that uses the queue.
        drop(removed);
    }

    fn send_next(&self) {
        if self.in_flight.borrow().is_some() {
            return;
        }
        let Some(next) = self.queue.borrow_mut().pop_front() else {
            return;
        };
        self.in_flight.replace(Some(next.on_response));
        self.post(
            &Message::Request(next.document, next.request),
            &JsValue::UNDEFINED,
        );
    }

    fn post(&self, message: &Message, file: &JsValue) {
        self.worker
            .post_message(&Array::of2(&to_js(message), file))
            .unwrap_throw();
    }

    fn receive(&self, data: JsValue) {
        match data.dyn_into() {
            Ok(response) => {
                let Some(on_response) = self.in_flight.take() else {
                    return;
                };
                // The worker gets its next request before the page starts to draw this reply.
                self.send_next();
                on_response(Ok(response));
            }
            Err(version) if version == VERSION => {}
            Err(_) => self.die(&Failure::VersionMismatch),
        }
    }

    fn die(&self, failure: &Failure) {
        self.cause_of_death.replace(Some(failure.clone()));
        let queued = self
            .queue
            .take()
            .into_iter()
            .map(|queued| queued.on_response);
        for on_response in self.in_flight.take().into_iter().chain(queued) {
            on_response(Err(failure.clone()));
        }
        for on_failure in self.documents.take().into_values() {
            on_failure.emit(failure.clone());
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
