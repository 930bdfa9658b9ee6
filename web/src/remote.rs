//! How views reach the document on screen: a context, and hooks that send requests.

use std::cell::Cell;
use std::rc::Rc;

use packlens_protocol::Request;
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use crate::browser::Task;
use crate::browser::worker::RemoteDocument;
use crate::state::{RequestKey, ViewAction};

/// The context that the workspace provides to its views.
#[derive(Clone, PartialEq)]
pub struct Remote {
    pub document: RemoteDocument,
    pub act: Callback<ViewAction>,
    /// Increases when the worker's replies may have changed.
    pub revision: u32,
    /// For an embedded file, its path in the outermost file and a slash.
    pub prefix: AttrValue,
    /// For an embedded file, the one that it lies in, and its path there.
    pub outer: Option<(RemoteDocument, AttrValue)>,
}

/// The document that this component shows.
#[hook]
pub fn use_remote() -> Remote {
    use_context().unwrap_throw()
}

/// A request key that no other component has.
#[hook]
pub fn use_request_key() -> RequestKey {
    thread_local!(static NEXT: Cell<u32> = const { Cell::new(0) });
    *use_memo((), |()| RequestKey::Hook(NEXT.replace(NEXT.get() + 1)))
}

/// The latest reply to `request`, which is sent again when it or `version` changes. Until then the
/// old reply stays.
#[hook]
pub fn use_reply<R>(request: R, version: u32) -> Option<Rc<R::Reply>>
where
    R: Request + Clone + PartialEq,
    R::Reply: PartialEq,
{
    let document = use_remote().document;
    let key = use_request_key();
    let reply = use_state_eq(|| None);
    let setter = reply.setter();
    use_effect_with((request, version), move |(request, _)| {
        document.send(request.clone(), Some(key), move |reply| {
            setter.set(Some(Rc::new(reply)));
        });
        move || document.cancel(key)
    });
    (*reply).clone()
}

/// Repeats `request` for as long as its reply `is_busy`, and returns the latest reply to it.
///
/// The work stops when the component goes. With `None`, it does not start yet.
#[hook]
pub fn use_progress<R>(request: Option<R>, is_busy: fn(&R::Reply) -> bool) -> Option<Rc<R::Reply>>
where
    R: Request + Clone + PartialEq,
{
    let document = use_remote().document;
    let latest = use_state(|| None);
    let setter = latest.setter();
    use_effect_with(request.clone(), move |request| {
        let request = request.clone();
        let task = Task::spawn(async move {
            let Some(request) = request else { return };
            loop {
                let reply = match document.request(request.clone()).await {
                    Ok(reply) => Rc::new(reply),
                    Err(failure) => return document.report(failure),
                };
                setter.set(Some((request.clone(), reply.clone())));
                if !is_busy(&reply) {
                    return;
                }
            }
        });
        || drop(task)
    });
    let (replied_to, reply) = latest.as_ref()?;
    (Some(replied_to) == request.as_ref()).then(|| reply.clone())
}
