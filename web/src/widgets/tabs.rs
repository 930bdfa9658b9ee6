//! A row of buttons, of which one is pressed.

use yew::prelude::*;

pub fn tabs<'t, T: Clone + PartialEq + 'static>(
    class: &'static str,
    label: &'static str,
    choices: impl IntoIterator<Item = (T, &'t str)>,
    chosen: &T,
    on_choose: &Callback<T>,
) -> Html {
    html! {
        <div {class} role="group" aria-label={label}>
            for (value, title) in choices {
                <button
                    key={title}
                    aria-pressed={(value == *chosen).to_string()}
                    onclick={on_choose.reform(move |_| value.clone())}
                >
                    { title }
                </button>
            }
        </div>
    }
}
