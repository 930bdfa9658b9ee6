//! The Packlens page. It draws what the worker sends, and links no parser.
//!
//! Views emit actions, `state` turns each into a new state and effects, and `store` carries out the
//! effects.

mod app;
mod banners;
mod browser;
mod commands;
mod picture;
mod remote;
mod samples;
mod stage;
mod state;
mod store;
mod table;
mod views;
mod warm_up;
mod widgets;
mod workspace;

use wasm_bindgen::prelude::*;

use crate::app::{App, AppProps};
use crate::browser::worker::WorkerCode;

/// Shows the page. Each file gets a worker that runs `worker_script` on `worker_module`.
#[wasm_bindgen]
pub fn start(worker_script: String, worker_module: JsValue) {
    console_error_panic_hook::set_once();
    let worker_code = WorkerCode {
        script: worker_script,
        module: worker_module,
    };
    yew::Renderer::<App>::with_props(AppProps {
        worker_code,
        is_warm_up: false,
    })
    .render();
}
