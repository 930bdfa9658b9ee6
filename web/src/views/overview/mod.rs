//! What the file is, whether it is whole, and what is inside.

mod breakdown;
mod externals;
mod poster;
mod verdict;

use std::rc::Rc;

use packlens_base::Count;
use packlens_protocol::contents::{Export, Hit, InventoryCounts, StringFilter};
use packlens_protocol::{Summary, overview, request};
use yew::prelude::*;

use self::externals::Externals;
use self::poster::Poster;
use super::inspector::{explanation, files, links};
use super::{Health, button, field_link, link};
use crate::remote::{use_remote, use_reply};
use crate::state::{History, View, ViewAction};

/// A file with more files inside is an archive.
const MAX_WRAPPED: u64 = 2;

#[derive(PartialEq, Properties)]
pub struct OverviewProps {
    pub summary: Rc<Summary>,
    pub health: Health,
}

#[component]
pub fn Overview(OverviewProps { summary, health }: &OverviewProps) -> Html {
    let remote = use_remote();
    let act = &remote.act;
    let inventory = summary.inventory.clone().unwrap_or_default();
    let overview = use_reply(request::Overview, remote.revision).unwrap_or_default();
    let findings = use_reply(request::Findings, summary.findings as u32).unwrap_or_default();
    let urls = StringFilter {
        has_url: true,
        ..StringFilter::default()
    };
    let inside = files(act, &overview.embedded, summary.files);
    // What a wrapper holds matters more than anything that it is made of.
    let is_wrapper = summary.files <= MAX_WRAPPED;
    html! {
        <div class="overview">
            <div class="lead">
                <div>
                    { verdict::view(*health, summary, &findings, act) }
                    { facts(&overview, summary, act) }
                    if is_wrapper {
                        { inside.clone() }
                    }
                </div>
                if summary.has_stage || summary.is_picture {
                    <Poster view={if summary.has_stage { View::Stage } else { View::Picture }} />
                }
            </div>
            if let Some(breakdown) = &overview.breakdown {
                { breakdown::view(breakdown, act) }
            }
            { explanation(&overview.explanation) }
            <div class="columns">
                { contents(&inventory, act) }
                if !is_wrapper {
                    { inside }
                }
                { texts("URLs", &overview.urls, overview.url_count, urls, act) }
                { texts("Text", &overview.strings, inventory.strings, StringFilter::default(), act) }
            </div>
            if inventory.scripts > 0 {
                <Externals />
            }
            if let Some(sha256) = &summary.sha256 {
                <p class="aside">{ "SHA-256 " }<code class="hash">{ sha256 }</code></p>
            }
        </div>
    }
}

fn facts(overview: &overview::Overview, summary: &Summary, act: &Callback<ViewAction>) -> Html {
    html! {
        <section aria-label="Facts">
            <dl class="figures">
                for (heading, text, path) in &overview.facts {
                    <div><dt>{ heading }</dt><dd>{ field_link(act, text, path) }</dd></div>
                }
                if let Some(entropy) = summary.entropy.as_ref().filter(|_| summary.is_plain_data) {
                    <div><dt>{ "Entropy" }</dt><dd>{ format!("{:.2} of 8 bits a byte", entropy.whole) }</dd></div>
                }
            </dl>
            for space in &overview.alternatives {
                { button(act, "", format!("Download the {}", space.noun).into(), ViewAction::Save(Export::Bytes { space: space.name.clone(), bytes: 0..space.size })) }
            }
        </section>
    }
}

fn contents(inventory: &InventoryCounts, act: &Callback<ViewAction>) -> Html {
    let assets = inventory.assets.iter();
    let assets = assets.map(|&(kind, count)| {
        (
            Count(count, kind.noun()),
            ViewAction::ShowAssets(Some(kind)),
        )
    });
    let others = [
        (
            Count(inventory.scripts, "script"),
            ViewAction::ShowView(View::Scripts),
        ),
        (
            Count(inventory.strings, "string"),
            ViewAction::ShowStrings(StringFilter::default()),
        ),
        (
            Count(inventory.embedded, "file"),
            ViewAction::ShowView(View::Files),
        ),
    ];
    let present = assets.chain(others).filter(|(count, _)| count.0 > 0);
    html! {
        if inventory.has_files() {
            <section aria-label="Contents">
                <h3>{ "Contents " }{ link(act, "Save all as zip", ViewAction::SaveAll) }</h3>
                <div class="held">
                    { for present.map(|(count, action)| button(act, "", count.to_string().into(), action)) }
                </div>
            </section>
        }
    }
}

/// The first of `total` strings, which are those that pass `filter`.
fn texts(
    title: &'static str,
    first: &[Hit],
    total: u64,
    filter: StringFilter,
    act: &Callback<ViewAction>,
) -> Html {
    let show = |hit: &Hit| {
        link(
            act,
            hit.text.clone(),
            ViewAction::ShowLocation(hit.location.clone(), History::Push),
        )
    };
    html! {
        if !first.is_empty() {
            <section class="texts" aria-label={title}>
                <h3>{ title }{ " " }{ link(act, "List all", ViewAction::ShowStrings(filter)) }</h3>
                { links(first.iter().map(show).collect(), total) }
            </section>
        }
    }
}
