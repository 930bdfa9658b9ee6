//! The table of many files.

use std::rc::Rc;

use packlens_base::{Count, printable};
use packlens_protocol::file_summary::{FileSummary, Totals};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::order::{self, Grouping};

/// How many rows are drawn at first, and how many more on request. Totals and exports always cover all.
const PAGE: usize = 500;

#[derive(PartialEq, Properties)]
pub struct TableProps {
    pub surveys: Rc<Vec<FileSummary>>,
    pub on_open: Callback<usize>,
}

#[component]
pub fn Table(TableProps { surveys, on_open }: &TableProps) -> Html {
    let (grouping, sorting, limit) = (use_state(|| Grouping::None), use_state(|| (0, false)), use_state(|| PAGE));
    let (column, is_descending) = *sorting;

    let choice = |title: &'static str, choice: Grouping| {
        let (is_chosen, grouping) =
            (std::mem::discriminant(&*grouping) == std::mem::discriminant(&choice), grouping.setter());
        html! { <button aria-pressed={is_chosen.to_string()} onclick={move |_| grouping.set(choice.clone())}>{ title }</button> }
    };
    let heading = |(index, title): (usize, &str)| {
        let sorting = sorting.setter();
        let order = (index == column).then_some(if is_descending { "descending" } else { "ascending" });
        html! { <th scope="col" aria-sort={order}><button onclick={move |_| sorting.set((index, index == column && !is_descending))}>{ title }</button></th> }
    };
    let row = |index: usize| {
        let [name, cells @ ..] = surveys[index].cells();
        html! {
            <tr key={index} class={surveys[index].worst.map(|worst| worst.name())} onclick={on_open.reform(move |_| index)}>
                <td><button class="link">{ name }</button></td>
                for cell in cells { <td>{ cell }</td> }
            </tr>
        }
    };
    let mut room = *limit;
    let groups: Vec<_> = order::groups(surveys, &grouping).into_iter().map_while(|(title, mut files)| {
        let totals = Totals(files.iter().map(|&index| &surveys[index]).collect()).to_string();
        files.sort_by(|&a, &b| if is_descending { order::compare(column, &surveys[b], &surveys[a]) } else { order::compare(column, &surveys[a], &surveys[b]) });
        files.truncate(room);
        room -= files.len();
        (!files.is_empty()).then(|| html! {
            <tbody>
                if !title.is_empty() {
                    <tr class="group"><th scope="rowgroup" colspan="9">{ printable(&title) }<span>{ totals }</span></th></tr>
                }
                <>{ for files.into_iter().map(row) }</>
            </tbody>
        })
    }).collect();

    let on_pattern = {
        let grouping = grouping.setter();
        move |event: InputEvent| {
            grouping.set(Grouping::Patterns(event.target_unchecked_into::<HtmlInputElement>().value()));
        }
    };
    html! {
        <main class="files">
            <p class="totals">{ Totals(surveys.iter().collect()).to_string() }</p>
            <div class="grouping">
                { "Group by" }
                <div class="tabs" role="group" aria-label="Group by">
                    { choice("Nothing", Grouping::None) }
                    { choice("Folder", Grouping::Folder) }
                    { choice("Format", Grouping::Format) }
                    { choice("Name", Grouping::Patterns(String::new())) }
                </div>
                if let Grouping::Patterns(patterns) = &*grouping {
                    <input type="text" aria-label="Name patterns" placeholder="sprites*.pak, font*" value={patterns.clone()} oninput={on_pattern} />
                }
            </div>
            <table>
                <thead><tr>{ for FileSummary::COLUMNS.into_iter().enumerate().map(heading) }</tr></thead>
                { groups }
            </table>
            if surveys.len() > *limit {
                <button onclick={let limit = limit.clone(); move |_| limit.set(*limit + PAGE)}>
                    { format!("Show more ({} left)", Count(surveys.len() - *limit, "")) }
                </button>
            }
        </main>
    }
}
