//! The address bar and the history. Only the fragment ever changes, so a server sees none of it.

use std::cell::RefCell;

use gloo_timers::callback::Timeout;
use packlens_protocol::permalink::Permalink;
use wasm_bindgen::UnwrapThrowExt;

use super::{to_js, window};
use crate::state::{Action, Entry, History, Screen};

/// Browsers refuse a burst of history changes, such as a held arrow key would make.
const QUIET_MILLISECONDS: u32 = 120;

/// Replacements that follow each other quickly. Only the first and the last are written.
struct Burst {
    unwritten: Option<Entry>,
    _timer: Timeout,
}

thread_local! {
    static BURST: RefCell<Option<Burst>> = const { RefCell::new(None) };
    /// Marks the entries of this page load. The screens of earlier loads refer to files that are
    /// gone.
    static PAGE_LOAD: f64 = js_sys::Math::random();
}

/// The action for the entry that the browser has just moved to.
pub fn navigated() -> Action {
    BURST.take();
    let stored = window()
        .history()
        .and_then(|history| history.state())
        .unwrap_throw();
    let screen = match serde_wasm_bindgen::from_value::<(f64, Screen)>(stored) {
        Ok((page_load, screen)) if page_load == PAGE_LOAD.with(|own| *own) => Some(screen),
        _ => None,
    };
    Action::Navigated {
        fragment: window().location().hash().unwrap_throw(),
        screen,
    }
}

/// Adds an entry, or replaces the current one.
pub fn write(entry: Entry, history: History) {
    if history == History::Push {
        end_burst();
        return write_now(&entry, history);
    }
    let mut unwritten = None;
    if BURST.take().is_some() {
        unwritten = Some(entry);
    } else {
        write_now(&entry, history);
    }
    BURST.set(Some(Burst {
        unwritten,
        _timer: Timeout::new(QUIET_MILLISECONDS, end_burst),
    }));
}

/// Writes the entry that is being held back, if there is one.
pub fn end_burst() {
    if let Some(Burst {
        unwritten: Some(entry),
        ..
    }) = BURST.take()
    {
        write_now(&entry, History::Replace);
    }
}

fn write_now(entry: &Entry, history: History) {
    let stored = to_js(&(PAGE_LOAD.with(|own| *own), &entry.screen));
    let url = page_url() + &entry.fragment;
    _ = window().history().and_then(|browser| match history {
        History::Push => browser.push_state_with_url(&stored, "", Some(&url)),
        History::Replace => browser.replace_state_with_url(&stored, "", Some(&url)),
    });
}

/// The URL in the address bar.
pub fn current_url() -> String {
    window().location().href().unwrap_throw()
}

/// The page's URL, with `link` as its fragment.
pub fn url_of(link: &Permalink) -> String {
    format!("{}{link}", page_url())
}

fn page_url() -> String {
    current_url()
        .split('#')
        .next()
        .unwrap_or_default()
        .to_owned()
}

/// Moves by so many entries, as Back and Forward do.
pub fn go(by: i32) {
    _ = web_sys::window().map(|window| window.history()?.go_with_delta(by));
}
