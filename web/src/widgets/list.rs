//! A list of any length to choose from, of which only the rows in view exist.

use packlens_protocol::contents::Page;
use yew::prelude::*;

use super::{Scroller, Viewport};
use crate::workspace::History;

#[derive(PartialEq, Properties)]
pub struct ListProps {
    /// Also its class.
    pub label: &'static str,
    pub viewport: Viewport,
    /// What each row shows, and what choosing it does.
    pub page: Page<(Html, Callback<History>)>,
    /// A row that has been chosen from elsewhere.
    #[prop_or_default]
    pub current: Option<u64>,
}

#[component]
pub fn List(ListProps { label, viewport, page, current }: &ListProps) -> Html {
    viewport.set_rows(page.total);
    // A key may choose a row that has yet to be fetched, so the choice waits with what it does to the history.
    let chosen = use_state(|| (None::<u64>, None::<History>));
    let choose = {
        let (chosen, viewport) = (chosen.setter(), viewport.clone());
        Callback::from(move |(number, history): (u64, Option<History>)| {
            viewport.reveal(number..number + 1);
            chosen.set((Some(number), history));
        })
    };
    use_effect_with((*current, viewport.page() > 0.0), {
        let choose = choose.clone();
        move |(current, _)| current.iter().for_each(|&number| choose.emit((number, None)))
    });
    let (number, history) = *chosen;
    let row = number.and_then(|number| page.items.get(number.checked_sub(page.first)? as usize));
    use_effect_with((number, history, row.is_some()), {
        let (due, chosen) = (row.map(|(_, on_choose)| on_choose.clone()).zip(history), chosen.setter());
        move |_| {
            if let Some((on_choose, history)) = due {
                chosen.set((number, None));
                on_choose.emit(history);
            }
        }
    });

    let (last, screen) = (page.total.checked_sub(1), viewport.page().max(2.0) as i64 - 1);
    let onkeydown = super::sometimes(&choose, move |event: KeyboardEvent| {
        let by = super::rows_moved(&event, screen).inspect(|_| event.prevent_default())?;
        let from = number.map_or(if by == i64::MAX { u64::MAX } else { 0 }, |number| number.saturating_add_signed(by));
        Some((from.min(last?), Some(History::Replace)))
    });
    let id = |number: u64| format!("{label}-{number}");
    html! {
        <div class={classes!("list", label.to_lowercase())} role="listbox" aria-label={*label} tabindex="0" aria-activedescendant={row.and(number).map(id)} {onkeydown}>
            <Scroller viewport={viewport.clone()} drawn={page.first..page.first + page.items.len() as u64}>
                for (own, (content, _)) in (page.first..).zip(&page.items) {
                    <div
                        key={own}
                        id={id(own)}
                        role="option"
                        aria-posinset={(own + 1).to_string()}
                        aria-setsize={page.total.to_string()}
                        aria-selected={(Some(own) == number).to_string()}
                        onclick={choose.reform(move |_| (own, Some(History::Push)))}
                    >
                        { content.clone() }
                    </div>
                }
            </Scroller>
        </div>
    }
}
