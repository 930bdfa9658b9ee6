//! What a movie's code mentions outside the movie.

use packlens_base::Count;
use packlens_protocol::scripts::External;
use packlens_protocol::{Target, request};
use yew::prelude::*;

use crate::remote::{use_progress, use_remote};
use crate::state::{History, ViewAction};
use crate::views::link;

/// How many of each kind are shown at first.
const SHOWN: usize = 5;

#[component]
pub fn Externals() -> Html {
    let act = use_remote().act;
    let reply = use_progress(Some(request::IndexCode), Option::is_none);
    let externals = reply.as_deref().and_then(Option::as_deref);
    let note = match externals {
        None => "Reading the code…",
        Some([]) => {
            "Its code mentions nothing that it loads or calls, and does not seem to look at its own address."
        }
        Some(_) => {
            "This is what the code mentions, not what it will do. An ellipsis is a value that is not known."
        }
    };
    let kinds = externals
        .unwrap_or_default()
        .chunk_by(|a, b| a.kind == b.kind);
    html! {
        <section class="externals" aria-label="What it needs from outside">
            <h3>{ "What it needs from outside" }</h3>
            <p class="aside">{ note }</p>
            <>{ for kinds.map(|externals| kind_view(externals, &act)) }</>
        </section>
    }
}

fn kind_view(externals: &[External], act: &Callback<ViewAction>) -> Html {
    let list = |externals: &[External]| {
        html! {
            <ul class="links">
                for External { text, offset, context, count, .. } in externals {
                    <li>
                        { link(act, text.clone(), ViewAction::ShowLine(Target::Item(*offset), History::Push)) }
                        <span class="aside">
                            { format!("in {context}") }
                            if *count > 1 {
                                { format!(", and {} more", Count(count - 1, "")) }
                            }
                        </span>
                    </li>
                }
            </ul>
        }
    };
    let (first, rest) = externals.split_at(externals.len().min(SHOWN));
    html! {
        <section>
            <h4>{ externals[0].kind.title() }</h4>
            { list(first) }
            if !rest.is_empty() {
                <details>
                    <summary>{ format!("and {} more", Count(rest.len(), "")) }</summary>
                    { list(rest) }
                </details>
            }
        </section>
    }
}
