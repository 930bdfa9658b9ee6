//! The list of keys.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::has_ctrl;
use crate::browser::listen;
use crate::widgets::Dialog;

const KEYS: [(&str, &[(&str, &str)]); 4] = [
    (
        "Anywhere",
        &[
            ("Ctrl+O", "Open a file"),
            (
                "Ctrl+F, Ctrl+G or /",
                "Search, or go to an offset or a path",
            ),
            ("Tab", "Move to the next pane"),
            ("Alt+← Alt+→", "Go back or forward"),
            ("?", "Show these keys"),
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
    pub on_choose: Callback<()>,
}

#[component]
pub fn Help(HelpProps { on_choose }: &HelpProps) -> Html {
    let is_shown = use_state_eq(|| false);
    let show = use_callback(is_shown.setter(), |is_shown, setter| setter.set(is_shown));
    use_effect_with((show.clone(), on_choose.clone()), |(show, on_choose)| {
        let show = show.clone();
        let on_choose = on_choose.clone();
        let listener = listen("keydown", move |event: &KeyboardEvent| {
            match event.key().as_str() {
                "?" if event.target_dyn_into::<HtmlInputElement>().is_none() => show.emit(true),
                "o" if has_ctrl(event) => on_choose.emit(()),
                _ => return,
            }
            event.prevent_default();
        });
        || drop(listener)
    });
    html! {
        <>
            <button
                class="help"
                aria-label="Keyboard shortcuts"
                title="Keyboard shortcuts"
                onclick={show.reform(|_| true)}
            >
                { "?" }
            </button>
            if *is_shown {
                <Dialog label="Keyboard shortcuts" on_close={show.reform(|()| false)}>
                    <h1>{ "Keys" }</h1>
                    for (place, keys) in KEYS {
                        <h2>{ place }</h2>
                        <dl>
                            for (key, effect) in keys {
                                <dt>
                                    <kbd>{ *key }</kbd>
                                </dt>
                                <dd>{ *effect }</dd>
                            }
                        </dl>
                    }
                </Dialog>
            }
        </>
    }
}
