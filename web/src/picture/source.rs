//! Fetches the bytes of a picture or a palette from the worker.

use std::ops::Range;
use std::rc::Rc;

use packlens_protocol::request::{self, Failure};
use yew::prelude::*;

use crate::browser::Task;
use crate::browser::worker::Worker;
use crate::remote::{use_remote, use_request_key};
use crate::state::FileRef;

pub type Bytes = Rc<[u8]>;

/// The bytes in `range` of the open document's `space`, as far as they exist.
#[hook]
pub fn use_bytes(space: &str, range: Range<u64>) -> Bytes {
    let document = use_remote().document;
    let key = use_request_key();
    let bytes = use_state(Bytes::default);
    let setter = bytes.setter();
    use_effect_with(
        request::Bytes {
            space: space.to_owned(),
            bytes: range,
        },
        move |request| {
            document.send(request.clone(), Some(key), move |reply| {
                setter.set(reply.0.into());
            });
        },
    );
    (*bytes).clone()
}

/// The bytes in `range` of another file, which is decompressed first if it is packed.
#[hook]
pub fn use_file_bytes(file: Option<FileRef>, range: Range<u64>) -> Result<Bytes, Failure> {
    let worker = use_remote().document.worker().clone();
    let bytes = use_state(|| Ok(Bytes::default()));
    let setter = bytes.setter();
    use_effect_with((file, range), move |(file, range)| {
        setter.set(Ok(Bytes::default()));
        let range = range.clone();
        let task = file
            .clone()
            .map(|file| Task::spawn(async move { setter.set(read(&worker, &file, range).await) }));
        || drop(task)
    });
    (*bytes).clone()
}

async fn read(worker: &Worker, file: &FileRef, bytes: Range<u64>) -> Result<Bytes, Failure> {
    let document = worker.open(file, Callback::noop());
    let Some(space) = document.read_to_end().await?.spaces.pop() else {
        return Ok(Bytes::default());
    };
    let reply = document
        .request(request::Bytes {
            space: space.name,
            bytes,
        })
        .await?;
    Ok(reply.0.into())
}
