//! The first pane: its tabs, and the view that is chosen.

use yew::prelude::*;

use crate::state::{OpenDocument, State, View, ViewAction};
use crate::views::{
    Files, Gallery, LimitNotes, PacketList, Results, Scripts, SizesView, Strings, Tree,
};
use crate::widgets::tabs;

pub fn view(state: &State, document: &OpenDocument, act: &Callback<ViewAction>) -> Html {
    let summary = &document.summary;
    let on_choose = act.reform(ViewAction::ShowView);
    let is_indexing =
        document.is_running && summary.progress.is_none() && summary.inventory.is_none();
    // The tree marks the fields that a limit touched. Other views would just seem to have less.
    let notes_limits = document.view != View::Fields && summary.findings > 0;
    html! {
        <>
            <div class="pane-bar">
                { tabs("tabs", "Which view to show", offered_views(document), &document.view, &on_choose) }
                if is_indexing {
                    <span class="coming">{ "Finding text and assets…" }</span>
                }
            </div>
            if notes_limits {
                <LimitNotes findings={summary.findings} />
            }
            { chosen_view(state, document) }
        </>
    }
}

/// The views that have something to show, with their titles.
fn offered_views(document: &OpenDocument) -> impl Iterator<Item = (View, &'static str)> {
    let summary = &document.summary;
    let has_packets = summary.stream.is_some();
    let field = document.selection.field.as_ref();
    let has_stream =
        document.stream().is_some() || field.is_some_and(|field| field.stream.is_some());
    let inventory = summary.inventory.clone().unwrap_or_default();
    [
        (View::Fields, "Fields", true),
        (View::Files, "Files", inventory.embedded > 0),
        (View::Packets, "Packets", has_stream),
        (
            View::Sizes,
            "Sizes",
            has_packets || summary.main_list.is_some(),
        ),
        (View::Strings, "Strings", inventory.strings > 0),
        (View::Scripts, "Scripts", inventory.scripts > 0),
        (View::Assets, "Assets", !inventory.assets.is_empty()),
        (View::Results, "Results", document.lists.query.is_some()),
    ]
    .into_iter()
    .filter_map(|(view, title, is_offered)| is_offered.then_some((view, title)))
}

fn chosen_view(state: &State, document: &OpenDocument) -> Html {
    let OpenDocument {
        summary,
        selection,
        lists,
        ..
    } = document;
    let path = selection
        .field
        .as_ref()
        .map(|field| field.node.path.clone());
    match (
        document.view,
        document.stream().cloned(),
        lists.query.clone(),
    ) {
        (View::Packets, Some(stream), _) => {
            let selected = selection
                .packet
                .as_ref()
                .map(|selected| selected.detail.packet.number);
            let key = stream.output.name.clone();
            html! { <>{ for [html! { <PacketList {key} {stream} {selected} /> }] }</> }
        }
        (View::Sizes, ..) => match summary.analyzing {
            Some(done) => {
                html! {
                    <label class="waiting">
                        { "Adding up" }
                        <progress value={done.to_string()} />
                    </label>
                }
            }
            None => {
                html! {
                    <SizesView
                        noun={summary.main_list.as_ref().map(|list| list.noun.clone()).unwrap_or_default()}
                        selected={path}
                    />
                }
            }
        },
        (View::Files, ..) => html! { <Files /> },
        (View::Strings, ..) => html! { <Strings filter={lists.filter.clone()} /> },
        (View::Scripts, ..) => {
            html! { <Scripts shown={lists.script.as_ref().map(|script| script.number)} /> }
        }
        (View::Assets, ..) => html! {
            <Gallery
                {summary}
                kind={lists.asset_kind}
                selected={path}
                is_saving={state.is_saving_all(document.id)}
            />
        },
        (View::Results, _, Some(query)) => {
            // The worker starts a search again when the encoding changes.
            let key = format!("{query} {:?}", state.encoding);
            html! { <Results {key} {query} is_ready={summary.inventory.is_some()} /> }
        }
        _ => html! {
            <Tree
                {summary}
                folds={document.folds}
                selection={selection.clone()}
                encoding={state.encoding.clone()}
                hovered_path={document.hovered.as_ref().map(|field| AttrValue::from(field.node.path.clone()))}
            />
        },
    }
}
