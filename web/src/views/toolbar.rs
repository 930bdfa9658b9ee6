//! The bar at the top: the file, its progress, and what can be done with it.

use std::rc::Rc;

use packlens_protocol::contents::Export;
use packlens_protocol::conversion::Format;
use packlens_protocol::{SpaceSummary, Summary};
use yew::prelude::*;

use super::help::Help;
use super::search_box::SearchBox;
use super::{converter, focus};
use crate::widgets::{Menu, MenuItem};
use crate::workspace::{Action, Copied};

#[derive(PartialEq, Properties)]
pub struct ToolbarProps {
    pub name: AttrValue,
    pub summary: Rc<Summary>,
    /// The one that the hex view shows.
    pub space: Option<SpaceSummary>,
    pub is_running: bool,
    pub act: Callback<Action>,
    pub on_choose: Callback<()>,
    pub on_home: Callback<()>,
    /// What lies behind this file, and the way there.
    pub back: Option<(String, Callback<()>)>,
    pub has_field: bool,
    pub fits_a_link: bool,
}

#[component]
pub fn Toolbar(
    ToolbarProps { name, summary, space, is_running, act, on_choose, on_home, back, has_field, fits_a_link }: &ToolbarProps,
) -> Html {
    let is_running = *is_running;
    let toggle_running = act.reform(move |_| {
        // The button goes when the work is done, and would take the focus with it.
        if !is_running {
            focus(".tree");
        }
        Action::SetRunning(!is_running)
    });
    let download_hint = match (&summary.download_extension, summary.progress) {
        (Some(_), _) => "Save the decompressed data as a file",
        (None, Some(_)) => "Ready when all is decompressed",
        (None, None) => "Nothing could be decompressed",
    };
    let conversion = |&format| {
        let (title, about) = converter::words(format);
        MenuItem { title, about, on_choose: act.reform(move |()| Action::Convert(format)) }
    };
    let items: Vec<_> = summary.conversions.iter().map(conversion).collect();
    let repair = MenuItem {
        title: "Download repaired",
        about: "A well-formed FWS, with a list of the changes",
        on_choose: act.reform(|()| Action::Save(Export::Repaired)),
    };
    let downloads: Vec<_> = [repair].into_iter().chain(items.clone()).collect();
    let copies = [
        (Copied::Markdown, "Copy field as Markdown", "For a bug report: path, value, hex, hash and link", *has_field),
        (Copied::Json, "Copy field as JSON", "The same, for a program", *has_field),
        (Copied::LinkWithFile, "Copy link with the file inside", "Whoever has this link has the file", *fits_a_link),
    ];
    let copy = |(copied, title, about, is_offered): (Copied, _, _, bool)| {
        is_offered.then(|| MenuItem { title, about, on_choose: act.reform(move |()| Action::Copy(copied)) })
    };
    let copies: Vec<_> = copies.into_iter().filter_map(copy).collect();
    html! {
        <header class="toolbar">
            <div class="identity">
                <h1><button class="home" title="Back to the start screen" onclick={on_home.reform(drop)}>{ "Packlens" }</button></h1>
                if let Some((name, on_back)) = back {
                    <button class="link back" onclick={on_back.reform(drop)}>{ format!("← {name}") }</button>
                }
                <span class="file-name" title={name}>{ name }</span>
                <span class="description">{ &summary.description }</span>
            </div>
            if let Some(progress) = summary.progress {
                <div class={classes!("progress", (!is_running).then_some("stopped"))}>
                    <progress value={progress.to_string()} aria-label="Reading the file" />
                    <span>{ format!("{}{:.0}%", if is_running { "" } else { "Stopped at " }, (100.0 * progress).floor()) }</span>
                    <button onclick={toggle_running}>
                        { if is_running { "Cancel" } else { "Resume" } }
                    </button>
                </div>
            }
            <div class="actions">
                <SearchBox space={space.clone()} {summary} {act} />
                <button onclick={on_choose.reform(drop)}>{ "Open…" }</button>
                <div class="split-button">
                    <button disabled={summary.sha256.is_none()} onclick={act.reform(|_| Action::Copy(Copied::Link))}>{ "Copy link" }</button>
                    <Menu label="More ways to share" items={copies} />
                </div>
                <div class="split-button download">
                    <button class="primary" title={download_hint} disabled={summary.download_extension.is_none()} onclick={act.reform(|_| Action::Save(Export::Unpacked))}>
                        { "Download decompressed" }
                    </button>
                    if summary.conversions.contains(&Format::Fws) {
                        <Menu class="primary" label="Download in another form" items={downloads} />
                    }
                </div>
                if summary.conversions.contains(&Format::Pak) {
                    <div class="split-button pack">
                        <button title="Pack this file with Bytekiller" onclick={act.reform(|_| Action::Convert(Format::Pak))}>{ "Pack as .Pak" }</button>
                        <Menu label="Pack in another form" {items} />
                    </div>
                }
                <Help {on_choose} />
            </div>
        </header>
    }
}
