//! The messages at the top of each screen.

use packlens_base::printable;
use packlens_protocol::permalink::Permalink;
use yew::prelude::*;

use crate::state::{Action, OpenDocument, State, ViewAction};
use crate::views::Banner;

/// All banners that the state calls for.
pub fn view(state: &State, dispatch: &Callback<Action>) -> Html {
    html! {
        <>
            for (index, notice) in state.notices.iter().enumerate() {
                <Banner on_dismiss={dispatch.reform(move |()| Action::DismissNotice(index))}>
                    { notice.clone() }
                </Banner>
            }
            { pending_link(state, dispatch) }
            if let Some(document) = state.documents.last() {
                { of_document(state, document, dispatch) }
            }
        </>
    }
}

fn pending_link(state: &State, dispatch: &Callback<Action>) -> Html {
    let Some(pending) = &state.link else {
        return Html::default();
    };
    let on_dismiss = dispatch.reform(|()| Action::DismissLink);
    let table = state.current_table().filter(|_| state.documents.is_empty());
    html! {
        <>
            if pending.is_file_damaged {
                <Banner>
                    { "This link was cut short or changed on its way, so the file inside it is incomplete. " }
                    { "Ask for the link again, or open your own copy of the file." }
                </Banner>
            }
            if let Some(link) = state.mismatched_link() {
                <Banner {on_dismiss}>
                    { mismatch("This is not the file that the link was made for.", link) }
                    if let Some(target) = target(link) {
                        <button onclick={dispatch.reform(|_| Action::FollowLinkHere)}>
                            { "Go to " }
                            { target }
                            { " here" }
                        </button>
                    }
                    <button
                        onclick={dispatch.reform(|_| Action::ChooseFile)}
                    >
                        { "Choose another file" }
                    </button>
                </Banner>
            } else if let Some(table) = table {
                <Banner {on_dismiss}>
                    if table.is_complete {
                        { mismatch("Each of these was checked, and is not the file that the link was made for.", &pending.link) }
                        <button onclick={dispatch.reform(|_| Action::ChooseFile)}>
                            { "Choose another file" }
                        </button>
                    } else {
                        { "Looking for the link's file among these…" }
                    }
                </Banner>
            }
        </>
    }
}

fn mismatch(sentence: &'static str, link: &Permalink) -> Html {
    html! {
        <span>
            { sentence }
            { " That one's SHA-256 starts with " }
            <code>{ &link.sha256[..16] }</code>
            { "." }
        </span>
    }
}

/// What a link points to, unless that is its whole file.
fn target(link: &Permalink) -> Option<Html> {
    if let Some(number) = link.packet {
        return Some(html! { { format!("packet {number}") } });
    }
    let path = link.path.as_ref().or(link.inside.as_ref())?;
    Some(html! { <code>{ printable(path) }</code> })
}

fn of_document(state: &State, document: &OpenDocument, dispatch: &Callback<Action>) -> Html {
    let id = document.id;
    html! {
        <>
            for remark in state.documents.iter().flat_map(|open| &open.remarks) {
                <Banner>{ remark.clone() }</Banner>
            }
            if let Some(failure) = &document.failure {
                <Banner>
                    { failure.to_string() }
                    <button onclick={dispatch.reform(|_| Action::Reopen)}>
                        { "Open the file again" }
                    </button>
                </Banner>
            }
            if let Some(problem) = &document.problem {
                <Banner
                    on_dismiss={dispatch.reform(move |()| Action::View(id, ViewAction::DismissProblem))}
                >
                    { problem.clone() }
                </Banner>
            }
        </>
    }
}
