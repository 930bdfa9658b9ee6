//! The box that goes to an offset or a path. It lists each way to read what was typed.

use std::ops::Range;

use packlens_protocol::offset::{self, Reading};
use packlens_protocol::{SpaceSummary, Target};
use packlens_words::Count;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{focus, is_command};
use crate::browser::listen;
use crate::workspace::{Action, Caret, History};

const MAX_OFFERS: usize = 8;

#[derive(PartialEq, Properties)]
pub struct GoToProps {
    pub space: Option<SpaceSummary>,
    pub hunk_bodies: Vec<Range<u64>>,
    pub act: Callback<Action>,
}

#[derive(Clone)]
struct Offer {
    text: String,
    remark: String,
    /// `None` if it cannot be gone to.
    target: Option<Target>,
}

fn offers(typed: &str, space: &SpaceSummary, hunk_bodies: &[Range<u64>]) -> Vec<Offer> {
    let of_offset = |Reading { offset, is_hex }| {
        let exists = offset < space.size;
        Offer {
            text: if is_hex {
                format!("0x{offset:X} = {}", Count(offset, ""))
            } else {
                format!("{} = 0x{offset:X}", Count(offset, ""))
            },
            remark: match (exists, is_hex) {
                (false, _) => format!("past the end: the {} has {}", space.noun, Count(space.size, "byte")),
                (true, true) => format!("hex offset in the {}", space.noun),
                (true, false) => format!("decimal offset in the {}", space.noun),
            },
            target: exists.then(|| Target::Byte { space: space.name.clone(), offset }),
        }
    };
    let mut offers: Vec<_> = offset::readings(typed).into_iter().map(of_offset).collect();
    for (number, body) in hunk_bodies.iter().enumerate() {
        let inside = offset::readings(typed).into_iter().filter(|reading| reading.offset < body.end - body.start);
        offers.extend(inside.map(|reading| Offer {
            remark: format!("offset in the body of hunk {number}"),
            target: Some(Target::Byte { space: "file".to_owned(), offset: body.start + reading.offset }),
            ..of_offset(reading)
        }));
    }
    offers.truncate(MAX_OFFERS);
    offers.sort_by_key(|offer| offer.target.is_none());
    let text = typed.trim().to_owned();
    if offers.is_empty() && !text.is_empty() {
        offers.push(match text.trim_start_matches('/').starts_with(char::is_alphabetic) {
            true => Offer { target: Some(Target::Path(text.clone())), remark: "field path".to_owned(), text },
            false => Offer { target: None, remark: "not an offset: try 0x1F, 1Fh, $1F or 1,024".to_owned(), text },
        });
    }
    offers
}

#[component]
pub fn GoTo(GoToProps { space, hunk_bodies, act }: &GoToProps) -> Html {
    let (typed, chosen) = (use_state_eq(String::new), use_state_eq(|| 0));
    let offers = space.as_ref().map(|space| offers(&typed, space, hunk_bodies)).unwrap_or_default();

    use_effect_with((), |()| {
        let listener = listen("keydown", |event: &KeyboardEvent| {
            let is_typing = event.target_dyn_into::<HtmlInputElement>().is_some();
            if event.key() == "/" && !is_typing || event.key() == "g" && is_command(event) {
                event.prevent_default();
                // From elsewhere, so that text in the box is selected even if it has the focus.
                focus(".tree");
                focus(".go-to input");
            }
        });
        || drop(listener)
    });
    let go = {
        let (act, typed) = (act.clone(), typed.setter());
        Callback::from(move |target: Option<Target>| {
            let (action, pane) = match target {
                None => return,
                Some(Target::Byte { space, offset }) => {
                    (Action::MoveCaret(Caret::at(&space, offset), History::Push), ".hex")
                }
                Some(target) => (Action::Select(target, History::Push), ".tree"),
            };
            act.emit(action);
            typed.set(String::new());
            focus(pane);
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
        let (go, offers, typed, chosen) = (go.clone(), offers.clone(), typed.setter(), chosen.clone());
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                "Enter" => go.emit(offers.get(*chosen).and_then(|offer| offer.target.clone())),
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
    let option = |(index, Offer { text, remark, target }): (usize, &Offer)| {
        let (is_disabled, target) = (target.is_none(), target.clone());
        // On the way down, before the box loses the focus and hides this list.
        let onmousedown = go.reform(move |event: MouseEvent| {
            event.prevent_default();
            target.clone()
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
        <div class="go-to">
            <input
                type="text"
                role="combobox"
                placeholder="Go to offset or path"
                aria-label="Go to offset or path"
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
