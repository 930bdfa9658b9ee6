//! The page's handles to workers and to the documents in them.

mod connection;

use std::rc::Rc;

use futures::channel::oneshot;
use js_sys::Array;
use packlens_protocol::request::{self, DocumentId, Failure, FileReply};
use packlens_protocol::{Request, Summary};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::File;
use yew::Callback;

use self::connection::Connection;
use super::files;
use crate::state::{FileRef, RequestKey};

/// What a worker is started from.
#[derive(Clone, PartialEq)]
pub struct WorkerCode {
    pub script: String,
    pub module: JsValue,
}

/// A file that a worker has made.
#[derive(Clone, PartialEq)]
pub struct ReceivedFile {
    pub file: Option<File>,
    /// What the file lacks, or why there is none.
    pub remarks: Vec<String>,
}

/// A worker. Wasm memory never shrinks, so the worker is ended when it and all its documents have
/// been dropped.
#[derive(Clone)]
pub struct Worker(Rc<Connection>);

impl Worker {
    pub fn start(code: &WorkerCode) -> Self {
        Self(Connection::start(code))
    }

    /// Opens a document. `on_failure` is called if the worker dies, or if a request with a callback
    /// fails.
    pub fn open(&self, file: &FileRef, on_failure: Callback<Failure>) -> RemoteDocument {
        let id = self.0.open(files::from_ref(file), on_failure.clone());
        RemoteDocument(Rc::new(Handle {
            worker: self.clone(),
            id,
            on_failure,
        }))
    }

    /// Whether it has stopped for good. After any other failure it still has its documents.
    pub fn has_died(&self) -> bool {
        self.0.has_died()
    }
}

/// A document in a worker. It is closed when its last clone is dropped.
#[derive(Clone)]
pub struct RemoteDocument(Rc<Handle>);

struct Handle {
    worker: Worker,
    id: DocumentId,
    on_failure: Callback<Failure>,
}

impl RemoteDocument {
    pub fn worker(&self) -> &Worker {
        &self.0.worker
    }

    /// Sends a request, and cancels any unsent one with the same key. Replies keep the order of
    /// their requests.
    pub fn send<R: Request>(
        &self,
        request: R,
        key: Option<RequestKey>,
        on_reply: impl FnOnce(R::Reply) + 'static,
    ) {
        self.send_decoded(request, key, decode::<R>, on_reply);
    }

    /// Like [`Self::send`], for a request that makes a file.
    pub fn send_for_file(
        &self,
        request: impl Request<Reply = FileReply>,
        key: Option<RequestKey>,
        on_file: impl FnOnce(ReceivedFile) + 'static,
    ) {
        self.send_decoded(request, key, decode_file, on_file);
    }

    /// Cancels the request with this key, unless it has been sent.
    pub fn cancel(&self, key: RequestKey) {
        self.0.worker.0.cancel(self.0.id, key);
    }

    /// Sends a request, and waits for its reply.
    pub async fn request<R: Request>(&self, request: R) -> Result<R::Reply, Failure> {
        decode::<R>(&self.response(request).await?)
    }

    /// Like [`Self::request`], for a request that makes a file.
    pub async fn request_file(
        &self,
        request: impl Request<Reply = FileReply>,
    ) -> Result<ReceivedFile, Failure> {
        decode_file(&self.response(request).await?)
    }

    /// Downloads the file that `request` makes, under a name that `rename` derives from its own.
    ///
    /// Returns the remarks on the file, or else why there is none.
    pub async fn download(
        &self,
        request: impl Request<Reply = FileReply>,
        rename: impl FnOnce(&str) -> String,
    ) -> Result<Vec<String>, String> {
        let exported = self
            .request_file(request)
            .await
            .map_err(|failure| failure.to_string())?;
        let file = exported.file.ok_or_else(|| exported.remarks.join(" "))?;
        files::download(&file, &rename(&file.name()))?;
        Ok(exported.remarks)
    }

    /// Reads the whole file.
    pub async fn read_to_end(&self) -> Result<Summary, Failure> {
        loop {
            let summary = self.request(request::Read).await?;
            if summary.progress.is_none() {
                return Ok(summary);
            }
        }
    }

    /// Repeats a request that works in steps, until its reply has a result.
    pub async fn request_until_done<T, R: Request<Reply = Option<T>> + Clone>(
        &self,
        request: R,
    ) -> Result<T, Failure> {
        loop {
            if let Some(result) = self.request(request.clone()).await? {
                return Ok(result);
            }
        }
    }

    /// Passes a failure to the document's owner.
    pub fn report(&self, failure: Failure) {
        self.0.on_failure.emit(failure);
    }

    fn send_decoded<T: 'static>(
        &self,
        request: impl Request,
        key: Option<RequestKey>,
        decode: fn(&Array) -> Result<T, Failure>,
        on_reply: impl FnOnce(T) + 'static,
    ) {
        let on_failure = self.0.on_failure.clone();
        let on_response = move |response: Result<Array, Failure>| match response
            .and_then(|array| decode(&array))
        {
            Ok(reply) => on_reply(reply),
            Err(failure) => on_failure.emit(failure),
        };
        self.0
            .worker
            .0
            .enqueue(self.0.id, request.into(), key, Box::new(on_response));
    }

    async fn response(&self, request: impl Request) -> Result<Array, Failure> {
        let (sender, receiver) = oneshot::channel();
        self.0.worker.0.enqueue(
            self.0.id,
            request.into(),
            None,
            Box::new(|response| _ = sender.send(response)),
        );
        receiver.await.unwrap_or(Err(Failure::Crashed))
    }
}

fn decode<R: Request>(response: &Array) -> Result<R::Reply, Failure> {
    serde_wasm_bindgen::from_value(response.get(0)).unwrap_or(Err(Failure::VersionMismatch))
}

fn decode_file(response: &Array) -> Result<ReceivedFile, Failure> {
    let FileReply { remarks } = decode::<request::ExportFile>(response)?;
    Ok(ReceivedFile {
        file: response.get(1).dyn_into().ok(),
        remarks,
    })
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.worker.0.close(self.id);
    }
}

impl PartialEq for RemoteDocument {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
