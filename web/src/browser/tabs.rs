//! Borrowing a link's file from another tab. Only the browser's handle is passed, so nothing is
//! stored.

use gloo_events::EventListener;
use js_sys::Array;
use packlens_protocol::permalink::Permalink;
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, File, MessageEvent};
use yew::Callback;

use super::{files, window};
use crate::state::{Action, FileRef};

/// The channel to the other tabs of this site.
pub struct Tabs {
    channel: BroadcastChannel,
    _listener: EventListener,
}

impl Tabs {
    /// Returns `None` on a page from disk, since Chromium puts all such pages on one channel.
    pub fn join(dispatch: Callback<Action>) -> Option<Self> {
        if !window().location().protocol().ok()?.starts_with("http") {
            return None;
        }
        let channel = BroadcastChannel::new("packlens").ok()?;
        let listener = EventListener::new(&channel, "message", move |event| {
            if let Some(action) = received(event.unchecked_ref()) {
                dispatch.emit(action);
            }
        });
        Some(Self {
            channel,
            _listener: listener,
        })
    }

    /// Asks for the file of `link`.
    pub fn ask(&self, link: &Permalink) {
        self.post(link, None);
    }

    /// Offers the file of `link`.
    pub fn lend(&self, link: &Permalink, file: &FileRef) {
        self.post(link, Some(files::from_ref(file)));
    }

    fn post(&self, link: &Permalink, file: Option<&File>) {
        let link = Permalink::new(&link.sha256, None, None).to_string();
        _ = self
            .channel
            .post_message(&Array::of2(&link.into(), &file.cloned().into()));
    }
}

fn received(event: &MessageEvent) -> Option<Action> {
    let parts: Array = event.data().dyn_into().ok()?;
    let link = Permalink::parse(&parts.get(0).as_string()?).ok()??;
    Some(match parts.get(1).dyn_into() {
        Ok(file) => Action::LinkedFileFound(link, files::to_ref(file)),
        Err(_) => Action::LinkedFileWanted(link),
    })
}
