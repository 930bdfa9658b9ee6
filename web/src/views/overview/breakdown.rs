//! Where the bytes go, as one bar and its legend.

use packlens_base::{Count, percent};
use packlens_protocol::overview::{Breakdown, Share, Subject};
use yew::prelude::*;

use crate::state::{View, ViewAction};
use crate::views::chip;
use crate::views::sizes::{hue, share};

pub fn view(Breakdown { title, size, parts }: &Breakdown, act: &Callback<ViewAction>) -> Html {
    let rest = size.saturating_sub(parts.iter().map(|part| part.size).sum());
    let of_whole = |part: u64| share(percent(part as f64, *size as f64));
    let onclick = |part: &Share| {
        let action = match &part.subject {
            Subject::Items => ViewAction::SetFilter(Some(part.name.clone())),
            Subject::Packets => ViewAction::ShowView(View::Sizes),
            Subject::Place(target) => ViewAction::Inspect(target.clone()),
        };
        act.reform(move |_| action.clone())
    };
    html! {
        <section class="breakdown" aria-label="Where the bytes go">
            <h3>{ title }</h3>
            <div class="bar" aria-hidden="true">
                for (number, part) in parts.iter().enumerate() {
                    <span
                        class={format!("tint-{}", hue(number).0)}
                        style={format!("flex-grow: {}", part.size)}
                        title={format!("{} · {}", part.name, Count(part.size, "byte"))}
                        onclick={onclick(part)}
                    />
                }
                <span class="tint-8" style={format!("flex-grow: {rest}")} />
            </div>
            <ul>
                for (number, part) in parts.iter().enumerate() {
                    <li>
                        <button class="quiet" onclick={onclick(part)}>
                            { chip(hue(number)) }<span>{ &part.name }</span>{ " " }{ of_whole(part.size) }
                        </button>
                    </li>
                }
                if rest > 0 {
                    <li class="aside"><span class="chip tint-8" />{ format!("All else {}", of_whole(rest)) }</li>
                }
            </ul>
        </section>
    }
}
