//! Searching the contents of all files of a table.

use std::rc::Rc;

use js_sys::Date;
use packlens_base::{Count, printable};
use packlens_protocol::contents::Hit;
use packlens_protocol::query::{Query, is_default, readings};
use packlens_protocol::request::{self, Failure};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::scanning::REFRESH_MILLISECONDS;
use crate::browser::Task;
use crate::browser::worker::{Worker, WorkerCode};
use crate::state::{Action, FileRef};
use crate::views::hit_row;
use crate::widgets::filter_map_event;

/// How many results of each file are shown. Its own search has all.
const SHOWN_HITS: u64 = 3;
/// How many files are listed. All are counted.
const SHOWN_FILES: usize = 500;

#[derive(PartialEq, Properties)]
pub struct SearchBoxProps {
    pub query: String,
    pub on_search: Callback<String>,
}

/// Enter starts a search, and emptying the box ends it.
#[component]
pub fn SearchBox(SearchBoxProps { query, on_search }: &SearchBoxProps) -> Html {
    let text = use_state(|| query.clone());
    let typed = |event: &Event| event.target_unchecked_into::<HtmlInputElement>().value();
    let onkeydown = filter_map_event(on_search, move |event: KeyboardEvent| {
        (event.key() == "Enter").then(|| typed(&event))
    });
    let oninput = filter_map_event(on_search, {
        let text = text.setter();
        move |event: InputEvent| {
            text.set(typed(&event));
            typed(&event).is_empty().then(String::new)
        }
    });
    html! {
        <input
            id="search-contents"
            type="search"
            aria-label="Search inside the files"
            placeholder="Search inside the files"
            title="Text, bytes or fields, such as Version >= 9. Press Enter."
            value={(*text).clone()}
            {oninput}
            {onkeydown}
        />
    }
}

/// What was found in one file.
#[derive(Clone, Default, PartialEq)]
struct FileMatches {
    index: usize,
    count: u64,
    first: Vec<Hit>,
    /// Why the search may have missed something, in sentences.
    warnings: Vec<String>,
}

#[derive(Clone, Default, PartialEq)]
struct Progress {
    searched: usize,
    /// The files with a result or a warning.
    files: Vec<Rc<FileMatches>>,
}

#[derive(PartialEq, Properties)]
pub struct MatchesProps {
    pub query: String,
    /// Those of `files` to search.
    pub indexes: Vec<usize>,
    pub files: Rc<[FileRef]>,
    pub worker_code: WorkerCode,
    pub dispatch: Callback<Action>,
}

#[component]
pub fn Matches(
    MatchesProps {
        query,
        indexes,
        files,
        worker_code,
        dispatch,
    }: &MatchesProps,
) -> Html {
    let all = readings(query, &[]);
    let queries: Vec<_> = all
        .iter()
        .filter(|query| is_default(query, &all))
        .cloned()
        .collect();
    let progress = use_state(Progress::default);
    let task = use_mut_ref(|| None);
    use_effect_with((queries.clone(), indexes.clone()), {
        let (task, setter, files, code) = (
            task.clone(),
            progress.setter(),
            files.clone(),
            worker_code.clone(),
        );
        move |(queries, indexes)| {
            setter.set(Progress::default());
            let search = search_all(code, files, indexes.clone(), queries.clone(), setter);
            task.replace(Some(Task::spawn(search)));
            move || drop(task.take())
        }
    });
    let is_done = progress.searched == indexes.len();
    let is_running = !is_done && task.borrow().is_some();
    let redraw = use_force_update();
    let cancel = move |_| {
        task.take();
        redraw.force_update();
    };
    let found = progress.files.iter().filter(|file| file.count > 0).count();
    let looked_for = queries
        .iter()
        .map(Query::to_string)
        .collect::<Vec<_>>()
        .join(" or ");
    let unsearched = if is_done {
        String::new()
    } else {
        format!(
            " {} not searched yet.",
            Count(indexes.len().saturating_sub(progress.searched), "file")
        )
    };
    html! {
        <section class="matches" aria-label="Results in the files">
            <p role="status">
                { format!("{} of {}: {looked_for}.{unsearched} ", Count(found, ""), Count(progress.searched, "file")) }
                if is_running {
                    <button onclick={cancel}>{ "Cancel" }</button>
                }
            </p>
            <>{ for progress.files.iter().take(SHOWN_FILES).map(|matches| file_view(matches, &files[matches.index], dispatch)) }</>
            if progress.files.len() > SHOWN_FILES {
                <p class="aside">{ format!("Only the first {SHOWN_FILES} files are listed.") }</p>
            }
        </section>
    }
}

fn file_view(
    &FileMatches {
        index,
        count,
        ref first,
        ref warnings,
    }: &FileMatches,
    file: &FileRef,
    dispatch: &Callback<Action>,
) -> Html {
    let hit = |hit: &Hit| {
        let location = hit.location.clone();
        let onclick =
            dispatch.reform(move |_| Action::OpenLocationFromTable(index, location.clone()));
        html! { <button class="hit" {onclick}>{ hit_row(hit) }</button> }
    };
    html! {
        <article key={index}>
            <h2>
                <button class="link" onclick={dispatch.reform(move |_| Action::OpenFromTable(index, None))}>{ printable(&file.path) }</button>
                <span class="aside">{ Count(count, "result").to_string() }</span>
            </h2>
            <>{ for first.iter().map(hit) }</>
            if !warnings.is_empty() {
                <p class="caveat">{ warnings.join(" ") }</p>
            }
        </article>
    }
}

async fn search_all(
    code: WorkerCode,
    files: Rc<[FileRef]>,
    indexes: Vec<usize>,
    queries: Vec<Query>,
    shown: UseStateSetter<Progress>,
) {
    let mut worker = Worker::start(&code);
    let mut progress = Progress::default();
    let mut refreshed_at = 0.0;
    for index in indexes {
        if worker.has_died() {
            worker = Worker::start(&code);
        }
        let mut matches = FileMatches {
            index,
            ..FileMatches::default()
        };
        // One bad file does not stop the search.
        if let Err(failure) = search(&worker, &files[index], &queries, &mut matches).await {
            matches.warnings.push(failure.to_string());
        }
        progress.searched += 1;
        if matches.count > 0 || !matches.warnings.is_empty() {
            progress.files.push(matches.into());
        }
        if Date::now() - refreshed_at >= REFRESH_MILLISECONDS {
            refreshed_at = Date::now();
            shown.set(progress.clone());
        }
    }
    shown.set(progress);
}

async fn search(
    worker: &Worker,
    file: &FileRef,
    queries: &[Query],
    matches: &mut FileMatches,
) -> Result<(), Failure> {
    let document = worker.open(file, Callback::noop());
    document.read_to_end().await?;
    for query in queries {
        let searched = loop {
            let searching = document
                .request(request::Search {
                    query: query.clone(),
                })
                .await?;
            if !searching.is_busy {
                break searching;
            }
        };
        matches.count += searched.hits;
        matches.warnings = searched.warnings;
        let numbers = 0..SHOWN_HITS - matches.first.len() as u64;
        matches.first.extend(
            document
                .request(request::Hits {
                    query: query.clone(),
                    numbers,
                })
                .await?
                .items,
        );
    }
    Ok(())
}
