//! A message that stays until it is dealt with.

use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct BannerProps {
    pub children: Html,
    #[prop_or_default]
    pub on_dismiss: Option<Callback<()>>,
}

#[component]
pub fn Banner(
    BannerProps {
        children,
        on_dismiss,
    }: &BannerProps,
) -> Html {
    html! {
        <div class="banner" role="alert">
            <div>{ children.clone() }</div>
            if let Some(on_dismiss) = on_dismiss {
                <button class="quiet" aria-label="Dismiss" onclick={on_dismiss.reform(drop)}>
                    { "✕" }
                </button>
            }
        </div>
    }
}
