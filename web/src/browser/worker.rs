//! The page's side of a worker.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use gloo_events::EventListener;
use packlens_protocol::contents::Export;
use packlens_protocol::{Request, VERSION};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{File, MessageEvent};
use yew::Callback;

const OUT_OF_DATE: &str = "Packlens has been updated. Reload the page.";
const STOPPED: &str = "The reader has stopped, perhaps for lack of memory.";

/// What a worker is started from.
#[derive(Clone, PartialEq)]
pub struct Engine {
    pub script: String,
    pub module: JsValue,
}

/// A file that a worker has made, and how it falls short or why there is none.
#[derive(Clone, PartialEq)]
pub struct ExportedFile {
    pub file: Option<File>,
    pub remarks: Vec<String>,
}

/// A worker for one file. Wasm memory never shrinks, so it is ended when its last handle is dropped.
#[derive(Clone)]
pub struct Worker(Rc<Connection>);

struct Connection {
    worker: web_sys::Worker,
    /// The first has been sent. The rest wait here, where a newer one can still replace them.
    queue: RefCell<VecDeque<Pending>>,
    on_failure: RefCell<Callback<String>>,
    has_died: Cell<bool>,
    _listeners: [EventListener; 2],
}

struct Pending {
    request: Option<Request>,
    topic: Option<&'static str>,
    on_answer: Box<dyn FnOnce(JsValue) -> Result<(), &'static str>>,
}

impl Worker {
    pub fn start(engine: &Engine) -> Self {
        let worker = web_sys::Worker::new(&engine.script).unwrap_throw();
        worker.post_message(&engine.module).unwrap_throw();
        Self(Rc::new_cyclic(|connection: &Weak<Connection>| {
            let on = |event, handle: fn(&Connection, &web_sys::Event)| {
                let connection = connection.clone();
                EventListener::new(&worker, event, move |event| {
                    connection.upgrade().iter().for_each(|connection| handle(connection, event));
                })
            };
            let check_version = |version: JsValue| if version == VERSION { Ok(()) } else { Err(OUT_OF_DATE) };
            let greeting = Pending { request: None, topic: None, on_answer: Box::new(check_version) };
            Connection {
                _listeners: [
                    on("message", |connection, event| connection.receive(event.unchecked_ref::<MessageEvent>().data())),
                    on("error", |connection, _| {
                        connection.has_died.set(true);
                        connection.fail(STOPPED);
                    }),
                ],
                queue: RefCell::new([greeting].into()),
                on_failure: RefCell::default(),
                has_died: Cell::new(false),
                worker,
            }
        }))
    }

    pub fn open(&self, file: &File, on_failure: Callback<String>) {
        self.0.on_failure.replace(on_failure);
        self.0.worker.post_message(file).unwrap_throw();
    }

    /// After any other failure it still has all that it had.
    pub fn has_died(&self) -> bool {
        self.0.has_died.get()
    }

    /// Answers come in the order of their requests.
    pub fn ask<T: DeserializeOwned>(&self, request: Request, on_answer: impl FnOnce(T) + 'static) {
        self.0.enqueue(Pending { request: Some(request), topic: None, on_answer: decoded(on_answer) });
    }

    /// Like [`Self::ask`], but drops any request on the same `topic` that is still waiting.
    pub fn ask_latest<T: DeserializeOwned>(
        &self,
        topic: &'static str,
        request: Request,
        on_answer: impl FnOnce(T) + 'static,
    ) {
        self.0.enqueue(Pending { request: Some(request), topic: Some(topic), on_answer: decoded(on_answer) });
    }

    /// For an answer that is an object of the browser's, not plain data.
    pub fn ask_object<T: JsCast>(&self, request: Request, on_answer: impl FnOnce(T) + 'static) {
        let on_answer = Box::new(|answer: JsValue| answer.dyn_into().map(on_answer).map_err(|_| OUT_OF_DATE));
        self.0.enqueue(Pending { request: Some(request), topic: None, on_answer });
    }

    /// With a `topic`, this drops any request on it that is still waiting.
    pub fn make(&self, topic: Option<&'static str>, product: Export, on_made: impl FnOnce(ExportedFile) + 'static) {
        let on_answer = Box::new(|answer: JsValue| {
            let parts: js_sys::Array = answer.unchecked_into();
            let remarks = serde_wasm_bindgen::from_value(parts.get(1)).map_err(|_| OUT_OF_DATE)?;
            on_made(ExportedFile { file: parts.get(0).dyn_into().ok(), remarks });
            Ok(())
        });
        self.0.enqueue(Pending { request: Some(Request::Make(product)), topic, on_answer });
    }
}

fn decoded<T: DeserializeOwned>(
    on_answer: impl FnOnce(T) + 'static,
) -> Box<dyn FnOnce(JsValue) -> Result<(), &'static str>> {
    Box::new(|answer| serde_wasm_bindgen::from_value(answer).map(on_answer).map_err(|_| OUT_OF_DATE))
}

impl Connection {
    fn enqueue(&self, pending: Pending) {
        let mut queue = self.queue.borrow_mut();
        if queue.is_empty() {
            self.send(&pending);
        }
        let is_outdated = |waiting: &Pending| pending.topic.is_some() && waiting.topic == pending.topic;
        if let Some(place) = queue.iter().skip(1).position(is_outdated) {
            queue.remove(place + 1);
        }
        queue.push_back(pending);
    }

    fn send(&self, pending: &Pending) {
        self.worker.post_message(&serde_wasm_bindgen::to_value(&pending.request).unwrap_throw()).unwrap_throw();
    }

    fn receive(&self, answer: JsValue) {
        let Some(answered) = self.queue.borrow_mut().pop_front() else { return };
        // The worker gets its next request before the page turns to drawing this one.
        if let Some(next) = self.queue.borrow().front() {
            self.send(next);
        }
        match answer.dyn_into::<js_sys::Error>() {
            Ok(error) => self.fail(&String::from(error.message())),
            Err(answer) => (answered.on_answer)(answer).unwrap_or_else(|reason| self.fail(reason)),
        }
    }

    fn fail(&self, reason: &str) {
        let on_failure = self.on_failure.borrow().clone();
        on_failure.emit(reason.to_owned());
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

impl PartialEq for Worker {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
