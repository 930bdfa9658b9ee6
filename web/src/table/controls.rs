//! The search box, the filters and the grouping above the table.

use std::collections::BTreeMap;
use std::mem::discriminant;

use packlens_base::Count;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::TableRow;
use super::order::{Filter, Grouping};

fn typed(event: &InputEvent) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

pub fn filters(rows: &[TableRow], filter: &UseStateHandle<Filter>) -> Html {
    let setting = |part: fn(&mut Filter) -> &mut String| {
        let filter = filter.clone();
        Callback::from(move |value| {
            let mut changed = (*filter).clone();
            *part(&mut changed) = value;
            filter.set(changed);
        })
    };
    let formats = rows.iter().map(|row| &row.summary.format);
    let codes = rows.iter().flat_map(|row| &row.summary.codes);
    html! {
        <>
            <input
                id="search-names"
                type="search"
                aria-label="Search the names"
                placeholder="Search the names"
                value={filter.text.clone()}
                oninput={setting(|filter| &mut filter.text).reform(|event| typed(&event))}
            />
            { choice("Format", "Any format", formats, &filter.format, &setting(|filter| &mut filter.format)) }
            { choice("Finding", "Any or no finding", codes, &filter.finding, &setting(|filter| &mut filter.finding)) }
        </>
    }
}

/// A menu of the different `values`, each with how many rows have it.
fn choice<'a>(
    label: &'static str,
    all: &str,
    values: impl Iterator<Item = &'a String>,
    chosen: &str,
    on_choose: &Callback<String>,
) -> Html {
    let mut counts = BTreeMap::<_, usize>::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    let onchange =
        on_choose.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! {
        <select aria-label={label} {onchange}>
            <option value="" selected={chosen.is_empty()}>{ all }</option>
            for (value, count) in counts {
                <option key={value.as_str()} value={value.clone()} selected={value == chosen}>
                    { format!("{value} ({})", Count(count, "")) }
                </option>
            }
        </select>
    }
}

pub fn grouping(grouping: &UseStateHandle<Grouping>) -> Html {
    let button = |title: &'static str, choice: Grouping| {
        let is_chosen = discriminant(&**grouping) == discriminant(&choice);
        let grouping = grouping.setter();
        html! {
            <button aria-pressed={is_chosen.to_string()} onclick={move |_| grouping.set(choice.clone())}>
                { title }
            </button>
        }
    };
    let setter = grouping.setter();
    html! {
        <>
            <span class="group-by">{ "Group by" }</span>
            <div class="tabs" role="group" aria-label="Group by">
                { button("Nothing", Grouping::None) }
                { button("Folder", Grouping::Folder) }
                { button("Format", Grouping::Format) }
                { button("Name", Grouping::Patterns(String::new())) }
            </div>
            if let Grouping::Patterns(patterns) = &**grouping {
                <input
                    type="text"
                    aria-label="Name patterns"
                    placeholder="sprites*.pak, font*"
                    value={patterns.clone()}
                    oninput={move |event| setter.set(Grouping::Patterns(typed(&event)))}
                />
            }
        </>
    }
}
