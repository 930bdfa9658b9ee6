//! Where the selection is in a list.

use packlens_protocol::contents::ListName;
use packlens_protocol::request;
use yew::prelude::*;

use crate::remote::{use_remote, use_reply};
use crate::state::Selection;

/// The position of the entry that the selection belongs to.
#[hook]
pub fn use_position(list: ListName, selection: &Selection) -> Option<u64> {
    let revision = use_remote().revision;
    let field = selection.field.as_ref();
    let lone_byte = selection.lone_byte().map(|offset| offset..offset + 1);
    let request = request::Position {
        list,
        path: field
            .map(|field| field.node.path.clone())
            .unwrap_or_default(),
        bytes: lone_byte
            .or(selection.bytes().map(|(_, bytes)| bytes))
            .unwrap_or_default(),
    };
    use_reply(request, revision).and_then(|position| *position)
}
