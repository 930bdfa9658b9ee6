//! What is wrong or odd about the file, each with a link to its place.

use std::rc::Rc;

use packlens_base::Count;
use packlens_protocol::contents::Export;
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::{FailingStream, Finding, Place, Summary, request};
use yew::prelude::*;

use super::{Health, link, severity_badge};
use crate::remote::{use_remote, use_reply};
use crate::state::{View, ViewAction};

#[derive(PartialEq, Properties)]
pub struct FindingsProps {
    pub summary: Rc<Summary>,
    pub health: Health,
}

#[component]
pub fn Findings(FindingsProps { summary, health }: &FindingsProps) -> Html {
    let remote = use_remote();
    let findings = use_reply(request::Findings, summary.findings as u32);
    html! {
        <>
            <h2>
                { "Findings " }
                <span class="count">{ Count(summary.findings, "").to_string() }</span>
                if summary.findings == 0 {
                    <span class="remark">
                        { match health {
                            Health::Reading => "None so far",
                            Health::Unchecked => "None in the part that was read",
                            _ if summary.inventory.is_none() => "None so far",
                            _ => "Nothing wrong or odd was found",
                        } }
                    </span>
                } else if summary.needs_repair {
                    { link(&remote.act, "Download repaired", ViewAction::Save(Export::Repaired)) }
                }
            </h2>
            <ul class="findings">
                for finding in findings.iter().flat_map(|findings| findings.iter()) {
                    <Kind key={finding.code.as_str()} finding={finding.clone()} act={&remote.act} />
                }
            </ul>
        </>
    }
}

/// Where a click on one place of a finding leads.
pub fn destination(finding: &Finding, place: &Place) -> ViewAction {
    if let Some(stream) = finding.failing_stream {
        let field = (stream == FailingStream::OfField).then(|| place.path.clone());
        ViewAction::ShowStream(field, PacketTarget::Last)
    } else if place.path.is_empty() {
        ViewAction::ShowView(View::Overview)
    } else {
        ViewAction::ShowFinding {
            path: place.path.clone(),
            offset: place.offset,
        }
    }
}

#[derive(PartialEq, Properties)]
struct KindProps {
    finding: Finding,
    act: Callback<ViewAction>,
}

/// All places of one kind of finding. Only the first shows until the user asks for more.
#[component]
fn Kind(KindProps { finding, act }: &KindProps) -> Html {
    let is_open = use_state(|| false);

    let row = |place: &Place| {
        let Place { path, message, .. } = place;
        let action = destination(finding, place);
        let link = html! {
            <code>{ if finding.failing_stream == Some(FailingStream::OfFile) { "the failing packet" } else { path } }</code>
        };
        let is_disabled = path.is_empty();
        let onclick = act.reform(move |_| action.clone());
        html! {
            <button class="finding" title={finding.code.clone()} disabled={is_disabled} {onclick}>
                { severity_badge(finding.severity) }
                <span>{ message }{ " " }{ link }</span>
            </button>
        }
    };
    let kept = finding.places.len();
    let more = finding.count - 1;
    let toggle = if !*is_open {
        format!("{} more of this kind", Count(more, ""))
    } else if finding.count > kept as u64 {
        format!(
            "Show less (these are the first {kept} of {})",
            Count(finding.count, "")
        )
    } else {
        "Show less".to_owned()
    };
    html! {
        <li>
            { for finding.places.iter().take(if *is_open { kept } else { 1 }).map(row) }
            if more > 0 {
                <button
                    class="more"
                    aria-expanded={is_open.to_string()}
                    onclick={let is_open = is_open.clone(); move |_| is_open.set(!*is_open)}
                >
                    { toggle }
                </button>
            }
        </li>
    }
}
