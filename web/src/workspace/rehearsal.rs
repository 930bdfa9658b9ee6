//! Opening a sample where nobody sees it. A browser compiles each wasm function on its first call, and that would take
//! longer than all else on the way to the first rows of the user's own file.

use wasm_bindgen::UnwrapThrowExt;
use yew::{AppHandle, Callback, Html, Renderer};

use super::Workspace;
use crate::browser::document;
use crate::browser::worker::{Engine, Worker};
use crate::samples::SAMPLES;

/// It ends when it is dropped.
pub struct Rehearsal(Option<AppHandle<Workspace>>);

impl Rehearsal {
    pub fn start(engine: &Engine) -> Self {
        let props = yew::props!(Workspace::Properties {
            file: SAMPLES[0].files().remove(0).file,
            worker: Worker::start(engine),
            engine: engine.clone(),
            arrival: None,
            notice: Html::default(),
            others: std::rc::Rc::from([]),
            on_arrival_handled: Callback::noop(),
            on_hashed: Callback::noop(),
            on_choose: Callback::noop(),
            on_reopen: Callback::noop(),
            on_home: Callback::noop(),
            is_rehearsal: true,
        });
        Self(Some(Renderer::with_root_and_props(document().create_element("div").unwrap_throw(), props).render()))
    }
}

impl Drop for Rehearsal {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(AppHandle::destroy);
    }
}
