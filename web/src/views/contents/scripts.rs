//! The list of scripts, and the disassembly of one.

use packlens_protocol::contents::{Export, InventoryItem, ListingLine};
use packlens_protocol::{Target, request};
use yew::prelude::*;

use crate::remote::{use_remote, use_reply};
use crate::state::{Copied, ViewAction};
use crate::views::button;
use crate::widgets::{List, RowHeight, use_viewport};

const LINE_HEIGHT: RowHeight = RowHeight {
    mouse: 20.0,
    finger: 32.0,
};

#[derive(PartialEq, Properties)]
pub struct ScriptsProps {
    pub shown: Option<u64>,
    /// The path of the selection.
    pub selected: Option<String>,
}

#[component]
pub fn Scripts(ScriptsProps { shown, selected }: &ScriptsProps) -> Html {
    let remote = use_remote();
    let viewport = use_viewport(RowHeight::LINE);
    let request = request::Scripts {
        numbers: viewport.wanted(),
    };
    let page = use_reply(request, remote.revision).unwrap_or_default();
    let request = request::Related {
        path: selected.clone().unwrap_or_default(),
    };
    let related = use_reply(request, 0);
    let of_selection = related.as_ref().and_then(|related| related.script.clone());
    let first = page
        .items
        .first()
        .filter(|_| shown.is_none() && related.is_some());
    use_effect_with(of_selection.or(first.cloned()), {
        let act = remote.act.clone();
        move |script| {
            if let Some(script) = script {
                act.emit(ViewAction::ShowScript(script.clone()));
            }
        }
    });
    let page = page.map(|script| {
        let row =
            html! { <span class="text" title={script.title.clone()}>{ &script.title }</span> };
        let script = script.clone();
        (
            row,
            remote
                .act
                .reform(move |_| ViewAction::ShowScript(script.clone())),
        )
    });
    html! { <List label="Scripts" {viewport} {page} current={*shown} /> }
}

#[derive(PartialEq, Properties)]
pub struct ListingProps {
    pub script: InventoryItem,
    /// The offset of the selection, whose line is shown if it has one.
    pub offset: Option<u64>,
}

#[component]
pub fn Listing(ListingProps { script, offset }: &ListingProps) -> Html {
    let remote = use_remote();
    let number = script.number;
    html! {
        <>
            <div class="pane-bar">
                <h2 class="text" title={script.title.clone()}>{ &script.title }</h2>
                { button(&remote.act, "quiet tools", "Copy listing".into(), ViewAction::Copy(Copied::Listing(number))) }
                { button(&remote.act, "quiet", "Save listing".into(), ViewAction::Save(Export::Listing(number))) }
            </div>
            <>{ for [html! { <Lines key={number} script={script.clone()} offset={*offset} /> }] }</>
        </>
    }
}

#[component]
fn Lines(ListingProps { script, offset }: &ListingProps) -> Html {
    let remote = use_remote();
    let viewport = use_viewport(LINE_HEIGHT);
    let request = request::Listing {
        script: script.number,
        numbers: viewport.wanted(),
    };
    let page = use_reply(request, remote.revision).unwrap_or_default();
    let request = request::LineAt {
        script: script.number,
        offset: offset.unwrap_or(0),
    };
    let current = use_reply(request, 0).and_then(|line| *line);
    let page = page.map(
        |&ListingLine {
             offset,
             depth,
             ref name,
             ref label,
         }| {
            let row = html! {
                <span class="text" title={label.clone()}>
                    <span class="aside">
                        { format!("{offset:08X}  {:1$}", "", 2 * depth as usize) }
                    </span>
                    <b>{ &**name }</b>
                    { " " }
                    { label }
                </span>
            };
            (
                row,
                remote
                    .act
                    .reform(move |_| ViewAction::Inspect(Target::Item(offset))),
            )
        },
    );
    html! { <List label="Disassembly" {viewport} {page} {current} /> }
}
