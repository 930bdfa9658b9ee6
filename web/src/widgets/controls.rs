//! The labelled inputs of a dialog's settings.

use packlens_protocol::offset;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

fn typed(event: &InputEvent) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}

/// A number from 1 to `max`. Nothing is emitted for one outside that, which the browser marks as
/// invalid.
pub fn number<R: 'static>(
    label: &str,
    value: Option<usize>,
    max: usize,
    on_change: &Callback<Option<usize>, R>,
) -> Html {
    let oninput = on_change.filter_reform(move |event| match typed(&event).as_str() {
        "" => Some(None),
        text => text
            .parse()
            .ok()
            .filter(|number| (1..=max).contains(number))
            .map(Some),
    });
    let oninput = move |event| _ = oninput.emit(event);
    html! {
        <label>
            { label }
            <input
                type="number"
                min="1"
                max={max.to_string()}
                placeholder={value.is_none().then_some("all")}
                value={value.map(|value| value.to_string())}
                title={format!("From 1 to {max}")}
                {oninput}
            />
        </label>
    }
}

/// The offset that `text` most likely means.
pub fn offset_of(text: &str) -> u64 {
    offset::readings(text)
        .first()
        .map_or(0, |reading| reading.offset)
}

/// An offset, with how it was read, since bare digits may be decimal or hex.
pub fn offset(label: &str, text: &UseStateHandle<String>) -> Html {
    let setter = text.setter();
    html! {
        <label>
            { format!("{label} (0x{:X})", offset_of(text)) }
            <input
                type="text"
                placeholder="0"
                value={(**text).clone()}
                oninput={move |event| setter.set(typed(&event))}
            />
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
