//! The list of keys.

use yew::prelude::*;

use crate::widgets::{Command, Dialog};

/// The keys that the panes handle themselves.
const KEYS: [(&str, &[(&str, &str)]); 4] = [
    (
        "In a row of tabs",
        &[
            ("← →", "Move to another tab"),
            ("Enter or Space", "Choose it"),
        ],
    ),
    (
        "In the tree",
        &[
            ("↑ ↓ PgUp PgDn Home End", "Select a field"),
            ("→ ←", "Unfold or go in; fold or go up"),
            ("Enter or Space", "Fold or unfold"),
            ("Ctrl+C", "Copy the field's bytes as hex"),
        ],
    ),
    (
        "In the list of packets",
        &[
            ("↑ ↓ PgUp PgDn Home End", "Select a packet"),
            ("→ ←", "Step a bit forwards or back"),
        ],
    ),
    (
        "In the hex view",
        &[
            ("↑ ↓ ← → PgUp PgDn", "Move by a row, a byte or a page"),
            (
                "Home End",
                "Go to an end of the row; with Ctrl, of the data",
            ),
            ("Shift", "With any of these, select bytes"),
            ("Ctrl+A", "Select all bytes"),
            ("Ctrl+C", "Copy the selected bytes as hex"),
        ],
    ),
];

#[derive(PartialEq, Properties)]
pub struct HelpProps {
    pub commands: Vec<Command>,
    pub on_close: Callback<()>,
}

#[component]
pub fn Help(HelpProps { commands, on_close }: &HelpProps) -> Html {
    let row =
        |key: &str, effect: &str| html! { <><dt><kbd>{ key }</kbd></dt><dd>{ effect }</dd></> };
    let with_keys = commands.iter().filter(|command| !command.keys.is_empty());
    html! {
        <Dialog label="Keyboard shortcuts" {on_close}>
            <h1>{ "Keys" }</h1>
            <h2>{ "Anywhere" }</h2>
            <dl>
                { for with_keys.map(|command| row(&command.keys.join(" or "), &command.title)) }
                { row("Alt+← Alt+→", "Go back or forward") }
            </dl>
            for (place, keys) in KEYS {
                <h2>{ place }</h2>
                <dl>{ for keys.iter().map(|(key, effect)| row(key, effect)) }</dl>
            }
            <p class="aside">{ "On a Mac, use ⌘ in place of Ctrl." }</p>
        </Dialog>
    }
}
