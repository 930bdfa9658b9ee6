//! Parts of the page that know nothing of fields or files.

pub mod controls;
pub mod zoom;

mod command;
mod dialog;
mod list;
mod menu;
mod scroller;
mod splitter;
mod swipe;
mod tabs;
mod viewport;

pub use command::Command;
pub use dialog::Dialog;
pub use list::List;
pub use menu::Menu;
pub use scroller::Scroller;
pub use splitter::{Side, Splitter};
pub use tabs::tabs;
pub use viewport::{RowHeight, Viewport, use_viewport};

use web_sys::{Element, KeyboardEvent, PointerEvent, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::{Callback, TargetCast};

use crate::browser;

/// An event handler that passes the result of `map` to `callback`, unless it is `None`.
pub fn filter_map_event<E, T: 'static>(
    callback: &Callback<T>,
    map: impl Fn(E) -> Option<T> + 'static,
) -> Callback<E> {
    let callback = callback.clone();
    Callback::from(move |event| {
        if let Some(value) = map(event) {
            callback.emit(value);
        }
    })
}

/// How many rows down a key moves in a list that shows `page` of them.
pub fn rows_moved(event: &KeyboardEvent, page: i64) -> Option<i64> {
    match event.key().as_str() {
        _ if event.alt_key() => None,
        "End" => Some(i64::MAX),
        "Home" => Some(i64::MIN),
        _ if event.ctrl_key() || event.meta_key() => None,
        "ArrowDown" => Some(1),
        "ArrowUp" => Some(-1),
        "PageDown" => Some(page),
        "PageUp" => Some(-page),
        _ => None,
    }
}

/// Scrolls as little as shows the element that `selector` finds.
pub fn reveal(selector: &str) {
    if let Some(element) = browser::find(selector) {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        options.set_inline(ScrollLogicalPosition::Nearest);
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

/// Sends a pointer's further events to the element that it went down on, wherever it moves.
pub fn capture(event: &PointerEvent) {
    _ = event
        .target_unchecked_into::<Element>()
        .set_pointer_capture(event.pointer_id());
}

/// Whether this move belongs to a drag that began with [`capture`].
pub fn is_dragging(event: &PointerEvent) -> bool {
    event
        .target_unchecked_into::<Element>()
        .has_pointer_capture(event.pointer_id())
}
