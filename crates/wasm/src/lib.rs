//! The page's worker: a shell round `packlens_explorer`.
//!
//! The worker first says its version. The page sends it a file, then `Request`s, each of which gets one message back:
//! the answer, or an `Error` that says why there is none.

mod archive;
mod converter;
mod extractor;
mod open_file;
mod searcher;

use js_sys::Error;
use packlens_protocol::VERSION;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

use crate::archive::Archive;
use crate::open_file::OpenFile;

/// Answers the page's messages from now on.
#[wasm_bindgen]
pub fn serve() -> Result<(), JsValue> {
    console_error_panic_hook::set_once();
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let (replies, mut open, mut archive) = (scope.clone(), None, Archive::default());
    let listener = Closure::<dyn FnMut(MessageEvent) -> _>::new(move |event: MessageEvent| {
        let reply = match (event.data().dyn_into::<Blob>(), &mut open) {
            (Ok(file), _) => {
                open = Some(OpenFile::new(file));
                return Ok(());
            }
            (Err(request), Some(open)) => open.answer(request, &mut archive),
            (Err(_), None) => Err(Error::new("No file is open.").into()),
        };
        replies.post_message(&reply.unwrap_or_else(|error| error))
    });
    scope.set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    scope.post_message(&VERSION.into())
}
