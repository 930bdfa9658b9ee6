//! The line at the bottom: what is selected, and what the pointer is over.

use std::rc::Rc;

use packlens_protocol::Detail;
use packlens_words::Count;
use yew::prelude::*;

use crate::workspace::Selection;

#[derive(PartialEq, Properties)]
pub struct StatusBarProps {
    pub selection: Selection,
    pub hovered: Option<Rc<Detail>>,
    pub is_waiting: bool,
}

#[component]
pub fn StatusBar(StatusBarProps { selection, hovered, is_waiting }: &StatusBarProps) -> Html {
    let selected = match selection.bytes() {
        _ if *is_waiting => "Reading has not reached that field yet".to_owned(),
        None => String::new(),
        Some((space, bytes)) => match bytes.end - bytes.start {
            length @ (0 | 1) => format!("{} 0x{:X} · {}", space.noun, bytes.start, Count(length, "byte")),
            length => format!("{} 0x{:X} – 0x{:X} · {}", space.noun, bytes.start, bytes.end - 1, Count(length, "byte")),
        },
    };
    let caret = selection.lone_byte().map(|offset| format!(" · caret at 0x{offset:X} ({})", Count(offset, "")));
    html! {
        <footer class="status-bar">
            <span class="selected-bytes" aria-live="polite">{ selected }{ caret }</span>
            <span class="hovered-field">
                if let Some(field) = hovered {
                    { format!("{}  {}", field.node.path, field.node.label) }
                }
            </span>
            <span class="promise">{ "This file stays on your device" }</span>
        </footer>
    }
}
