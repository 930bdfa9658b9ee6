//! The file at a glance, while nothing is selected.

use std::rc::Rc;

use packlens_base::Count;
use packlens_protocol::contents::{InventoryCounts, Overview, StringFilter};
use packlens_protocol::{Finding, Request, Summary};
use yew::prelude::*;

use super::related::{files, links};
use crate::views::findings::destination;
use crate::views::reference::Reference;
use crate::views::{button, field_link, link};
use crate::widgets::use_answer;
use crate::workspace::{Action, History, Remote, View};

#[derive(PartialEq, Properties)]
pub struct GlanceProps {
    pub remote: Remote,
    pub summary: Rc<Summary>,
}

#[component]
pub fn Glance(GlanceProps { remote, summary }: &GlanceProps) -> Html {
    let (act, holdings) = (&remote.act, summary.inventory.clone().unwrap_or_default());
    let overview =
        use_answer::<Overview>(&remote.worker, "overview", Request::Overview, remote.revision).unwrap_or_default();
    let findings = use_answer::<Vec<Finding>>(&remote.worker, "worst", Request::Findings, summary.findings as u32)
        .unwrap_or_default();
    let InventoryCounts { strings, scripts, assets, embedded } = holdings;
    let has_files = scripts + embedded > 0 || !assets.is_empty();
    let assets = assets.into_iter().map(|(kind, count)| (Count(count, kind.noun()), Action::ShowAssets(Some(kind))));
    let texts = [
        (Count(scripts, "script"), Action::ShowView(View::Scripts)),
        (Count(strings, "string"), Action::ShowStrings(StringFilter::default())),
    ];
    let worst =
        findings.first().map(|worst| (Count(summary.findings, "finding"), destination(worst, &worst.places[0])));
    let held = assets.chain(texts).filter(|(count, _)| count.0 > 0).chain(worst);
    let held: Vec<_> = held.map(|(count, action)| link(act, count.to_string(), action)).collect();
    let addresses = overview
        .addresses
        .iter()
        .map(|hit| link(act, hit.text.clone(), Action::ShowSpot(hit.location.clone(), History::Push)));
    html! {
        <div class="inspector">
            <h2>{ "Overview" }</h2>
            <p class="about">{ "Click a field to see its bytes and what it means, or click a byte to find its field." }</p>
            <dl class="facts wide">
                for (heading, text, path) in &overview.facts {
                    <dt>{ heading }</dt><dd>{ field_link(act, text, path) }</dd>
                }
                if let Some(sha256) = &summary.sha256 {
                    <dt>{ "SHA-256" }</dt><dd class="stored">{ sha256 }</dd>
                }
                if !held.is_empty() {
                    <dt>{ "Has" }</dt><dd class="held">{ held }</dd>
                }
            </dl>
            { files(act, &overview.embedded, embedded) }
            if overview.address_count > 0 {
                <section aria-label="Addresses">
                    <h3>{ "Addresses mentioned " }{ link(act, "List all", Action::ShowStrings(StringFilter { has_address: true, ..StringFilter::default() })) }</h3>
                    { links(addresses.collect(), overview.address_count) }
                </section>
            }
            if has_files {
                <div>{ button(act, "", "Save all as zip".into(), Action::SaveAll) }</div>
            }
            <Reference />
        </div>
    }
}
