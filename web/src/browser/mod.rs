//! The browser's services, each behind a small interface.

mod folders;

pub mod address;
pub mod intake;
pub mod tabs;
pub mod transfer;
pub mod worker;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Document, Window};

pub fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// Calls `handle` for each such event on the window, until the result is dropped.
pub fn listen<E: JsCast>(event: &'static str, mut handle: impl FnMut(&E) + 'static) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), event, options, move |event| handle(event.unchecked_ref()))
}
