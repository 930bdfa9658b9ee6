//! Links to the short pages on the formats, which open over the page.

use yew::prelude::*;

use crate::widgets::Dialog;

/// Each page's title, and its HTML as `build.rs` made it from the manual.
const PAGES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/pages.rs"));

#[component]
pub fn Reference() -> Html {
    let shown = use_state_eq(|| None);
    let show = |page| {
        let shown = shown.setter();
        Callback::from(move |()| shown.set(page))
    };
    html! {
        <div class="reference">
            { "How it works:" }
            for &page in PAGES {
                <button class="link" onclick={show(Some(page)).reform(drop)}>{ page.0 }</button>
            }
            if let Some((title, page)) = *shown {
                <Dialog label={title} on_close={show(None)}>
                    { Html::from_html_unchecked(page.into()) }
                </Dialog>
            }
        </div>
    }
}
