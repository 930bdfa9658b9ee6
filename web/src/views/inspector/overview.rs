//! The overview of the file, which is shown while nothing is selected.

use std::rc::Rc;

use packlens_base::Count;
use packlens_protocol::contents::{Export, InventoryCounts, StringFilter};
use packlens_protocol::{Summary, request};
use yew::prelude::*;

use super::related::{files, links};
use crate::remote::{use_remote, use_reply};
use crate::state::{History, View, ViewAction};
use crate::views::findings::destination;
use crate::views::reference::Reference;
use crate::views::{button, field_link, link};

#[derive(PartialEq, Properties)]
pub struct OverviewProps {
    pub summary: Rc<Summary>,
}

#[component]
pub fn Overview(OverviewProps { summary }: &OverviewProps) -> Html {
    let remote = use_remote();
    let act = &remote.act;
    let inventory = summary.inventory.clone().unwrap_or_default();
    let overview = use_reply(request::Overview, remote.revision).unwrap_or_default();
    let findings = use_reply(request::Findings, summary.findings as u32).unwrap_or_default();
    let InventoryCounts {
        strings,
        scripts,
        assets,
        embedded,
    } = inventory;
    let has_files = scripts + embedded > 0 || !assets.is_empty();
    let assets = assets.into_iter().map(|(kind, count)| {
        (
            Count(count, kind.noun()),
            ViewAction::ShowAssets(Some(kind)),
        )
    });
    let texts = [
        (Count(embedded, "file"), ViewAction::ShowView(View::Files)),
        (
            Count(scripts, "script"),
            ViewAction::ShowView(View::Scripts),
        ),
        (
            Count(strings, "string"),
            ViewAction::ShowStrings(StringFilter::default()),
        ),
    ];
    let worst = findings.first().map(|worst| {
        (
            Count(summary.findings, "finding"),
            destination(worst, &worst.places[0]),
        )
    });
    let contents = assets
        .chain(texts)
        .filter(|(count, _)| count.0 > 0)
        .chain(worst);
    let contents: Vec<_> = contents
        .map(|(count, action)| link(act, count.to_string(), action))
        .collect();
    let urls = overview.urls.iter().map(|hit| {
        link(
            act,
            hit.text.clone(),
            ViewAction::ShowLocation(hit.location.clone(), History::Push),
        )
    });
    html! {
        <div class="inspector">
            <h2>{ "Overview" }</h2>
            <p class="about">
                { "Click a field to see its bytes and what it means, or click a byte to find its field." }
            </p>
            <dl class="facts wide">
                for (heading, text, path) in &overview.facts {
                    <dt>{ heading }</dt>
                    <dd>{ field_link(act, text, path) }</dd>
                }
                if let Some(sha256) = &summary.sha256 {
                    <dt>{ "SHA-256" }</dt>
                    <dd class="stored">{ sha256 }</dd>
                }
                if !contents.is_empty() {
                    <dt>{ "Contains" }</dt>
                    <dd class="held">{ contents }</dd>
                }
            </dl>
            for space in &overview.alternatives {
                <div>
                    { button(act, "", format!("Download the {}", space.noun).into(), ViewAction::Save(Export::Bytes { space: space.name.clone(), bytes: 0..space.size })) }
                </div>
            }
            { files(act, &overview.embedded, embedded) }
            if overview.url_count > 0 {
                <section aria-label="URLs">
                    <h3>
                        { "URLs mentioned " }
                        { link(act, "List all", ViewAction::ShowStrings(StringFilter { has_url: true, ..StringFilter::default() })) }
                    </h3>
                    { links(urls.collect(), overview.url_count) }
                </section>
            }
            if has_files {
                <div>{ button(act, "", "Save all as zip".into(), ViewAction::SaveAll) }</div>
            }
            <Reference />
        </div>
    }
}
