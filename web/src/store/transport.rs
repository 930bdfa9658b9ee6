//! Sends the state's calls to a worker.

use packlens_protocol::Request;
use packlens_protocol::contents::Export;
use packlens_protocol::request::{DocumentId, ExportFile};
use yew::Callback;

use crate::browser::files;
use crate::browser::worker::RemoteDocument;
use crate::state::{Action, FileRef, Reply, RequestKey, Transport};

pub struct WorkerTransport {
    pub id: DocumentId,
    pub document: RemoteDocument,
    pub dispatch: Callback<Action>,
}

impl WorkerTransport {
    fn on_reply(&self) -> Callback<Reply> {
        let id = self.id;
        self.dispatch
            .reform(move |reply| Action::Replied(id, reply))
    }
}

impl Transport for WorkerTransport {
    fn send<R: Request>(
        &self,
        request: R,
        key: Option<RequestKey>,
        to_reply: impl FnOnce(R::Reply) -> Option<Reply> + 'static,
    ) {
        let on_reply = self.on_reply();
        self.document.send(request, key, move |reply| {
            if let Some(reply) = to_reply(reply) {
                on_reply.emit(reply);
            }
        });
    }

    fn export(
        &self,
        export: Export,
        to_reply: impl FnOnce(Option<FileRef>, Vec<String>) -> Reply + 'static,
    ) {
        let on_reply = self.on_reply();
        self.document
            .send_for_file(ExportFile { export }, None, move |exported| {
                on_reply.emit(to_reply(exported.file.map(files::to_ref), exported.remarks));
            });
    }

    fn now() -> f64 {
        js_sys::Date::now()
    }
}
