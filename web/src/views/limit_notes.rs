//! Says in a view that a limit has kept content out of it.

use packlens_protocol::{Finding, request};
use yew::prelude::*;

use crate::remote::use_reply;

#[derive(PartialEq, Properties)]
pub struct LimitNotesProps {
    /// The number of findings so far.
    pub findings: u64,
}

/// Repeats each finding about a limit.
#[component]
pub fn LimitNotes(LimitNotesProps { findings }: &LimitNotesProps) -> Html {
    let findings = use_reply(request::Findings, *findings as u32).unwrap_or_default();
    html! {
        for finding in findings.iter().filter(|finding| is_about_a_limit(finding)) {
            <p class="caveat" role="note">
                { "This view may be incomplete. " }
                { &finding.places[0].message }
            </p>
        }
    }
}

fn is_about_a_limit(finding: &Finding) -> bool {
    ["-limit", "too-large", "too-deep"]
        .iter()
        .any(|ending| finding.code.ends_with(ending))
}
