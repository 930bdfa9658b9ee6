//! The results of a search, for each way to read its query.

use packlens_base::{Count, printable};
use packlens_protocol::contents::{Page, Searching};
use packlens_protocol::query::Query;
use packlens_protocol::request;
use yew::prelude::*;

use super::hits::{ROW_HEIGHT, row};
use crate::browser::focus;
use crate::remote::{use_remote, use_reply};
use crate::state::{SearchSettings, ViewAction};
use crate::views::link;
use crate::views::searches::use_searches;
use crate::widgets::{List, use_viewport};

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub search: SearchSettings,
    /// Whether the file has been read. Until then the search waits.
    pub is_ready: bool,
}

#[component]
pub fn Results(ResultsProps { search, is_ready }: &ResultsProps) -> Html {
    let remote = use_remote();
    let viewport = use_viewport(ROW_HEIGHT);
    let is_stopped = use_state_eq(|| false);
    let mut queries = search.readings.clone();
    queries.sort_by_key(|query| Some(query) != search.chosen.as_ref());
    let running = if *is_ready && !*is_stopped {
        queries.clone()
    } else {
        Vec::new()
    };
    let searches = use_searches(running, 0);
    use_effect_with((), |()| focus::on(".list"));

    let promising = queries.iter().find(|query| !searches.is_fruitless(query));
    let query = search.chosen.as_ref().or(promising).unwrap_or(&queries[0]);
    let not_started = Searching {
        is_busy: true,
        ..Searching::default()
    };
    let Searching {
        hits,
        is_busy,
        warnings,
    } = searches.of(query).unwrap_or(&not_started).clone();
    let wanted = viewport.wanted();
    let request = request::Hits {
        query: query.clone(),
        numbers: wanted.start..wanted.end.min(hits),
    };
    let page = use_reply(request, 0).unwrap_or_default();
    let rows = (page.first..).zip(&page.items).map(|(number, hit)| {
        let location = hit.location.clone();
        let show = move |history| ViewAction::ShowResult(number, location.clone(), history);
        (row(hit), remote.act.reform(show))
    });
    let page = Page {
        total: hits,
        first: page.first,
        items: rows.collect(),
    };

    let other_reading = |other: &Query| {
        let hits = searches
            .of(other)
            .filter(|progress| progress.hits > 0 && other != query)?
            .hits;
        let chosen = SearchSettings {
            readings: search.readings.clone(),
            chosen: Some(other.clone()),
            result: None,
        };
        Some(link(
            &remote.act,
            format!("{} for {other}", Count(hits, "")),
            ViewAction::Search(chosen),
        ))
    };
    let others: Vec<_> = search.readings.iter().filter_map(other_reading).collect();
    let ending = match (is_busy, *is_stopped) {
        (false, _) => ".",
        (true, false) => " so far…",
        (true, true) => ", in the part that was searched.",
    };
    let toggle = {
        let is_stopped = is_stopped.clone();
        move |_| is_stopped.set(!*is_stopped)
    };
    html! {
        <>
            <div class="list-tools">
                <p aria-live="polite">{ format!("{} for {query}{ending}", Count(hits, "result")) }</p>
                if is_busy {
                    <button onclick={toggle}>{ if *is_stopped { "Search on" } else { "Stop searching" } }</button>
                }
            </div>
            for warning in warnings {
                <p class="list-tools caveat" role="note">{ printable(&warning) }</p>
            }
            if !others.is_empty() {
                <p class="list-tools other-readings">{ "Also found:" }{ others }</p>
            }
            <List label="Results" {viewport} {page} current={search.result} filter={query.to_string()} />
        </>
    }
}
