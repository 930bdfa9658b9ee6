//! The list of the files inside a file.

use packlens_base::Count;
use packlens_protocol::contents::ListName;
use packlens_protocol::{Target, request};
use yew::prelude::*;

use super::position::use_position;
use crate::remote::{use_remote, use_reply};
use crate::state::{History, Selection, ViewAction};
use crate::views::button;
use crate::widgets::{List, RowHeight, filter_map_event, use_viewport};

#[derive(PartialEq, Properties)]
pub struct FilesProps {
    pub selection: Selection,
}

#[component]
pub fn Files(FilesProps { selection }: &FilesProps) -> Html {
    let remote = use_remote();
    let viewport = use_viewport(RowHeight::LINE);
    let current = use_position(ListName::Files, selection);
    let request = request::Files {
        numbers: viewport.wanted(),
    };
    let page = use_reply(request, remote.revision).unwrap_or_default();
    let page = page.map(|file| {
        let row = html! {
            <>
                <span class="text" title={file.title.clone()}>{ &file.title }</span>
                <span class="aside" title={file.about.clone()}>{ &file.about }</span>
            </>
        };
        let open = ViewAction::Inspect(Target::File(file.path.clone()));
        // The arrow keys only move. A click or Enter opens the file.
        (
            row,
            filter_map_event(&remote.act, move |history| {
                (history == History::Push).then(|| open.clone())
            }),
        )
    });
    html! {
        <>
            <div class="list-tools">
                <p>{ Count(page.total, "file").to_string() }</p>
                { button(&remote.act, "", "Show as a table, or unpack all".into(), ViewAction::ShowAsTable) }
            </div>
            <List label="Members" {viewport} {page} {current} />
        </>
    }
}
