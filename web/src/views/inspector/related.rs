//! The asset, script, uses and embedded files that belong to the selected field.

use packlens_base::Count;
use packlens_protocol::contents::{Embedded, Export, Related};
use packlens_protocol::{Target, request};
use yew::prelude::*;

use super::uses::Uses;
use crate::remote::{use_remote, use_reply};
use crate::state::{View, ViewAction};
use crate::views::contents::Preview;
use crate::views::{button, link};

#[derive(PartialEq, Properties)]
pub struct RelationsProps {
    pub path: String,
}

#[component]
pub fn Relations(RelationsProps { path }: &RelationsProps) -> Html {
    let remote = use_remote();
    let related = use_reply(request::Related { path: path.clone() }, remote.revision);
    let related = related.unwrap_or_default();
    let act = &remote.act;
    let Related {
        asset,
        focus,
        is_on_stage,
        script,
        text,
        use_count,
        embedded,
        embedded_count,
        ..
    } = &*related;
    html! {
        <>
            if let Some(asset) = asset {
                <section class="asset" aria-label="Asset">
                    <Preview asset={asset.clone()} focus={*focus} />
                    { button(act, "", format!("Save {}", asset.kind.map_or("", |kind| kind.noun())).into(), ViewAction::Save(Export::Asset { number: asset.number, focus: None })) }
                    if asset.has_glyphs {
                        { button(act, "", "Save as TrueType".into(), ViewAction::Save(Export::TrueType(asset.number))) }
                    }
                </section>
            }
            if *is_on_stage {
                <p class="to-stage">{ link(act, "Show on the stage", ViewAction::ShowView(View::Stage)) }</p>
            }
            if let Some(text) = text {
                <dl class="facts">
                    <dt>{ "Text" }</dt>
                    <dd class="stored">{ text }</dd>
                </dl>
            }
            if let Some(script) = script {
                <dl class="facts">
                    <dt>{ "Listing" }</dt>
                    <dd>
                        { link(act, script.title.clone(), ViewAction::ShowScript(script.clone())) }
                    </dd>
                </dl>
            }
            { files(act, embedded, *embedded_count) }
            if let Some(total) = *use_count {
                <Uses key={related.path.clone()} path={related.path.clone()} {total} />
            }
        </>
    }
}

/// Lists the first of `total` embedded files.
pub fn files(act: &Callback<ViewAction>, files: &[Embedded], total: u64) -> Html {
    let file = |Embedded {
                    number,
                    path,
                    title,
                    about,
                    ..
                }: &Embedded| {
        html! {
            <>
                { link(act, format!("Open {title}"), ViewAction::Inspect(Target::File(path.clone()))) }
                { " · " }
                { link(act, "Save", ViewAction::Save(Export::Embedded(*number))) }
                <p class="aside">{ about }</p>
            </>
        }
    };
    html! {
        if total > 0 {
            <section aria-label="Files inside">
                <h3>{ format!("{} inside", Count(total, "file")) }</h3>
                { links(files.iter().map(file).collect(), total) }
            </section>
        }
    }
}

/// Lists the first of `total` items.
pub fn links(items: Vec<Html>, total: u64) -> Html {
    let more = total.saturating_sub(items.len() as u64);
    html! {
        <ul class="links">
            for item in items {
                <li>{ item }</li>
            }
            if more > 0 {
                <li class="aside">{ format!("and {} more", Count(more, "")) }</li>
            }
        </ul>
    }
}
