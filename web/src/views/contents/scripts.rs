//! The tree of packages, timelines, scripts and functions. That of the listed script is its outline.

use packlens_protocol::scripts::{RowKey, ScriptRow, ScriptTreeSettings};
use packlens_protocol::{Target, request};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::remote::{use_progress, use_remote, use_reply};
use crate::state::{History, ViewAction};
use crate::widgets::{List, RowHeight, filter_map_event, use_viewport};

#[derive(PartialEq, Properties)]
pub struct ScriptsProps {
    pub shown: Option<u64>,
    pub filter: String,
    /// The path of the selection, and its offset.
    pub selected: Option<String>,
    pub offset: Option<u64>,
}

#[component]
pub fn Scripts(
    ScriptsProps {
        shown,
        filter,
        selected,
        offset,
    }: &ScriptsProps,
) -> Html {
    let remote = use_remote();
    let act = &remote.act;
    use_script_of_selection(*shown, selected.clone());
    let version = use_code_version();
    let viewport = use_viewport(RowHeight::LINE);
    // They belong to one filter, since another shows other rows.
    let folds = use_state(|| (String::new(), Vec::<(RowKey, bool)>::new()));
    let current_folds = if folds.0 == *filter {
        folds.1.clone()
    } else {
        Vec::new()
    };
    let settings = ScriptTreeSettings {
        filter: filter.clone(),
        folds: current_folds.clone(),
        script: *shown,
        offset: *offset,
    };
    let reply = use_reply(
        request::ScriptRows {
            settings,
            numbers: viewport.wanted(),
        },
        version,
    );
    let has_no_match = !filter.is_empty() && reply.as_ref().is_some_and(|reply| reply.0.total == 0);
    let reply = reply.unwrap_or_default();
    let (page, current) = &*reply;

    let on_fold = Callback::from({
        let (filter, setter) = (filter.clone(), folds.setter());
        move |(key, is_expanded)| {
            let others = current_folds
                .iter()
                .copied()
                .filter(|(other, _)| *other != key);
            setter.set((filter.clone(), others.chain([(key, is_expanded)]).collect()));
        }
    });
    let rows = page.map(|row| (row_view(row, &on_fold), on_choose(row, act, &on_fold)));
    let first_match = page
        .items
        .iter()
        .find_map(|row| row.offset.filter(|_| row.is_expanded != Some(true)));
    let onkeydown = filter_map_event(act, move |event: KeyboardEvent| {
        let offset = first_match.filter(|_| event.key() == "Enter")?;
        Some(ViewAction::ShowLine(Target::Item(offset), History::Push))
    });
    let typed = |event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value();
    html! {
        <>
            <div class="list-tools">
                <input
                    type="search"
                    aria-label="Filter the scripts"
                    placeholder="Class, method or frame"
                    spellcheck="false"
                    value={filter.clone()}
                    {onkeydown}
                    oninput={act.reform(move |event| ViewAction::FilterScripts(typed(event)))}
                />
            </div>
            if has_no_match {
                <p class="waiting">{ "No script or function has such a name." }</p>
            }
            <List label="Scripts" {viewport} page={rows} current={*current} filter={filter.clone()} />
        </>
    }
}

/// A number that changes when names may lead elsewhere. It also has all code read for that.
#[hook]
pub fn use_code_version() -> u32 {
    let externals = use_progress(Some(request::IndexCode), Option::is_none);
    let remote = use_remote();
    2 * remote.revision + u32::from(externals.is_some_and(|externals| externals.is_some()))
}

/// Lists the script of the selection, or at first any.
#[hook]
fn use_script_of_selection(shown: Option<u64>, selected: Option<String>) {
    let act = use_remote().act;
    let related = use_reply(
        request::Related {
            path: selected.unwrap_or_default(),
        },
        0,
    );
    let first = use_reply(request::FirstScript, 0).and_then(|first| (*first).clone());
    let of_selection = related.as_ref().and_then(|related| related.script.clone());
    use_effect_with(
        of_selection.or(first.filter(|_| shown.is_none() && related.is_some())),
        move |script| {
            if let Some(script) = script {
                act.emit(ViewAction::ShowScript(script.clone()));
            }
        },
    );
}

fn row_view(row: &ScriptRow, on_fold: &Callback<(RowKey, bool)>) -> Html {
    let &ScriptRow {
        key,
        ref title,
        is_expanded,
        ..
    } = row;
    let onclick = on_fold.reform(move |event: MouseEvent| {
        event.stop_propagation();
        (key, is_expanded != Some(true))
    });
    html! {
        <span class={classes!("script-row", row.offset.is_none().then_some("group"))} style={format!("--depth: {}", key.0)}>
            if let Some(is_expanded) = is_expanded {
                <span class={classes!("twisty", is_expanded.then_some("unfolded"))} {onclick} />
            } else {
                <span class="marker" />
            }
            <span class="text" title={title.clone()}>{ title }</span>
        </span>
    }
}

/// A click or Enter on a group folds it. The arrow keys pass over it.
fn on_choose(
    row: &ScriptRow,
    act: &Callback<ViewAction>,
    on_fold: &Callback<(RowKey, bool)>,
) -> Callback<History> {
    let &ScriptRow {
        key,
        offset,
        is_expanded,
        ..
    } = row;
    let (act, on_fold) = (act.clone(), on_fold.clone());
    Callback::from(move |history| match offset {
        Some(offset) => act.emit(ViewAction::ShowLine(Target::Item(offset), history)),
        None if history == History::Push => on_fold.emit((key, is_expanded != Some(true))),
        None => {}
    })
}
