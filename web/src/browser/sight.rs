//! Waiting for an element to be scrolled into view.

use futures::StreamExt;
use futures::channel::mpsc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, IntersectionObserver, IntersectionObserverEntry};

/// Ends its observation when it is dropped.
struct Observer(IntersectionObserver);

impl Drop for Observer {
    fn drop(&mut self) {
        self.0.disconnect();
    }
}

/// Returns once some of `element` is in sight.
pub async fn of(element: &Element) {
    let (sender, mut sightings) = mpsc::unbounded();
    let callback = Closure::<dyn Fn(_)>::new(move |entries: Vec<IntersectionObserverEntry>| {
        if entries
            .iter()
            .any(IntersectionObserverEntry::is_intersecting)
        {
            _ = sender.unbounded_send(());
        }
    });
    let observer =
        Observer(IntersectionObserver::new(callback.as_ref().unchecked_ref()).unwrap_throw());
    observer.0.observe(element);
    sightings.next().await;
}
