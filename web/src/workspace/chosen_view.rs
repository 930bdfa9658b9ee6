//! The view that the user has chosen.

use yew::prelude::*;

use crate::picture::PictureView;
use crate::stage::Stage;
use crate::state::{OpenDocument, State, View};
use crate::views::{
    Code, Files, Gallery, LimitNotes, PacketList, Results, Scripts, SizesView, Strings, Tree,
};

const STOPPED: &str = "Reading was cancelled. This view needs it to be resumed.";

pub fn view(state: &State, document: &OpenDocument) -> Html {
    let findings = document.summary.findings;
    // The tree marks the fields that a limit touched. Other views would just seem to have less.
    let notes_limits = !matches!(document.view, View::Overview | View::Fields) && findings > 0;
    html! {
        <>
            if notes_limits {
                <LimitNotes {findings} />
            }
            { chosen_view(state, document) }
        </>
    }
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
        lists.search.clone(),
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
            Some(_) if document.is_stopped() => html! { <p class="waiting">{ STOPPED }</p> },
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
        (View::Picture, ..) if summary.progress.is_some() => {
            html! { <p class="waiting">{ if document.is_running { "The picture comes when all has been read." } else { STOPPED } }</p> }
        }
        (View::Picture, ..) => html! {
            <PictureView
                settings={document.picture.clone()}
                zoom={document.zoom}
                pixel={document.pixel}
                path={document.file.path.clone()}
                others={state.current_table().map(|table| table.files.clone()).unwrap_or_default()}
            />
        },
        (View::Stage, ..) if !summary.has_stage => {
            let text = match summary.inventory {
                Some(_) => "This file has no frames.",
                None if document.is_running => "The stage comes when all has been read.",
                None => STOPPED,
            };
            html! { <p class="waiting">{ text }</p> }
        }
        (View::Stage, ..) => html! {
            <Stage
                frame={document.frame.map(|(frame, _)| frame)}
                selected={document.selected_offset()}
                is_selection_new={document.frame.is_none_or(|(_, serial)| serial != selection.serial)}
                zoom={document.zoom}
            />
        },
        (View::Code, ..) if let Some(section) = document.code_section() => {
            html! { <Code section={section.clone()} sections={summary.code.clone()} caret={selection.caret.clone()} /> }
        }
        (View::Files, ..) => html! { <Files selection={selection.clone()} /> },
        (View::Strings, ..) => {
            html! { <Strings filter={lists.filter.clone()} selection={selection.clone()} /> }
        }
        (View::Scripts, ..) => {
            html! { <Scripts shown={lists.script.as_ref().map(|script| script.number)} filter={lists.script_filter.clone()} selected={path} offset={document.selected_offset()} /> }
        }
        (View::Assets, ..) => html! {
            <Gallery
                {summary}
                kind={lists.asset_kind}
                selection={selection.clone()}
                is_saving={state.is_saving_all(document.id)}
            />
        },
        (View::Results, _, Some(_)) if document.is_stopped() && summary.inventory.is_none() => {
            html! { <p class="waiting">{ STOPPED }</p> }
        }
        (View::Results, _, Some(search)) => {
            // The worker starts a search again when the encoding changes.
            let key = format!("{:?} {:?}", search.readings, state.encoding);
            html! { <Results {key} {search} is_ready={summary.inventory.is_some()} /> }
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
