//! The list of strings, each with its field. A URL is never a live link.

use std::ops::Range;

use packlens_base::Count;
use packlens_protocol::contents::{Hit, ListName, StringFilter};
use packlens_protocol::request;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::position::use_position;
use crate::remote::{use_remote, use_reply};
use crate::state::{Selection, ViewAction};
use crate::widgets::{List, RowHeight, tabs, use_viewport};

pub(super) const ROW_HEIGHT: RowHeight = RowHeight {
    mouse: 42.0,
    finger: 48.0,
};
/// The number of letters shown before a mark. With more, it would be out of view in a narrow pane.
const LEAD: usize = 20;

#[derive(PartialEq, Properties)]
pub struct StringsProps {
    pub filter: StringFilter,
    pub selection: Selection,
}

#[component]
pub fn Strings(StringsProps { filter, selection }: &StringsProps) -> Html {
    let remote = use_remote();
    let viewport = use_viewport(ROW_HEIGHT);
    let request = request::Strings {
        filter: filter.clone(),
        numbers: viewport.wanted(),
    };
    let page = use_reply(request, remote.revision).unwrap_or_default();
    let current = use_position(ListName::Strings(filter.clone()), selection);
    let rows = page.map(|hit| {
        let location = hit.location.clone();
        let show = move |history| ViewAction::ShowLocation(location.clone(), history);
        (row(hit), remote.act.reform(show))
    });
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
                page={rows}
                {current}
                filter={format!("{filter:?}")}
            />
        </>
    }
}

/// Two lines: a piece of text, and its field.
pub fn row(
    Hit {
        location,
        text,
        marks,
    }: &Hit,
) -> Html {
    html! {
        <>
            <span class="text" title={text.clone()}>{ marked(text, marks) }</span>
            <span class="place" title={location.path.clone()}><bdi>{ &location.path }</bdi></span>
        </>
    }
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
