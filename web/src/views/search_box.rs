//! The box that searches, or goes to an offset, a path or a packet. It lists each way to read what
//! was typed.

use std::rc::Rc;

use packlens_protocol::{SpaceSummary, Summary};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::searches::use_searches;
use super::suggestions::{Suggestion, ranked, suggestions};
use crate::browser::focus;
use crate::remote::use_remote;
use crate::state::{SearchSettings, ViewAction};

/// Searching starts once the typing has paused for this long.
const PAUSE_MILLISECONDS: u32 = 150;

#[derive(PartialEq, Properties)]
pub struct SearchBoxProps {
    /// The one that the hex view shows.
    pub space: Option<SpaceSummary>,
    pub summary: Rc<Summary>,
}

#[component]
pub fn SearchBox(SearchBoxProps { space, summary }: &SearchBoxProps) -> Html {
    let act = use_remote().act;
    let typed = use_state_eq(String::new);
    // The suggestion that the arrow keys have gone to. It is kept by its text, since results reorder
    // the list. On a busy device a key can come before the last one has been drawn, so this must not
    // be a state handle.
    let chosen = use_mut_ref(|| None::<(String, String)>);
    let redraw = use_force_update();
    let unranked = {
        let space = space.clone();
        let summary = summary.clone();
        move |text: &str| {
            space
                .as_ref()
                .map(|space| suggestions(text, space, &summary))
                .unwrap_or_default()
        }
    };
    let suggestions = unranked(&typed);
    let queries = suggestions
        .iter()
        .filter_map(|suggestion| suggestion.query.clone());
    let queries = queries.filter(|_| summary.inventory.is_some()).collect();
    let searches = use_searches(queries, PAUSE_MILLISECONDS);
    let suggestions = ranked(suggestions, &searches);

    let go = {
        let typed = typed.setter();
        Callback::from(move |action: Option<ViewAction>| {
            let Some(action) = action else { return };
            focus::on(".pane-view");
            if let ViewAction::SetCaret(..) = action {
                focus::on(".hex");
            }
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
            chosen.take();
            redraw.force_update();
        }
    };
    let onkeydown = {
        let go = go.clone();
        let typed = typed.setter();
        let chosen = chosen.clone();
        move |event: KeyboardEvent| {
            let unranked = unranked(&event.target_unchecked_into::<HtmlInputElement>().value());
            let suggestions = ranked(unranked.clone(), &searches);
            let current = position(&suggestions, chosen.borrow().as_ref());
            let count = suggestions.len().max(1);
            let choose =
                |index: usize| _ = chosen.replace(suggestions.get(index % count).map(identity));
            match event.key().as_str() {
                "Enter" if chosen.borrow().is_none() => {
                    go.emit(likeliest(&suggestions).or(likeliest(&unranked)));
                }
                "Enter" => go.emit(
                    suggestions
                        .get(current)
                        .and_then(|suggestion| suggestion.action.clone()),
                ),
                "ArrowDown" => choose(current + 1),
                "ArrowUp" => choose(current + count - 1),
                "Escape" => {
                    typed.set(String::new());
                    focus::on(".pane-view");
                }
                _ => return,
            }
            event.prevent_default();
            redraw.force_update();
        }
    };
    let chosen = position(&suggestions, chosen.borrow().as_ref());
    let option = |(index, suggestion): (usize, &Suggestion)| {
        let action = suggestion.action.clone();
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
                aria-disabled={suggestion.action.is_none().to_string()}
                {onmousedown}
            >
                <code>{ &suggestion.text }</code>
                <span>{ &suggestion.remark }</span>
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

/// What tells a suggestion from the others. Only a search's remark changes.
fn identity(suggestion: &Suggestion) -> (String, String) {
    let remark = if suggestion.query.is_some() {
        ""
    } else {
        &suggestion.remark
    };
    (suggestion.text.clone(), remark.to_owned())
}

fn position(suggestions: &[Suggestion], chosen: Option<&(String, String)>) -> usize {
    let is_chosen = |suggestion| Some(&identity(suggestion)) == chosen;
    suggestions.iter().position(is_chosen).unwrap_or(0)
}

/// What Enter does. A search goes on to the other readings if its own has no results.
fn likeliest(suggestions: &[Suggestion]) -> Option<ViewAction> {
    Some(match suggestions.first()?.action.clone()? {
        ViewAction::Search(search) => ViewAction::Search(SearchSettings {
            chosen: None,
            ..search
        }),
        action => action,
    })
}
