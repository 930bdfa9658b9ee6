//! The screen for an open document: where each view goes, and what it is given.

mod chosen_view;
mod panes;
mod view_bar;

use packlens_base::printable;
use packlens_protocol::SpaceSummary;
use yew::prelude::*;

use self::panes::Panes;
pub use self::panes::focus_panel;
pub use self::view_bar::offered_views;
use crate::remote::Remote;
use crate::state::{Action, OpenDocument, Panel, State, View};
use crate::views::{
    Converter, Findings, Health, HexView, Inspector, Listing, Overview, PacketInspector, StatusBar,
    Toolbar,
};
use crate::{banners, commands};

/// Draws `document`, and provides `remote` to its views.
pub fn view(
    state: &State,
    document: &OpenDocument,
    remote: Remote,
    dispatch: &Callback<Action>,
) -> Html {
    let OpenDocument {
        summary,
        selection,
        hovered,
        ..
    } = document;
    let act = remote.act.clone();
    let spaces = spaces(document);
    let shown = spaces
        .iter()
        .find(|space| Some(&space.name) == document.shown_space.as_ref());
    let decompressed = summary.spaces.get(1).filter(|space| space.size > 0);
    let space = shown.or(decompressed).or(spaces.first()).cloned();
    let health = Health::of(document);
    let title =
        offered_views(document).find(|&(view, ..)| view == document.view && view != View::Overview);
    let script = document
        .lists
        .script
        .clone()
        .filter(|_| document.view == View::Scripts);
    let stream = document.stream().cloned();
    let inspector = match selection.packet.clone().zip(stream.clone()) {
        Some((selected, stream)) => html! { <PacketInspector {selected} {stream} act={&act} /> },
        None => {
            html! { <Inspector {summary} selection={selection.clone()} stream={stream.clone()} /> }
        }
    };
    html! {
        <ContextProvider<Remote> key={document.id.0} context={remote}>
            <div class="workspace">
                <Toolbar
                    name={printable(document.file.name())}
                    {summary}
                    space={space.clone()}
                    {health}
                    on_findings={let act = act.clone(); move |()| focus_panel(&act, Panel::Findings)}
                    {dispatch}
                    back={back_link(state, dispatch)}
                    copy={commands::copy_link(state, &act)}
                    other_copies={commands::other_copies(state, document, &act)}
                    download={commands::download(summary, &act)}
                    other_downloads={commands::other_downloads(summary, &act)}
                />
                { view_bar::view(document, &act) }
                <div class="banners">{ banners::view(state, dispatch) }</div>
                <Panes
                    view={document.view}
                    title={title.map_or("Fields", |(_, title, _)| title)}
                    panel={document.panel}
                    count={summary.findings}
                    serial={selection.serial}
                    act={&act}
                    chosen={chosen_view::view(state, document)}
                    overview={(document.view == View::Overview).then(|| html! { <Overview {summary} {health} /> })}
                    bytes={html! {
                        if let Some(script) = script {
                            <Listing {script} offset={selection.field.as_ref().map(|field| field.bytes.start)} has_details={document.lists.has_details} />
                        } else if let Some(space) = space {
                            <HexView {summary} {stream} {spaces} {space} selection={selection.clone()} hovered={hovered.clone()} coloring={document.coloring} wants_both={document.shows_both_sides} />
                        }
                    }}
                    {inspector}
                    findings={html! { <Findings {summary} {health} /> }}
                />
                <StatusBar
                    selection={selection.clone()}
                    hovered={hovered.clone()}
                    is_waiting={document.is_waiting()}
                />
                <>{ converter(document) }</>
                <div class="toasts" role="status">
                    if let Some((_, text)) = &state.toast {
                        <p class="toast">{ text }</p>
                    }
                </div>
            </div>
        </ContextProvider<Remote>>
    }
}

/// The hex view's tabs. A space that a field opens has one for as long as the selection is in it.
fn spaces(document: &OpenDocument) -> Vec<SpaceSummary> {
    let mut spaces = document.summary.spaces.clone();
    let of_field = document.selection.field.iter().map(|field| &field.space);
    for opened in of_field.chain(document.field_stream.iter().map(|stream| &stream.output)) {
        if spaces.iter().all(|space| space.name != opened.name) {
            spaces.push(opened.clone());
        }
    }
    spaces
}

/// The title and the action of the link to what lies behind the document on screen.
fn back_link(state: &State, dispatch: &Callback<Action>) -> Option<(String, Callback<()>)> {
    let (_, outer) = state.documents.split_last()?;
    if outer.is_empty() {
        return state.table.map(|_| {
            (
                "All files".to_owned(),
                dispatch.reform(|()| Action::GoToTable),
            )
        });
    }
    let names: Vec<_> = outer
        .iter()
        .map(|document| printable(document.file.name()))
        .collect();
    Some((
        names.join(" › "),
        dispatch.reform(|()| Action::LeaveEmbedded),
    ))
}

fn converter(document: &OpenDocument) -> Html {
    let Some(target) = document.converter.clone() else {
        return Html::default();
    };
    // A file that is packed as it is keeps its whole name. On the Amiga, the kind comes first.
    let stem = if target.keeps_name {
        document.file.name()
    } else {
        document.file.stem()
    };
    html! { <Converter {target} stem={stem.to_owned()} size={document.file.size} /> }
}
