//! A row of buttons, of which one is pressed. Tab stops at it once, and the arrow keys move in it.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

pub fn tabs<T: Clone + PartialEq + 'static>(
    class: &'static str,
    label: &'static str,
    choices: impl IntoIterator<Item = (T, impl Into<String>)>,
    chosen: &T,
    on_choose: &Callback<T>,
) -> Html {
    let choices: Vec<(T, String)> = choices
        .into_iter()
        .map(|(value, title)| (value, title.into()))
        .collect();
    let stop = choices
        .iter()
        .position(|(value, _)| value == chosen)
        .unwrap_or(0);
    html! {
        <div {class} role="toolbar" aria-label={label} onkeydown={|event| _ = move_focus(&event)}>
            for (index, (value, title)) in choices.into_iter().enumerate() {
                <button
                    key={title.clone()}
                    aria-pressed={(value == *chosen).to_string()}
                    tabindex={if index == stop { "0" } else { "-1" }}
                    onclick={on_choose.reform(move |_| value.clone())}
                >
                    { title }
                </button>
            }
        </div>
    }
}

fn move_focus(event: &KeyboardEvent) -> Option<()> {
    let button: Element = event.target_unchecked_into();
    let row = button.parent_element()?;
    let next = match event.key().as_str() {
        _ if event.alt_key() => return None,
        "ArrowRight" => button.next_element_sibling().or(row.first_element_child()),
        "ArrowLeft" => button
            .previous_element_sibling()
            .or(row.last_element_child()),
        _ => return None,
    };
    event.prevent_default();
    next?.unchecked_into::<HtmlElement>().focus().ok()
}
