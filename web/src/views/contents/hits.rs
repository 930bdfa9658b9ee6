//! Lists of text, each piece with its field: all strings, or the results of a search. A URL is
//! never a live link.

use std::ops::Range;

use packlens_base::{Count, printable};
use packlens_protocol::contents::{Hit, Page, Searching, StringFilter};
use packlens_protocol::query::{Query, readings};
use packlens_protocol::request;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::remote::{use_progress, use_remote, use_reply};
use crate::state::{History, ViewAction};
use crate::views::{focus, link};
use crate::widgets::{List, tabs, use_viewport};

const ROW_HEIGHT: f64 = 42.0;
/// The number of letters shown before a mark. With more, it would be out of view in a narrow pane.
const LEAD: usize = 20;

#[derive(PartialEq, Properties)]
pub struct StringsProps {
    pub filter: StringFilter,
}

#[component]
pub fn Strings(StringsProps { filter }: &StringsProps) -> Html {
    let remote = use_remote();
    let viewport = use_viewport(ROW_HEIGHT);
    let request = request::Strings {
        filter: filter.clone(),
        numbers: viewport.wanted(),
    };
    let page = use_reply(request, remote.revision).unwrap_or_default();
    let StringFilter { text, has_url } = filter.clone();
    let oninput = remote.act.reform(move |event: InputEvent| {
        ViewAction::ShowStrings(StringFilter {
            text: event.target_unchecked_into::<HtmlInputElement>().value(),
            has_url,
        })
    });
    let on_choose = remote.act.reform(move |has_url| {
        ViewAction::ShowStrings(StringFilter {
            text: text.clone(),
            has_url,
        })
    });
    html! {
        <>
            <div class="list-tools">
                <input
                    type="search"
                    aria-label="Filter the strings"
                    placeholder="Filter"
                    spellcheck="false"
                    value={filter.text.clone()}
                    {oninput}
                />
                { tabs("segments", "Which strings to show", [(false, "All"), (true, "URLs")], &has_url, &on_choose) }
                <span class="aside">{ Count(page.total, "").to_string() }</span>
            </div>
            <List
                label="Strings"
                {viewport}
                page={rows(&page, &remote.act)}
                filter={format!("{filter:?}")}
            />
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub query: Query,
    /// Whether the file has been read. Until then the search waits.
    pub is_ready: bool,
}

#[component]
pub fn Results(ResultsProps { query, is_ready }: &ResultsProps) -> Html {
    let remote = use_remote();
    let viewport = use_viewport(ROW_HEIGHT);
    let search = is_ready.then(|| request::Search {
        query: query.clone(),
    });
    let progress = use_progress(search, |progress| progress.is_busy);
    let not_started = Searching {
        is_busy: true,
        ..Searching::default()
    };
    let Searching {
        hits,
        is_busy,
        warnings,
    } = progress.as_deref().cloned().unwrap_or(not_started);
    use_effect_with((), |()| focus(".list"));
    let others = if let Query::Text(text) = query {
        readings(text, &[])
    } else {
        Vec::new()
    };
    let others = others
        .into_iter()
        .filter(|other| matches!(other, Query::Hex(_) | Query::Field(Some(_), _)));
    let others: Vec<_> = others
        .map(|other| {
            html! {
                <>{ link(&remote.act, other.to_string(), ViewAction::Search(other)) }{ " " }</>
            }
        })
        .collect();
    let wanted = viewport.wanted();
    let request = request::Hits {
        numbers: wanted.start..wanted.end.min(hits),
    };
    let page = use_reply(request, 0).unwrap_or_default();
    html! {
        <>
            <p class="list-tools" aria-live="polite">
                { format!("{} for {query}{}", Count(hits, "result"), if is_busy { " so far…" } else { "." }) }
            </p>
            for warning in warnings {
                <p class="list-tools caveat" role="note">{ printable(&warning) }</p>
            }
            if !others.is_empty() && !is_busy {
                <p class="list-tools">
                    <span>{ "Or look for " }{ others }</span>
                </p>
            }
            <List
                label="Results"
                {viewport}
                page={Page { total: hits, ..rows(&page, &remote.act) }}
            />
        </>
    }
}

fn rows(page: &Page<Hit>, act: &Callback<ViewAction>) -> Page<(Html, Callback<History>)> {
    page.map(
        |Hit {
             location,
             text,
             marks,
         }| {
            let row = html! {
                <>
                    <span class="text">{ marked(text, marks) }</span>
                    <span class="place">
                        <bdi>{ &location.path }</bdi>
                    </span>
                </>
            };
            let location = location.clone();
            (
                row,
                act.reform(move |history| ViewAction::ShowLocation(location.clone(), history)),
            )
        },
    )
}

fn marked(text: &str, marks: &[Range<usize>]) -> Html {
    let lead = text[..marks.first().map_or(0, |first| first.start)]
        .char_indices()
        .rev()
        .nth(LEAD);
    let mut done = lead.map_or(0, |(offset, _)| offset);
    let mut parts = vec![html! { if done > 0 { { "…" } } }];
    for mark in marks {
        parts.push(html! {
            <>
                { &text[done..mark.start] }
                <mark>{ &text[mark.clone()] }</mark>
            </>
        });
        done = mark.end;
    }
    html! { <>{ parts }{ &text[done..] }</> }
}
