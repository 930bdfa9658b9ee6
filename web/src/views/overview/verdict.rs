//! Whether the file is whole, and if not, why.

use packlens_protocol::contents::Export;
use packlens_protocol::{Finding, Summary};
use yew::prelude::*;

use crate::state::ViewAction;
use crate::views::findings::destination;
use crate::views::{Health, button};

pub fn view(
    health: Health,
    summary: &Summary,
    findings: &[Finding],
    act: &Callback<ViewAction>,
) -> Html {
    let cause = findings
        .first()
        .filter(|_| matches!(health, Health::Damaged | Health::Odd));
    let about = match (health, cause) {
        (_, Some(cause)) => cause.places[0].message.as_str(),
        (Health::PlainData, _) => {
            "Its bytes, its text and whatever was found inside it are all here to look at."
        }
        (Health::Whole, _) => "Every field was read, and nothing is missing.",
        _ => "What has been read so far can be looked at.",
    };
    html! {
        <header class={classes!("verdict", health.class())}>
            <div>
                <h2>{ health.heading() }</h2>
                <p>{ about }</p>
            </div>
            if let Some(cause) = cause {
                <div class="remedies">
                    if !cause.places[0].path.is_empty() {
                        { button(act, "", "Show where".into(), destination(cause, &cause.places[0])) }
                    }
                    if summary.needs_repair {
                        { button(act, "", "Download repaired".into(), ViewAction::Save(Export::Repaired)) }
                    }
                </div>
            }
        </header>
    }
}
