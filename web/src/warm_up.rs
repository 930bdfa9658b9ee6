//! Opens a sample off screen while the page is idle.
//!
//! A browser compiles each wasm function on its first call. Without this, compiling would take most
//! of the time to the first rows of the user's own file.

use wasm_bindgen::UnwrapThrowExt;
use yew::{AppHandle, Renderer};

use crate::app::{App, AppProps};
use crate::browser::document;
use crate::browser::worker::WorkerCode;

/// A second page that nobody sees. It ends when this is dropped.
pub struct WarmUp(Option<AppHandle<App>>);

impl WarmUp {
    pub fn start(worker_code: &WorkerCode) -> Self {
        let root = document().create_element("div").unwrap_throw();
        let props = AppProps {
            worker_code: worker_code.clone(),
            is_warm_up: true,
        };
        Self(Some(Renderer::with_root_and_props(root, props).render()))
    }
}

impl Drop for WarmUp {
    fn drop(&mut self) {
        if let Some(app) = self.0.take() {
            app.destroy();
        }
    }
}
