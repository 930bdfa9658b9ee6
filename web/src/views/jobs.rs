//! The zips that are being made. They are shown over every screen.

use packlens_base::{Count, printable};
use yew::prelude::*;

use crate::state::{Action, ZipJob};

#[derive(PartialEq, Properties)]
pub struct JobsProps {
    pub jobs: Vec<ZipJob>,
    pub dispatch: Callback<Action>,
}

#[component]
pub fn Jobs(JobsProps { jobs, dispatch }: &JobsProps) -> Html {
    let row = |job: &ZipJob| {
        let id = job.id;
        html! {
            <p key={id.0}>
                <span>
                    { format!("Making {}: {}…", printable(&job.name), Count(job.files, "file")) }
                </span>
                <progress aria-label="Making the zip" />
                <button onclick={dispatch.reform(move |_| Action::JobEnded(id, Vec::new()))}>
                    { "Cancel" }
                </button>
            </p>
        }
    };
    html! { <aside class="jobs" aria-label="Zips in progress">{ for jobs.iter().map(row) }</aside> }
}
