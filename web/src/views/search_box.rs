//! The box that searches, or goes to an offset, a path or a packet. It lists each way to read what
//! was typed.

use std::rc::Rc;

use packlens_protocol::{SpaceSummary, Summary};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::suggestions::{Suggestion, suggestions};
use super::{focus, has_ctrl};
use crate::browser::listen;
use crate::state::ViewAction;

#[derive(PartialEq, Properties)]
pub struct SearchBoxProps {
    /// The one that the hex view shows.
    pub space: Option<SpaceSummary>,
    pub summary: Rc<Summary>,
    pub act: Callback<ViewAction>,
}

#[component]
pub fn SearchBox(
    SearchBoxProps {
        space,
        summary,
        act,
    }: &SearchBoxProps,
) -> Html {
    let typed = use_state_eq(String::new);
    // On a busy device a key can come before the last one has been drawn, so this must not be a
    // state handle.
    let chosen = use_mut_ref(|| 0);
    let redraw = use_force_update();
    let suggestions_for = {
        let space = space.clone();
        let summary = summary.clone();
        move |text: &str| {
            space
                .as_ref()
                .map(|space| suggestions(text, space, &summary))
                .unwrap_or_default()
        }
    };
    let suggestions = suggestions_for(&typed);

    use_effect_with((), |()| {
        let listener = listen("keydown", |event: &KeyboardEvent| {
            let is_typing = event.target_dyn_into::<HtmlInputElement>().is_some();
            if event.key() == "/" && !is_typing
                || matches!(event.key().as_str(), "f" | "g") && has_ctrl(event)
            {
                event.prevent_default();
                // From elsewhere, so that text in the box is selected even if it has the focus.
                focus(".tree");
                focus(".search-box input");
            }
        });
        || drop(listener)
    });
    let go = {
        let act = act.clone();
        let typed = typed.setter();
        Callback::from(move |action: Option<ViewAction>| {
            let Some(action) = action else { return };
            focus(if matches!(action, ViewAction::SetCaret(..)) {
                ".hex"
            } else {
                ".tree"
            });
            act.emit(action);
            typed.set(String::new());
        })
    };
    let oninput = {
        let redraw = redraw.clone();
        let typed = typed.setter();
        let chosen = chosen.clone();
        move |event: InputEvent| {
            typed.set(event.target_unchecked_into::<HtmlInputElement>().value());
            chosen.replace(0);
            redraw.force_update();
        }
    };
    let onkeydown = {
        let go = go.clone();
        let typed = typed.setter();
        let chosen = chosen.clone();
        move |event: KeyboardEvent| {
            let current = *chosen.borrow();
            let suggestions =
                suggestions_for(&event.target_unchecked_into::<HtmlInputElement>().value());
            match event.key().as_str() {
                "Enter" => go.emit(
                    suggestions
                        .get(current)
                        .and_then(|suggestion| suggestion.action.clone()),
                ),
                "ArrowDown" => *chosen.borrow_mut() = (current + 1) % suggestions.len().max(1),
                "ArrowUp" => {
                    *chosen.borrow_mut() = current
                        .checked_sub(1)
                        .unwrap_or(suggestions.len().saturating_sub(1));
                }
                "Escape" => {
                    typed.set(String::new());
                    focus(".tree");
                }
                _ => return,
            }
            event.prevent_default();
            redraw.force_update();
        }
    };
    let chosen = *chosen.borrow();
    let option = |(
        index,
        Suggestion {
            text,
            remark,
            action,
        },
    ): (usize, &Suggestion)| {
        let is_disabled = action.is_none();
        let action = action.clone();
        // On the way down, before the box loses the focus and hides this list.
        let onmousedown = go.reform(move |event: MouseEvent| {
            event.prevent_default();
            action.clone()
        });
        html! {
            <li
                id={format!("offer-{index}")}
                role="option"
                aria-selected={(index == chosen).to_string()}
                aria-disabled={is_disabled.to_string()}
                {onmousedown}
            >
                <code>{ text }</code>
                <span>{ remark }</span>
            </li>
        }
    };
    html! {
        <div class="search-box">
            <input
                type="text"
                role="combobox"
                placeholder="Search, or go to…"
                aria-label="Search, or go to an offset or a path"
                aria-controls="offers"
                aria-expanded={(!suggestions.is_empty()).to_string()}
                aria-activedescendant={(!suggestions.is_empty()).then(|| format!("offer-{chosen}"))}
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                value={(*typed).clone()}
                onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select()}
                {oninput}
                {onkeydown}
            />
            <kbd aria-hidden="true">{ "/" }</kbd>
            <ul id="offers" role="listbox" aria-label="Readings" hidden={suggestions.is_empty()}>
                { for suggestions.iter().enumerate().map(option) }
            </ul>
        </div>
    }
}
