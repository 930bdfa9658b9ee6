//! Lists of text, each piece with its field: all strings, or the results of a search. An address is never a live link.

use std::ops::Range;

use packlens_base::Count;
use packlens_protocol::Request;
use packlens_protocol::contents::{Hit, Page, Searching, StringFilter};
use packlens_protocol::query::{Query, readings};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::views::{focus, link};
use crate::widgets::{List, Viewport, tabs, use_answer, use_viewport};
use crate::workspace::{Action, Remote};

const ROW_HEIGHT: f64 = 42.0;
/// So many letters before a mark leave it in view in a narrow pane.
const LEAD: usize = 20;

#[derive(PartialEq, Properties)]
pub struct StringsProps {
    pub remote: Remote,
    pub filter: StringFilter,
}

#[component]
pub fn Strings(StringsProps { remote, filter }: &StringsProps) -> Html {
    let viewport = use_viewport(ROW_HEIGHT);
    let request = Request::Strings(filter.clone(), viewport.wanted());
    let page = use_answer::<Page<Hit>>(&remote.worker, "strings", request, remote.revision).unwrap_or_default();
    let StringFilter { text, has_address } = filter.clone();
    let oninput = remote.act.reform(move |event: InputEvent| {
        Action::ShowStrings(StringFilter {
            text: event.target_unchecked_into::<HtmlInputElement>().value(),
            has_address,
        })
    });
    let on_choose =
        remote.act.reform(move |has_address| Action::ShowStrings(StringFilter { text: text.clone(), has_address }));
    html! {
        <>
            <div class="list-tools">
                <input type="search" aria-label="Filter the strings" placeholder="Filter" spellcheck="false" value={filter.text.clone()} {oninput} />
                { tabs("segments", "Which strings to show", [(false, "All"), (true, "Addresses")], &has_address, &on_choose) }
                <span class="aside">{ Count(page.total, "").to_string() }</span>
            </div>
            { list("Strings", viewport, &page, remote) }
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub remote: Remote,
    pub query: Query,
    /// Whether the file has been read. Until then the search waits.
    pub is_ready: bool,
}

#[component]
pub fn Results(ResultsProps { remote, query, is_ready }: &ResultsProps) -> Html {
    let (viewport, state) =
        (use_viewport(ROW_HEIGHT), use_state(|| (Searching { is_busy: true, ..Searching::default() }, 0)));
    let (Searching { hits, is_busy, warning }, round) = (*state).clone();
    // Each answer asks for the next step, so leaving the view cancels.
    use_effect_with((round, *is_ready), {
        let (worker, query, state) = (remote.worker.clone(), query.clone(), state.setter());
        move |&(_, is_ready)| {
            if is_busy && is_ready {
                worker.ask_latest("search", Request::Search(query), move |next| state.set((next, round + 1)));
            }
        }
    });
    use_effect_with((), |()| focus(".list"));
    let others = if let Query::Text(text) = query { readings(text) } else { Vec::new() };
    let others = others.into_iter().filter(|other| matches!(other, Query::Hex(_) | Query::Field(Some(_), _)));
    let others: Vec<_> = others
        .map(|other| html! { <>{ link(&remote.act, other.to_string(), Action::Search(other)) }{ " " }</> })
        .collect();
    let wanted = viewport.wanted();
    let request = Request::Hits(wanted.start..wanted.end.min(hits));
    let page = use_answer::<Page<Hit>>(&remote.worker, "hits", request, 0).unwrap_or_default();
    html! {
        <>
            <p class="list-tools" aria-live="polite">
                { format!("{} for {query}{} {}", Count(hits, "result"), if is_busy { " so far…" } else { "." }, warning.unwrap_or_default()) }
            </p>
            if !others.is_empty() && !is_busy {
                <p class="list-tools"><span>{ "Or look for " }{ others }</span></p>
            }
            { list("Results", viewport, &Page { total: hits, ..(*page).clone() }, remote) }
        </>
    }
}

fn list(label: &'static str, viewport: Viewport, page: &Page<Hit>, remote: &Remote) -> Html {
    let page = page.map(|Hit { location, text, marks }| {
        let row = html! { <><span class="text">{ marked(text, marks) }</span><span class="place"><bdi>{ &location.path }</bdi></span></> };
        let location = location.clone();
        (row, remote.act.reform(move |history| Action::ShowSpot(location.clone(), history)))
    });
    html! { <List {label} {viewport} {page} /> }
}

fn marked(text: &str, marks: &[Range<usize>]) -> Html {
    let lead = text[..marks.first().map_or(0, |first| first.start)].char_indices().rev().nth(LEAD);
    let mut done = lead.map_or(0, |(offset, _)| offset);
    let mut parts = vec![html! { if done > 0 { { "…" } } }];
    for mark in marks {
        parts.push(html! { <>{ &text[done..mark.start] }<mark>{ &text[mark.clone()] }</mark></> });
        done = mark.end;
    }
    html! { <>{ parts }{ &text[done..] }</> }
}
