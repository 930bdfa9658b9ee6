//! Keeping a view's data up to date.

use std::rc::Rc;

use packlens_protocol::Request;
use serde::de::DeserializeOwned;
use yew::prelude::*;

use crate::browser::worker::Worker;

/// The latest answer to `request`, which is asked anew when it or `revision` changes. Until then the old one stays.
#[hook]
pub fn use_answer<T>(worker: &Worker, topic: &'static str, request: Request, revision: u32) -> Option<Rc<T>>
where
    T: DeserializeOwned + PartialEq + 'static,
{
    let answer = use_state_eq(|| None);
    let (worker, setter) = (worker.clone(), answer.setter());
    use_effect_with((request, revision), move |(request, _)| {
        worker.ask_latest(topic, request.clone(), move |answer| setter.set(Some(Rc::new(answer))));
    });
    (*answer).clone()
}
