//! The rows of the table, with their groups and totals.

use std::rc::Rc;

use packlens_base::{Count, printable};
use packlens_protocol::file_summary::{FileSummary, TableTotals};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::order::{self, Grouping};

/// How many rows are drawn at first, and how many more on request. Totals and exports always cover
/// all.
const PAGE: usize = 500;

#[derive(PartialEq, Properties)]
pub struct RowsProps {
    pub summaries: Rc<[FileSummary]>,
    pub on_open: Callback<usize>,
}

#[component]
pub fn Rows(RowsProps { summaries, on_open }: &RowsProps) -> Html {
    let grouping = use_state(|| Grouping::None);
    let sorting = use_state(|| (0, false));
    let limit = use_state(|| PAGE);
    let (column, is_descending) = *sorting;

    let choice = |title: &'static str, choice: Grouping| {
        let is_chosen = std::mem::discriminant(&*grouping) == std::mem::discriminant(&choice);
        let grouping = grouping.setter();
        html! {
            <button
                aria-pressed={is_chosen.to_string()}
                onclick={move |_| grouping.set(choice.clone())}
            >
                { title }
            </button>
        }
    };
    let heading = |(index, title): (usize, &str)| {
        let sorting = sorting.setter();
        let order = (index == column).then_some(if is_descending {
            "descending"
        } else {
            "ascending"
        });
        html! {
            <th scope="col" aria-sort={order}>
                <button onclick={move |_| sorting.set((index, index == column && !is_descending))}>
                    { title }
                </button>
            </th>
        }
    };
    let row = |index: usize| {
        let [name, cells @ ..] = summaries[index].cells();
        html! {
            <tr
                key={index}
                class={summaries[index].worst.map(|worst| worst.name())}
                onclick={on_open.reform(move |_| index)}
            >
                <td>
                    <button class="link">{ name }</button>
                </td>
                for cell in cells {
                    <td>{ cell }</td>
                }
            </tr>
        }
    };
    let mut room = *limit;
    let mut groups = Vec::new();
    for (title, mut files) in order::groups(summaries, &grouping) {
        if room == 0 {
            break;
        }
        let totals =
            TableTotals(files.iter().map(|&index| &summaries[index]).collect()).to_string();
        files.sort_by(|&a, &b| {
            let ordering = order::compare(column, &summaries[a], &summaries[b]);
            if is_descending {
                ordering.reverse()
            } else {
                ordering
            }
        });
        files.truncate(room);
        room -= files.len();
        groups.push(html! {
            <tbody>
                if !title.is_empty() {
                    <tr class="group">
                        <th scope="rowgroup" colspan="9">
                            { printable(&title) }
                            <span>{ totals }</span>
                        </th>
                    </tr>
                }
                <>
                    { for files.into_iter().map(row) }
                </>
            </tbody>
        });
    }

    let on_pattern = {
        let grouping = grouping.setter();
        move |event: InputEvent| {
            grouping.set(Grouping::Patterns(
                event.target_unchecked_into::<HtmlInputElement>().value(),
            ));
        }
    };
    html! {
        <main class="files">
            <p class="totals">{ TableTotals(summaries.iter().collect()).to_string() }</p>
            <div class="grouping">
                { "Group by" }
                <div class="tabs" role="group" aria-label="Group by">
                    { choice("Nothing", Grouping::None) }
                    { choice("Folder", Grouping::Folder) }
                    { choice("Format", Grouping::Format) }
                    { choice("Name", Grouping::Patterns(String::new())) }
                </div>
                if let Grouping::Patterns(patterns) = &*grouping {
                    <input
                        type="text"
                        aria-label="Name patterns"
                        placeholder="sprites*.pak, font*"
                        value={patterns.clone()}
                        oninput={on_pattern}
                    />
                }
            </div>
            <table>
                <thead>
                    <tr>{ for FileSummary::COLUMNS.into_iter().enumerate().map(heading) }</tr>
                </thead>
                { groups }
            </table>
            if summaries.len() > *limit {
                <button onclick={let limit = limit.clone(); move |_| limit.set(*limit + PAGE)}>
                    { format!("Show more ({} left)", Count(summaries.len() - *limit, "")) }
                </button>
            }
        </main>
    }
}
