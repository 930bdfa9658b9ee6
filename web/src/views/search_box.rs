//! The box that searches, or goes to an offset, a path or a packet. It lists each way to read what was typed.

use std::rc::Rc;

use packlens_protocol::{SpaceSummary, Summary};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::offers::{Offer, offers};
use super::{focus, is_command};
use crate::browser::listen;
use crate::workspace::Action;

#[derive(PartialEq, Properties)]
pub struct SearchBoxProps {
    /// The one that the hex view shows.
    pub space: Option<SpaceSummary>,
    pub summary: Rc<Summary>,
    pub act: Callback<Action>,
}

#[component]
pub fn SearchBox(SearchBoxProps { space, summary, act }: &SearchBoxProps) -> Html {
    let (typed, chosen) = (use_state_eq(String::new), use_state_eq(|| 0));
    let offers_for = {
        let (space, summary) = (space.clone(), summary.clone());
        move |text: &str| space.as_ref().map(|space| offers(text, space, &summary)).unwrap_or_default()
    };
    let offers = offers_for(&typed);

    use_effect_with((), |()| {
        let listener = listen("keydown", |event: &KeyboardEvent| {
            let is_typing = event.target_dyn_into::<HtmlInputElement>().is_some();
            if event.key() == "/" && !is_typing || matches!(event.key().as_str(), "f" | "g") && is_command(event) {
                event.prevent_default();
                // From elsewhere, so that text in the box is selected even if it has the focus.
                focus(".tree");
                focus(".search-box input");
            }
        });
        || drop(listener)
    });
    let go = {
        let (act, typed) = (act.clone(), typed.setter());
        Callback::from(move |action: Option<Action>| {
            let Some(action) = action else { return };
            focus(if matches!(action, Action::MoveCaret(..)) { ".hex" } else { ".tree" });
            act.emit(action);
            typed.set(String::new());
        })
    };
    let oninput = {
        let (typed, chosen) = (typed.setter(), chosen.setter());
        move |event: InputEvent| {
            typed.set(event.target_unchecked_into::<HtmlInputElement>().value());
            chosen.set(0);
        }
    };
    let onkeydown = {
        let (go, typed, chosen) = (go.clone(), typed.setter(), chosen.clone());
        move |event: KeyboardEvent| {
            // On a busy device, a key can come before the page has drawn the one before it.
            let offers = offers_for(&event.target_unchecked_into::<HtmlInputElement>().value());
            match event.key().as_str() {
                "Enter" => go.emit(offers.get(*chosen).and_then(|offer| offer.action.clone())),
                "ArrowDown" => chosen.set((*chosen + 1) % offers.len().max(1)),
                "ArrowUp" => chosen.set(chosen.checked_sub(1).unwrap_or(offers.len().saturating_sub(1))),
                "Escape" => {
                    typed.set(String::new());
                    focus(".tree");
                }
                _ => return,
            }
            event.prevent_default();
        }
    };
    let option = |(index, Offer { text, remark, action }): (usize, &Offer)| {
        let (is_disabled, action) = (action.is_none(), action.clone());
        // On the way down, before the box loses the focus and hides this list.
        let onmousedown = go.reform(move |event: MouseEvent| {
            event.prevent_default();
            action.clone()
        });
        html! {
            <li
                id={format!("offer-{index}")}
                role="option"
                aria-selected={(index == *chosen).to_string()}
                aria-disabled={is_disabled.to_string()}
                {onmousedown}
            >
                <code>{ text }</code><span>{ remark }</span>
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
                aria-expanded={(!offers.is_empty()).to_string()}
                aria-activedescendant={(!offers.is_empty()).then(|| format!("offer-{}", *chosen))}
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                value={(*typed).clone()}
                onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select()}
                {oninput}
                {onkeydown}
            />
            <kbd aria-hidden="true">{ "/" }</kbd>
            <ul id="offers" role="listbox" aria-label="Readings" hidden={offers.is_empty()}>{ for offers.iter().enumerate().map(option) }</ul>
        </div>
    }
}
