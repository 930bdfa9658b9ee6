//! The browser's services, each behind a small interface.

mod folders;
mod task;

pub mod canvas;
pub mod clipboard;
pub mod controls;
pub mod files;
pub mod focus;
pub mod history;
pub mod intake;
pub mod keys;
pub mod sight;
pub mod tabs;
pub mod worker;

use gloo_events::{EventListener, EventListenerOptions};
use serde::Serialize;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{Document, HtmlElement, Window};
use yew::NodeRef;

pub use self::task::Task;

pub fn window() -> Window {
    web_sys::window().unwrap_throw()
}

pub fn document() -> Document {
    window().document().unwrap_throw()
}

/// Calls `handle` for each such event on the window, until the result is dropped.
pub fn listen<E: JsCast>(
    event: &'static str,
    mut handle: impl FnMut(&E) + 'static,
) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), event, options, move |event| {
        handle(event.unchecked_ref());
    })
}

/// The first element that `selector` finds.
pub fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

/// Whether the main pointer is a finger.
pub fn has_coarse_pointer() -> bool {
    thread_local!(static IS_COARSE: bool = window()
        .match_media("(pointer: coarse)")
        .is_ok_and(|query| query.is_some_and(|query| query.matches())));
    IS_COARSE.with(|&is_coarse| is_coarse)
}

/// Clicks an element, if it has been drawn.
pub fn click(element: &NodeRef) {
    if let Some(element) = element.cast::<HtmlElement>() {
        element.click();
    }
}

/// Serializes a value. A link can hold numbers that are too large for JavaScript's own.
fn to_js(value: &impl Serialize) -> JsValue {
    let serializer =
        serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    value.serialize(&serializer).unwrap_throw()
}
