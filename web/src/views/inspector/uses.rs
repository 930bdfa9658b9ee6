//! What uses the selected definition, grouped by the method or the character that does.

use packlens_base::Count;
use packlens_protocol::contents::UseGroup;
use packlens_protocol::{Target, request};
use yew::prelude::*;

use crate::remote::{use_remote, use_reply};
use crate::state::{History, ViewAction};
use crate::views::{field_link, link};

/// How many groups are shown at first, and how many more on request.
const FIRST_GROUPS: u64 = 20;
const MORE_GROUPS: u64 = 200;

#[derive(PartialEq, Properties)]
pub struct UsesProps {
    pub path: String,
    /// How many uses there are.
    pub total: u64,
}

#[component]
pub fn Uses(UsesProps { path, total }: &UsesProps) -> Html {
    let remote = use_remote();
    let count = use_state(|| FIRST_GROUPS);
    let page = use_reply(
        request::Uses {
            path: path.clone(),
            count: *count,
        },
        remote.revision,
    )
    .unwrap_or_default();
    let more = page.total.saturating_sub(*count);
    html! {
        <section aria-label="Used by">
            <h3>{ if *total == 0 { "Nothing uses it".to_owned() } else { format!("Used by {}", Count(total, "field")) } }</h3>
            <ul class="links uses">
                for group in &page.items {
                    <li>{ group_view(group, &remote.act) }</li>
                }
                if more > 0 {
                    <li>
                        <button class="link" onclick={move |_| count.set(*count + MORE_GROUPS)}>{ format!("and {} more", Count(more, "")) }</button>
                    </li>
                }
            </ul>
        </section>
    }
}

fn group_view(
    UseGroup {
        context,
        first,
        others,
        count,
    }: &UseGroup,
    act: &Callback<ViewAction>,
) -> Html {
    let other = |&offset: &u64| {
        link(
            act,
            format!("0x{offset:X}"),
            ViewAction::Select(Target::Item(offset), History::Push),
        )
    };
    let unlisted = count - 1 - others.len() as u64;
    html! {
        <>
            if !context.is_empty() {
                <p class="aside">{ context }</p>
            }
            { field_link(act, &first.text, &first.location.path) }
            if !others.is_empty() {
                <details>
                    <summary>{ format!("{} in all", Count(count, "time")) }</summary>
                    <p>
                        { for others.iter().map(other) }
                        if unlisted > 0 {
                            { format!("and {} after these", Count(unlisted, "")) }
                        }
                    </p>
                </details>
            }
        </>
    }
}
