//! The page's worker. It passes messages between the browser and a [`Server`].
//!
//! The worker first posts its version. After that, each message in either direction is an array of
//! two: the data, and a `File` if one is attached. The page's data is a [`Message`], and the
//! worker's is the `Result` of a request.

mod host;

use js_sys::Array;
use packlens_explorer::server::Server;
use packlens_protocol::VERSION;
use packlens_protocol::request::{AnyRequest, DocumentId, Failure, Message};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::host::BrowserHost;

/// Starts to handle the page's messages.
#[wasm_bindgen]
pub fn serve() -> Result<(), JsValue> {
    console_error_panic_hook::set_once();
    let mut server = Server::new(BrowserHost);
    let listener = Closure::<dyn FnMut(MessageEvent) -> _>::new(move |event: MessageEvent| {
        receive(&mut server, &event.data().unchecked_into())
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    scope().post_message(&VERSION.into())
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn receive(server: &mut Server<BrowserHost>, message: &Array) -> Result<(), JsValue> {
    match serde_wasm_bindgen::from_value(message.get(0))? {
        Message::Open(id) => server.open(id, message.get(1).dyn_into()?),
        Message::Close(id) => server.close(id),
        Message::Request(id, request) => {
            let response = match respond(server, id, request) {
                Ok(response) => response,
                Err(failure) => Array::of1(&serde_wasm_bindgen::to_value(&Err::<(), _>(failure))?),
            };
            scope().post_message(&response)?;
        }
    }
    Ok(())
}

fn respond(
    server: &mut Server<BrowserHost>,
    id: DocumentId,
    request: AnyRequest,
) -> Result<Array, Failure> {
    let response = server.handle(id, request)?;
    let file = response.file.as_ref().map(host::browser_file).transpose();
    let file = file.map_err(|_| Failure::Other("The browser has no room for the file.".into()))?;
    Ok(Array::of2(&response.reply, &file.into()))
}
