//! Bytes for a picture or a palette, from a worker.

use std::ops::Range;
use std::rc::Rc;

use js_sys::Uint8Array;
use packlens_protocol::{Request, Summary};
use web_sys::File;
use yew::prelude::*;

use crate::browser::worker::{Engine, Worker};

pub type Bytes = Rc<[u8]>;

/// The bytes in `range` of `space`, as far as they exist.
#[hook]
pub fn use_bytes(worker: &Worker, space: &str, range: Range<u64>) -> Bytes {
    let bytes = use_state(Bytes::default);
    let (worker, setter) = (worker.clone(), bytes.setter());
    use_effect_with((space.to_owned(), range), move |(space, range)| fetch(&worker, space, range.clone(), setter));
    (*bytes).clone()
}

/// The same for a file of its own, which is unpacked first if it is packed.
#[hook]
pub fn use_file_bytes(engine: &Engine, file: Option<File>, range: Range<u64>) -> Bytes {
    let bytes = use_state(Bytes::default);
    let (engine, setter) = (engine.clone(), bytes.setter());
    use_effect_with((file, range), move |(file, range)| {
        setter.set(Bytes::default());
        let worker = file.as_ref().map(|file| {
            let worker = Rc::new(Worker::start(&engine));
            worker.open(file, Callback::noop());
            read_to_end(&worker, range.clone(), setter);
            worker
        });
        || drop(worker)
    });
    (*bytes).clone()
}

fn read_to_end(worker: &Rc<Worker>, range: Range<u64>, setter: UseStateSetter<Bytes>) {
    // Weak, so that choosing another file ends the work on this one.
    let handle = Rc::downgrade(worker);
    worker.ask(Request::Step, move |summary: Summary| match (handle.upgrade(), summary.spaces.last()) {
        (Some(worker), _) if summary.progress.is_some() => read_to_end(&worker, range, setter),
        (Some(worker), Some(space)) => fetch(&worker, &space.name, range, setter),
        _ => {}
    });
}

fn fetch(worker: &Worker, space: &str, bytes: Range<u64>, setter: UseStateSetter<Bytes>) {
    let request = Request::Bytes { space: space.to_owned(), bytes };
    worker.ask_object(request, move |bytes: Uint8Array| setter.set(bytes.to_vec().into()));
}
