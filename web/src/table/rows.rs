//! The rows of the table, with their groups and totals.

use std::rc::Rc;

use packlens_base::{Count, printable};
use packlens_protocol::file_summary::{FileSummary, TableTotals};
use yew::prelude::*;

use super::gallery::Gallery;
use super::matches::{Matches, SearchBox};
use super::order::{self, Filter, Grouping};
use super::thumbnail::{Opener, Thumbnail};
use super::{TableRow, controls};
use crate::browser::worker::WorkerCode;
use crate::state::{Action, FileRef};
use crate::widgets::tabs;

/// How many rows are drawn at first, and how many more on request. Totals and exports cover all.
const PAGE: usize = 500;
/// A larger file is drawn only in the gallery, where the user has asked for it.
const MAX_THUMBNAIL_BYTES: u64 = 32 << 20;
const THUMBNAIL_PIXELS: f64 = 96.0;

#[derive(PartialEq, Properties)]
pub struct RowsProps {
    pub rows: Rc<[TableRow]>,
    pub files: Rc<[FileRef]>,
    pub worker_code: WorkerCode,
    /// Whether files are still being read. Thumbnails wait for that.
    pub is_busy: bool,
    pub dispatch: Callback<Action>,
}

#[component]
pub fn Rows(
    RowsProps {
        rows,
        files,
        worker_code,
        is_busy,
        dispatch,
    }: &RowsProps,
) -> Html {
    let filter = use_state(Filter::default);
    let grouping = use_state(|| Grouping::None);
    let sorting = use_state(|| (0, false));
    let limit = use_state(|| PAGE);
    let shows_gallery = use_state(|| false);
    let query = use_state(String::new);
    let opener = use_memo(files.clone(), |files| {
        Opener::new(files.clone(), worker_code.clone())
    });
    let (column, is_descending) = *sorting;
    let headings = FileSummary::filled_headings(rows.iter().map(|row| &row.summary));
    let shown = filter.apply(rows);
    let totals = |indexes: &[usize]| {
        TableTotals(indexes.iter().map(|&index| &rows[index].summary).collect()).to_string()
    };

    let pictures = shown
        .iter()
        .map(|&index| &rows[index])
        .filter(|row| row.summary.is_picture || row.summary.is_movie);
    let switch = gallery_switch(pictures.clone().count(), &shows_gallery);
    let search = html! { <SearchBox query={(*query).clone()} on_search={let query = query.setter(); move |text| query.set(text)} /> };
    if !query.is_empty() {
        let mut indexes: Vec<_> = shown.iter().map(|&index| rows[index].file).collect();
        indexes.dedup();
        return html! {
            <main class="files" tabindex="-1">
                <p class="totals">{ totals(&shown) }</p>
                <div class="grouping">{ search }{ controls::filters(rows, &filter) }</div>
                <Matches query={(*query).clone()} {indexes} {files} worker_code={worker_code.clone()} {dispatch} />
            </main>
        };
    }
    if *shows_gallery {
        let pictures: Vec<_> = pictures.cloned().collect();
        return html! {
            <main class="files has-gallery" tabindex="-1">
                <p class="totals">{ totals(&shown) }</p>
                <div class="grouping">{ switch }{ controls::filters(rows, &filter) }</div>
                <Gallery {pictures} opener={(*opener).clone()} {dispatch} />
            </main>
        };
    }
    let heading = |(index, title): (usize, &&str)| {
        let sorting = sorting.setter();
        let order = (index == column).then_some(if is_descending {
            "descending"
        } else {
            "ascending"
        });
        html! {
            <th scope="col" aria-sort={order}>
                <button onclick={move |_| sorting.set((index, index == column && !is_descending))}>
                    { *title }
                </button>
            </th>
        }
    };
    let row = |index: usize| {
        let TableRow { file, summary } = &rows[index];
        let (file, inside) = (*file, summary.inside.clone());
        html! {
            <tr
                key={index}
                class={summary.worst.map(|worst| worst.name())}
                onclick={dispatch.reform(move |_| Action::OpenFromTable(file, inside.clone()))}
            >
                <td>
                    if (summary.is_picture || summary.is_movie) && summary.size <= MAX_THUMBNAIL_BYTES {
                        if *is_busy {
                            <span class="thumbnail" />
                        } else {
                            <Thumbnail {file} inside={summary.inside.clone()} opener={(*opener).clone()} max_side={THUMBNAIL_PIXELS} />
                        }
                    }
                    <button class="link">{ summary.cell(headings[0]) }</button>
                </td>
                for heading in &headings[1..] {
                    <td title={summary.column(heading).map(ToString::to_string)}>{ summary.cell(heading) }</td>
                }
            </tr>
        }
    };
    let sorted_by = headings[column.min(headings.len() - 1)];
    let mut room = *limit;
    let mut groups = Vec::new();
    for (title, mut indexes) in order::groups(rows, &shown, &grouping) {
        if room == 0 {
            break;
        }
        let totals = totals(&indexes);
        indexes.sort_by(|&a, &b| {
            order::compare(sorted_by, is_descending, &rows[a].summary, &rows[b].summary)
        });
        indexes.truncate(room);
        room -= indexes.len();
        groups.push(html! {
            <tbody>
                if !title.is_empty() {
                    <tr class="group">
                        <th scope="rowgroup" colspan={headings.len().to_string()}>
                            { printable(&title) }
                            <span>{ totals }</span>
                        </th>
                    </tr>
                }
                <>
                    { for indexes.into_iter().map(row) }
                </>
            </tbody>
        });
    }

    html! {
        <main class="files" tabindex="-1">
            <p class="totals">{ totals(&shown) }</p>
            <div class="grouping">
                { search }
                { switch }
                { controls::filters(rows, &filter) }
                { controls::grouping(&grouping) }
            </div>
            <table>
                <thead>
                    <tr>{ for headings.iter().enumerate().map(heading) }</tr>
                </thead>
                { groups }
            </table>
            if shown.len() > *limit {
                <button onclick={let limit = limit.clone(); move |_| limit.set(*limit + PAGE)}>
                    { format!("Show more ({} left)", Count(shown.len() - *limit, "")) }
                </button>
            }
        </main>
    }
}

fn gallery_switch(pictures: usize, shows_gallery: &UseStateHandle<bool>) -> Html {
    let choices = [
        (false, "Table".to_owned()),
        (true, Count(pictures, "picture").to_string()),
    ];
    let setter = shows_gallery.setter();
    let on_choose = Callback::from(move |shows| setter.set(shows));
    html! {
        if **shows_gallery || pictures > 0 {
            { tabs("tabs", "How to show the files", choices, &**shows_gallery, &on_choose) }
        }
    }
}
