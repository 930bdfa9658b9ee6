//! The Packlens page. It draws what the worker tells it, and links no parser.

mod app;
mod browser;
mod collection;
mod picture;
mod samples;
mod views;
mod widgets;
mod workspace;

use wasm_bindgen::prelude::*;

use crate::app::{App, AppProps};
use crate::browser::worker::Engine;

/// Shows the page. Each file gets a worker that runs `worker_script` on `worker_module`.
#[wasm_bindgen]
pub fn start(worker_script: String, worker_module: JsValue) {
    console_error_panic_hook::set_once();
    yew::Renderer::<App>::with_props(AppProps { engine: Engine { script: worker_script, module: worker_module } })
        .render();
}
