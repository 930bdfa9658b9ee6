//! The address bar and the history. Only the fragment ever changes, so a server sees none of it.

use std::cell::RefCell;

use gloo_timers::callback::Timeout;
use packlens_protocol::permalink::{LinkError, Permalink};
use wasm_bindgen::{JsValue, UnwrapThrowExt};

use super::window;

/// Browsers refuse a burst of history changes, such as a held arrow key would make.
const REPLACE_DELAY_MILLISECONDS: u32 = 120;

thread_local!(static REPLACEMENT: RefCell<Option<(String, Timeout)>> = const { RefCell::new(None) });

/// The link that the user has just arrived at.
pub fn arrived_at() -> Result<Option<Permalink>, LinkError> {
    REPLACEMENT.take();
    Permalink::parse(&window().location().hash().unwrap_throw())
}

/// Whether the address has parts that `link` could not be given.
pub fn is_cut_short(link: &Permalink) -> bool {
    link.lacks_part_of(&window().location().hash().unwrap_throw())
}

/// Whether the page was opened from disk, so that its address is a path on this device.
pub fn is_local() -> bool {
    of(None).starts_with("file:")
}

/// The page's own address, with `link` as its fragment.
pub fn of(link: Option<&Permalink>) -> String {
    let address = window().location().href().unwrap_throw();
    let page = address.split('#').next().unwrap_or_default();
    link.map_or_else(|| page.to_owned(), |link| format!("{page}{link}"))
}

/// Makes `link` a new step in the history, unless it is the current one.
pub fn push(link: Option<&Permalink>) {
    apply_replacement();
    let address = of(link);
    if window().location().href().is_ok_and(|current| current != address) {
        _ = window().history().and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(&address)));
    }
}

/// Changes the current step to `link`, once such changes come to rest.
pub fn replace(link: &Permalink) {
    REPLACEMENT.set(Some((of(Some(link)), Timeout::new(REPLACE_DELAY_MILLISECONDS, apply_replacement))));
}

fn apply_replacement() {
    if let Some((address, _timer)) = REPLACEMENT.take() {
        _ = window().history().and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&address)));
    }
}
