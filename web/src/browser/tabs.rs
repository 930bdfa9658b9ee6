//! Borrowing a file from another tab. What passes is the browser's handle, so nothing is stored.

use gloo_events::EventListener;
use packlens_protocol::permalink::Permalink;
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, File, MessageEvent};
use yew::Callback;

use super::window;

/// What another tab has said.
pub enum Said {
    /// It waits for the file of this link.
    Wants(Permalink),
    Lends(Permalink, File),
}

pub struct Tabs {
    channel: BroadcastChannel,
    _listener: EventListener,
}

impl Tabs {
    /// `None` on a page from disk, since Chromium lets all of those hear each other.
    pub fn join(on_said: Callback<Said>) -> Option<Self> {
        window().location().protocol().ok().filter(|protocol| protocol.starts_with("http"))?;
        let channel = BroadcastChannel::new("packlens").ok()?;
        let listener = EventListener::new(&channel, "message", move |event| {
            said(event.unchecked_ref()).into_iter().for_each(|said| on_said.emit(said));
        });
        Some(Self { channel, _listener: listener })
    }

    /// Asks for the file that `link` is for, or lends it.
    pub fn say(&self, link: &Permalink, file: Option<&File>) {
        let link = Permalink::new(&link.sha256, None, None).to_string();
        _ = self.channel.post_message(&js_sys::Array::of2(&link.into(), &file.cloned().into()));
    }
}

fn said(event: &MessageEvent) -> Option<Said> {
    let parts: js_sys::Array = event.data().dyn_into().ok()?;
    let link = Permalink::parse(&parts.get(0).as_string()?).ok()??;
    Some(match parts.get(1).dyn_into() {
        Ok(file) => Said::Lends(link, file),
        Err(_) => Said::Wants(link),
    })
}
