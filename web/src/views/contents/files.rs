//! The list of the files inside a file.

use packlens_base::Count;
use packlens_protocol::{Target, request};
use yew::prelude::*;

use crate::remote::{use_remote, use_reply};
use crate::state::{History, ViewAction};
use crate::views::button;
use crate::widgets::{List, filter_map_event, use_viewport};

const ROW_HEIGHT: f64 = 26.0;

#[component]
pub fn Files() -> Html {
    let remote = use_remote();
    let viewport = use_viewport(ROW_HEIGHT);
    let request = request::Files {
        numbers: viewport.wanted(),
    };
    let page = use_reply(request, remote.revision).unwrap_or_default();
    let page = page.map(|file| {
        let row = html! {
            <>
                <span class="text" title={file.title.clone()}>{ &file.title }</span>
                <span class="aside">{ &file.about }</span>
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
            <div class="pane-bar">
                <span>{ Count(page.total, "file").to_string() }</span>
                { button(&remote.act, "tools", "Show as a table, or unpack all".into(), ViewAction::ShowAsTable) }
            </div>
            <List label="Members" {viewport} {page} />
        </>
    }
}
