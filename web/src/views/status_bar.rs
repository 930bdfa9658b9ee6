//! The line at the bottom: what is selected, and what the pointer is over.

use std::rc::Rc;

use packlens_base::Count;
use packlens_protocol::Detail;
use yew::prelude::*;

use super::extent;
use crate::state::Selection;

#[derive(PartialEq, Properties)]
pub struct StatusBarProps {
    pub selection: Selection,
    pub hovered: Option<Rc<Detail>>,
    pub is_waiting: bool,
}

#[component]
pub fn StatusBar(
    StatusBarProps {
        selection,
        hovered,
        is_waiting,
    }: &StatusBarProps,
) -> Html {
    let selected = match selection.bytes() {
        _ if *is_waiting => "Reading has not got that far yet".to_owned(),
        None => String::new(),
        Some((space, bytes)) => {
            format!(
                "{} {}",
                selection
                    .field
                    .as_ref()
                    .map_or(space, |field| &field.space.noun),
                extent(&bytes)
            )
        }
    };
    let caret = selection
        .lone_byte()
        .map(|offset| format!(" · caret at 0x{offset:X} ({})", Count(offset, "")));
    html! {
        <footer class="status-bar">
            <span class="selected-bytes" aria-live="polite">{ selected }{ caret }</span>
            <span class="hovered-field">
                if let Some(field) = hovered {
                    { format!("{}  {}", field.node.path, field.node.label) }
                }
            </span>
            <span class="touch-hint">{ "Hold, then drag, to select bytes" }</span>
            <span class="promise">{ "This file stays on your device" }</span>
        </footer>
    }
}
