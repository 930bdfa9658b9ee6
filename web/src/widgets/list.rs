//! A list of any length to choose from. Only the rows in view exist.

use std::collections::VecDeque;

use packlens_protocol::contents::Page;
use yew::prelude::*;

use super::{Scroller, Viewport, filter_map_event, rows_moved};
use crate::state::History;

#[derive(PartialEq, Properties)]
pub struct ListProps {
    /// Its accessible name, and in lower case its class.
    pub label: &'static str,
    pub viewport: Viewport,
    /// What each row shows, and what choosing it does.
    pub page: Page<(Html, Callback<History>)>,
    /// A row that has been chosen from elsewhere.
    #[prop_or_default]
    pub current: Option<u64>,
    /// Describes the filter, if there is one. When it changes, the list returns to its top.
    #[prop_or_default]
    pub filter: AttrValue,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Choice {
    number: Option<u64>,
    /// Set until the row's callback has been called. A key may choose a row that has not been
    /// fetched yet.
    unsent: Option<History>,
}

#[component]
pub fn List(
    ListProps {
        label,
        viewport,
        page,
        current,
        filter,
    }: &ListProps,
) -> Html {
    viewport.set_rows(page.total);
    // Not a state handle, which would be out of date for a key that comes before the next render.
    let choice = use_mut_ref(Choice::default);
    let redraw = use_force_update();
    let choose = {
        let (choice, redraw) = (choice.clone(), redraw.clone());
        let viewport = viewport.clone();
        Callback::from(move |new: Choice| {
            let top = new.number.unwrap_or(0);
            viewport.reveal(top..top + 1);
            choice.replace(new);
            redraw.force_update();
        })
    };
    use_effect_with(filter.clone(), {
        let choose = choose.clone();
        move |_| choose.emit(Choice::default())
    });
    // The user's own choices come back as `current`, by when a held key has moved on.
    let sent = use_mut_ref(VecDeque::new);
    use_effect_with((*current, filter.clone()), {
        let choose = choose.clone();
        let (sent, choice) = (sent.clone(), choice.clone());
        move |&(number, _)| {
            let mut sent = sent.borrow_mut();
            let Some(number) = number else {
                if sent.is_empty()
                    && choice.borrow().unsent.is_none()
                    && choice.take().number.is_some()
                {
                    redraw.force_update();
                }
                return;
            };
            if let Some(index) = sent.iter().position(|&own| own == number) {
                sent.drain(..=index);
            } else {
                sent.clear();
                choose.emit(Choice {
                    number: Some(number),
                    unsent: None,
                });
            }
        }
    });

    let drawn_choice = *choice.borrow();
    let chosen = drawn_choice.number;
    let row = chosen.and_then(|number| page.items.get(number.checked_sub(page.first)? as usize));
    use_effect({
        let choice = choice.clone();
        let current = *current;
        let on_choose = row.map(|(_, on_choose)| on_choose.clone());
        move || {
            let is_current = *choice.borrow() == drawn_choice;
            if is_current && let Some((on_choose, history)) = on_choose.zip(drawn_choice.unsent) {
                choice.borrow_mut().unsent = None;
                sent.borrow_mut()
                    .extend(chosen.filter(|_| chosen != current));
                on_choose.emit(history);
            }
        }
    });

    let last = page.total.checked_sub(1);
    let screenful = viewport.page().max(2.0) as i64 - 1;
    let onkeydown = filter_map_event(&choose, move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            let number = choice.borrow().number;
            return Some(Choice {
                number,
                unsent: Some(History::Push),
            });
        }
        let by = rows_moved(&event, screenful)?;
        event.prevent_default();
        let number = match choice.borrow().number {
            Some(number) => number.saturating_add_signed(by),
            None if by == i64::MAX => u64::MAX,
            None => 0,
        };
        Some(Choice {
            number: Some(number.min(last?)),
            unsent: Some(History::Replace),
        })
    });
    let id = |number: u64| format!("{label}-{number}");
    html! {
        <div
            class={classes!("list", label.to_lowercase())}
            role="listbox"
            aria-label={*label}
            tabindex="0"
            aria-activedescendant={row.and(chosen).map(id)}
            {onkeydown}
        >
            <Scroller
                viewport={viewport.clone()}
                drawn={page.first..page.first + page.items.len() as u64}
            >
                for (number, (content, _)) in (page.first..).zip(&page.items) {
                    <div
                        key={number}
                        id={id(number)}
                        role="option"
                        aria-posinset={(number + 1).to_string()}
                        aria-setsize={page.total.to_string()}
                        aria-selected={(Some(number) == chosen).to_string()}
                        onclick={choose.reform(move |_| Choice { number: Some(number), unsent: Some(History::Push) })}
                    >
                        { content.clone() }
                    </div>
                }
            </Scroller>
        </div>
    }
}
