//! The labelled inputs of a dialog's settings.

use packlens_protocol::offset;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

fn typed(event: &InputEvent) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// A number from 1 to `max`. Nothing is emitted for one outside that, which the browser marks as
/// invalid.
pub fn number(label: &str, value: u32, max: u32, on_change: &Callback<u32>) -> Html {
    let oninput = super::filter_map_event(on_change, move |event| {
        typed(&event)
            .parse()
            .ok()
            .filter(|number| (1..=max).contains(number))
    });
    html! {
        <label>
            { label }
            <input type="number" min="1" max={max.to_string()} value={value.to_string()} title={format!("From 1 to {max}")} {oninput} />
        </label>
    }
}

#[derive(PartialEq, Properties)]
pub struct OffsetProps {
    pub value: u64,
    pub on_change: Callback<u64>,
}

/// An offset, with how it was read, since bare digits may be decimal or hex.
#[component]
pub fn Offset(OffsetProps { value, on_change }: &OffsetProps) -> Html {
    let read = |text: &str| {
        offset::readings(text)
            .first()
            .map_or(0, |reading| reading.offset)
    };
    let text = use_state(String::new);
    let shown = if read(&text) == *value {
        (*text).clone()
    } else {
        format!("0x{value:X}")
    };
    let oninput = on_change.reform(move |event| {
        text.set(typed(&event));
        read(&typed(&event))
    });
    html! {
        <label>
            { format!("Offset (0x{value:X})") }
            <input type="text" placeholder="0" value={shown} {oninput} />
        </label>
    }
}

pub fn choice<T: Clone + PartialEq + 'static>(
    label: &str,
    options: Vec<(T, impl ToString)>,
    chosen: &T,
    on_change: &Callback<T>,
) -> Html {
    let titles: Vec<_> = options
        .iter()
        .map(|(value, title)| {
            html! {
                <option selected={value == chosen}>{ title.to_string() }</option>
            }
        })
        .collect();
    let values: Vec<_> = options.into_iter().map(|(value, _)| value).collect();
    let onchange = on_change.filter_reform(move |event: Event| {
        values
            .get(
                event
                    .target_unchecked_into::<HtmlSelectElement>()
                    .selected_index() as usize,
            )
            .cloned()
    });
    html! {
        <label>
            { label }
            <select onchange={move |event| _ = onchange.emit(event)}>{ titles }</select>
        </label>
    }
}
