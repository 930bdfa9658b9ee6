//! The tabs of the views, and the progress of the work that they wait for.

use yew::prelude::*;

use crate::browser::focus;
use crate::state::{OpenDocument, View, ViewAction};
use crate::widgets::tabs;

/// The views that have something to show, each with its title and its key.
pub fn offered_views(
    document: &OpenDocument,
) -> impl Iterator<Item = (View, &'static str, &'static str)> + use<> {
    let summary = &document.summary;
    let field = document.selection.field.as_ref();
    let has_stream =
        document.stream().is_some() || field.is_some_and(|field| field.stream.is_some());
    let has_sizes = summary.stream.is_some() || summary.main_list.is_some();
    let has_picture = summary.may_be_picture
        || document.view == View::Picture
        || document.picture.source.is_some();
    let inventory = summary.inventory.clone().unwrap_or_default();
    [
        (View::Overview, "Overview", "1", true),
        (View::Fields, "Fields", "2", true),
        (View::Stage, "Stage", "S", summary.has_stage),
        (View::Packets, "Packets", "3", has_stream),
        (View::Sizes, "Sizes", "4", has_sizes),
        (View::Strings, "Strings", "5", inventory.strings > 0),
        (View::Scripts, "Scripts", "6", inventory.scripts > 0),
        (View::Assets, "Assets", "7", !inventory.assets.is_empty()),
        (View::Picture, "Picture", "P", has_picture),
        (View::Code, "Code", "C", document.code_section().is_some()),
        (View::Files, "Files", "8", summary.files > 0),
        (
            View::Results,
            "Results",
            "9",
            document.lists.search.is_some(),
        ),
    ]
    .into_iter()
    .filter_map(|(view, title, key, is_offered)| is_offered.then_some((view, title, key)))
}

pub fn view(document: &OpenDocument, act: &Callback<ViewAction>) -> Html {
    let views = offered_views(document).map(|(view, title, _)| (view, title));
    html! {
        <nav class="view-bar" aria-label="Views">
            { tabs("tabs", "Which view to show", views, &document.view, &act.reform(ViewAction::ShowView)) }
            { progress(document, act) }
        </nav>
    }
}

fn progress(document: &OpenDocument, act: &Callback<ViewAction>) -> Html {
    let summary = &document.summary;
    let (class, work, done) = match (summary.progress, summary.analyzing) {
        // Its banner says what is left to do.
        _ if document.failure.is_some() => return Html::default(),
        (Some(done), _) => ("progress", "Reading", done),
        (None, Some(_)) if summary.inventory.is_none() => {
            ("analysis", "Finding text and assets", 0.0)
        }
        (None, Some(done)) => ("analysis", "Adding up sizes", done),
        (None, None) => return Html::default(),
    };
    let is_running = document.is_running;
    let toggle = act.reform(move |_| {
        // The button goes when the work is done.
        if !is_running {
            focus::on(".pane-view");
        }
        ViewAction::SetRunning(!is_running)
    });
    let percent = (100.0 * done).floor();
    html! {
        <div class={classes!(class, (!is_running).then_some("stopped"))}>
            <span>
                if is_running {
                    { work }
                } else if summary.progress.is_some() {
                    { format!("Stopped at {percent:.0}%") }
                } else {
                    { "Stopped before all views were ready" }
                }
            </span>
            <progress value={(done > 0.0).then(|| done.to_string())} aria-label={work} hidden={!is_running} />
            <button onclick={toggle}>{ if is_running { "Cancel" } else { "Resume" } }</button>
        </div>
    }
}
