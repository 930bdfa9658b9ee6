//! The bar at the top: the file, its progress, and what can be done with it.

use std::rc::Rc;

use packlens_protocol::contents::Export;
use packlens_protocol::conversion::ConversionTarget;
use packlens_protocol::{SpaceSummary, Summary};
use yew::prelude::*;

use super::focus;
use super::help::Help;
use super::search_box::SearchBox;
use crate::state::{Copied, ViewAction};
use crate::widgets::{Menu, MenuItem};

#[derive(PartialEq, Properties)]
pub struct ToolbarProps {
    pub name: AttrValue,
    pub summary: Rc<Summary>,
    /// The one that the hex view shows.
    pub space: Option<SpaceSummary>,
    pub is_running: bool,
    pub act: Callback<ViewAction>,
    pub on_choose: Callback<()>,
    pub on_home: Callback<()>,
    /// The title and the action of the link to the table, or to the file that embeds this one.
    pub back: Option<(String, Callback<()>)>,
    pub has_hash: bool,
    pub has_selection: bool,
    /// Whether the file is small enough to go inside a link.
    pub fits_a_link: bool,
}

#[component]
pub fn Toolbar(props: &ToolbarProps) -> Html {
    let ToolbarProps {
        name,
        summary,
        space,
        act,
        on_choose,
        on_home,
        back,
        ..
    } = props;
    let is_running = props.is_running;
    let toggle_running = act.reform(move |_| {
        // The button goes when the work is done, and would take the focus with it.
        if !is_running {
            focus(".tree");
        }
        ViewAction::SetRunning(!is_running)
    });
    let download_hint = match (&summary.download_extension, summary.progress) {
        (Some(_), _) => "Save the decompressed data as a file",
        (None, Some(_)) => "Ready when all is decompressed",
        (None, None) => "Nothing could be decompressed",
    };
    let item = |title: &str, about: &str, action: ViewAction| MenuItem {
        title: title.to_owned().into(),
        about: about.to_owned().into(),
        on_choose: Some(act.reform(move |()| action.clone())),
    };
    let conversion = |target: &ConversionTarget| {
        item(
            &format!("As {}", target.title),
            &target.about,
            ViewAction::ShowConverter(target.clone()),
        )
    };
    let show_converter = |target: &ConversionTarget| {
        let target = target.clone();
        act.reform(move |_| ViewAction::ShowConverter(target.clone()))
    };
    let has_download = summary.download_extension.is_some();
    let items: Vec<_> = summary.conversions.iter().map(conversion).collect();
    let mut downloads = items.clone();
    if summary.can_repair {
        let about = "A well-formed, uncompressed copy, with a list of the changes";
        downloads.insert(
            0,
            item(
                "Download repaired",
                about,
                ViewAction::Save(Export::Repaired),
            ),
        );
    }

    let mut copies = Vec::new();
    if props.has_selection {
        let about = "For a bug report: path, value, hex, hash and link";
        copies.push(item(
            "Copy field as Markdown",
            about,
            ViewAction::Copy(Copied::Markdown),
        ));
        copies.push(item(
            "Copy field as JSON",
            "The same, for a program",
            ViewAction::Copy(Copied::Json),
        ));
    }
    let title = "Copy link with the file inside";
    copies.push(if props.fits_a_link {
        item(
            title,
            "Whoever has this link has the file",
            ViewAction::Copy(Copied::LinkWithFile),
        )
    } else {
        MenuItem {
            title: title.into(),
            about: "The file is over the limit of 48,000 bytes".into(),
            on_choose: None,
        }
    });
    html! {
        <header class="toolbar">
            <div class="identity">
                { home_button(on_home) }
                if let Some((name, on_back)) = back {
                    <button class="link back" onclick={on_back.reform(drop)}>
                        { format!("← {name}") }
                    </button>
                }
                <span
                    class="file-name"
                    title={name}
                >
                    { name }
                </span>
                <span class="description">{ &summary.description }</span>
            </div>
            if let Some(progress) = summary.progress {
                <div class={classes!("progress", (!is_running).then_some("stopped"))}>
                    <progress value={progress.to_string()} aria-label="Reading the file" />
                    <span>
                        { format!("{}{:.0}%", if is_running { "" } else { "Stopped at " }, (100.0 * progress).floor()) }
                    </span>
                    <button onclick={toggle_running}>
                        { if is_running { "Cancel" } else { "Resume" } }
                    </button>
                </div>
            }
            <div
                class="actions"
            >
                <SearchBox space={space.clone()} {summary} {act} />
                <button onclick={on_choose.reform(drop)}>{ "Open…" }</button>
                <div class="split-button">
                    <button
                        disabled={!props.has_hash}
                        onclick={act.reform(|_| ViewAction::Copy(Copied::Link))}
                    >
                        { "Copy link" }
                    </button>
                    <Menu label="More ways to share" items={copies} />
                </div>
                <div class="split-button download">
                    <button
                        class="primary"
                        title={download_hint}
                        disabled={!has_download}
                        onclick={act.reform(|_| ViewAction::Save(Export::Unpacked))}
                    >
                        { "Download decompressed" }
                    </button>
                    if has_download && !downloads.is_empty() {
                        <Menu class="primary" label="Download in another form" items={downloads} />
                    }
                </div>
                if let Some(packer) = summary.conversions.first().filter(|_| !has_download) {
                    <div class="split-button pack">
                        <button title={packer.about.clone()} onclick={show_converter(packer)}>
                            { format!("Pack as {}", packer.title) }
                        </button>
                        <Menu label="Pack in another form" {items} />
                    </div>
                }
                <Help
                    {on_choose}
                />
            </div>
        </header>
    }
}

/// The title, which leads to the start screen.
pub fn home_button(on_home: &Callback<()>) -> Html {
    html! {
        <h1>
            <button class="home" title="Back to the start screen" onclick={on_home.reform(drop)}>
                { "Packlens" }
            </button>
        </h1>
    }
}
