//! The screen for many files: a table with a row for each, and its exports.

mod caveats;
mod controls;
mod csv;
mod gallery;
mod matches;
mod order;
mod rows;
mod scanning;
mod thumbnail;
mod unpacking;

use std::rc::Rc;

use packlens_protocol::file_summary::FileSummary;
use yew::prelude::*;

use self::rows::Rows;
use crate::browser::worker::WorkerCode;
use crate::browser::{Task, files};
use crate::state::{Action, FileRef, TableId};
use crate::views;
pub use unpacking::unpack_all;

/// A file that the user has given, or a file inside one.
#[derive(Clone, PartialEq)]
pub struct TableRow {
    /// The index of the given file.
    file: usize,
    summary: FileSummary,
}

#[derive(PartialEq, Properties)]
pub struct TableScreenProps {
    pub id: TableId,
    pub files: Rc<[FileRef]>,
    pub worker_code: WorkerCode,
    pub is_hidden: bool,
    /// Whether its zip is being made.
    pub is_unpacking: bool,
    pub banners: Html,
    pub dispatch: Callback<Action>,
}

/// Reads the files, and shows their table as it grows.
#[component]
pub fn TableScreen(props: &TableScreenProps) -> Html {
    let TableScreenProps {
        id,
        files,
        worker_code,
        is_hidden,
        is_unpacking,
        banners,
        dispatch,
    } = props;
    let rows = use_state(Rc::<[TableRow]>::default);
    let is_running = use_state_eq(|| true);
    use_effect_with(*is_running, {
        let scan = scanning::scan(
            worker_code.clone(),
            *id,
            files.clone(),
            rows.clone(),
            dispatch.clone(),
        );
        move |&is_running| {
            let task = is_running.then(|| Task::spawn(scan));
            || drop(task)
        }
    });

    let rows = (*rows).clone();
    let given = rows.iter().filter(|row| row.summary.inside.is_none());
    let summaries: Rc<[_]> = given.map(|row| row.summary.clone()).collect();
    let is_complete = summaries.len() == files.len();
    let can_unpack =
        is_complete && !is_unpacking && summaries.iter().any(FileSummary::has_packed_data);
    let unpack_all = {
        let summaries = summaries.clone();
        dispatch.reform(move |_| Action::UnpackAll(summaries.to_vec()))
    };
    let export_csv = {
        let rows = rows.clone();
        let dispatch = dispatch.clone();
        move |_| {
            let summaries: Vec<_> = rows.iter().map(|row| &row.summary).collect();
            if let Err(reason) =
                files::download(&files::text_blob(&csv::of(&summaries)), "files.csv")
            {
                dispatch.emit(Action::Notify(reason));
            }
        }
    };
    html! {
        <div class="collection" hidden={*is_hidden}>
            <header class="toolbar">
                <div class="identity">
                    { views::home_button(dispatch) }
                    <span class="description">{ "These files stay on your device" }</span>
                </div>
                if !is_complete {
                    <div class={classes!("progress", (!*is_running).then_some("stopped"))}>
                        <progress
                            value={summaries.len().to_string()}
                            max={files.len().to_string()}
                            aria-label="Reading the files"
                            hidden={!*is_running}
                        />
                        <span>{ format!("{}{} of {}", if *is_running { "" } else { "Stopped at " }, summaries.len(), files.len()) }</span>
                        <button onclick={let is_running = is_running.clone(); move |_| is_running.set(!*is_running)}>
                            { if *is_running { "Cancel" } else { "Resume" } }
                        </button>
                    </div>
                }
                <div
                    class="actions"
                >
                    <button id="export-csv" disabled={!is_complete} onclick={export_csv}>{ "Export CSV" }</button>
                    <button id="unpack-all" class="primary" disabled={!can_unpack} onclick={unpack_all}>
                        { "Unpack all" }
                    </button>
                </div>
                { views::commands_button(dispatch) }
            </header>
            <div class="banners">{ banners.clone() }</div>
            <Rows {rows} {files} worker_code={worker_code.clone()} is_busy={*is_running && !is_complete} {dispatch} />
        </div>
    }
}
