//! The list of scripts, and the disassembly of one.

use packlens_protocol::contents::{Export, InventoryItem, Line, Page};
use packlens_protocol::{Request, Target};
use yew::prelude::*;

use crate::views::button;
use crate::widgets::{List, use_answer, use_viewport};
use crate::workspace::{Action, Copied, Remote};

const SCRIPT_HEIGHT: f64 = 26.0;
const LINE_HEIGHT: f64 = 20.0;

#[derive(PartialEq, Properties)]
pub struct ScriptsProps {
    pub remote: Remote,
    pub shown: Option<u64>,
}

#[component]
pub fn Scripts(ScriptsProps { remote, shown }: &ScriptsProps) -> Html {
    let viewport = use_viewport(SCRIPT_HEIGHT);
    let request = Request::Scripts(viewport.wanted());
    let page =
        use_answer::<Page<InventoryItem>>(&remote.worker, "scripts", request, remote.revision).unwrap_or_default();
    use_effect_with(page.items.first().cloned().filter(|_| shown.is_none()), {
        let act = remote.act.clone();
        move |first| first.iter().for_each(|first| act.emit(Action::ShowScript(first.clone())))
    });
    let page = page.map(|script| {
        let (row, script) = (html! { <span class="text">{ &script.title }</span> }, script.clone());
        (row, remote.act.reform(move |_| Action::ShowScript(script.clone())))
    });
    html! { <List label="Scripts" {viewport} {page} current={*shown} /> }
}

#[derive(PartialEq, Properties)]
pub struct ListingProps {
    pub remote: Remote,
    pub script: InventoryItem,
    /// That of the selection, whose line is shown if it has one.
    pub offset: Option<u64>,
}

#[component]
pub fn Listing(props: &ListingProps) -> Html {
    let (ListingProps { remote, script, offset }, number) = (props, props.script.number);
    html! {
        <>
            <div class="pane-bar">
                <h2 class="text" title={script.title.clone()}>{ &script.title }</h2>
                { button(&remote.act, "quiet tools", "Copy listing".into(), Action::Copy(Copied::Listing(number))) }
                { button(&remote.act, "quiet", "Save listing".into(), Action::Save(Export::Listing(number))) }
            </div>
            <>{ for [html! { <Lines key={number} remote={remote.clone()} script={script.clone()} offset={*offset} /> }] }</>
        </>
    }
}

#[component]
fn Lines(ListingProps { remote, script, offset }: &ListingProps) -> Html {
    let viewport = use_viewport(LINE_HEIGHT);
    let request = Request::Listing(script.number, viewport.wanted());
    let page = use_answer::<Page<Line>>(&remote.worker, "listing", request, remote.revision).unwrap_or_default();
    let request = Request::LineAt(script.number, offset.unwrap_or(0));
    let current = use_answer::<Option<u64>>(&remote.worker, "line", request, 0).and_then(|line| *line);
    let page = page.map(|&Line { offset, depth, ref name, ref label }| {
        let row = html! {
            <span class="text" title={label.clone()}>
                <span class="aside">{ format!("{offset:08X}  {:1$}", "", 2 * depth as usize) }</span><b>{ &**name }</b>{ " " }{ label }
            </span>
        };
        (row, remote.act.reform(move |_| Action::Inspect(Target::Item(offset))))
    });
    html! { <List label="Disassembly" {viewport} {page} {current} /> }
}
