//! The bar at the top: the file, and what can be done with it.

use std::rc::Rc;

use packlens_protocol::{SpaceSummary, Summary};
use yew::prelude::*;

use super::Health;
use super::search_box::SearchBox;
use crate::state::{Action, Dialog};
use crate::widgets::{Command, Menu};

#[derive(PartialEq, Properties)]
pub struct ToolbarProps {
    pub name: AttrValue,
    pub summary: Rc<Summary>,
    pub health: Health,
    pub on_findings: Callback<()>,
    /// The one that the hex view shows.
    pub space: Option<SpaceSummary>,
    /// The title and the action of the link to the table, or to the file that embeds this one.
    pub back: Option<(String, Callback<()>)>,
    pub copy: Command,
    pub other_copies: Vec<Command>,
    pub download: Command,
    pub other_downloads: Vec<Command>,
    pub dispatch: Callback<Action>,
}

#[component]
pub fn Toolbar(props: &ToolbarProps) -> Html {
    let ToolbarProps {
        name,
        summary,
        dispatch,
        ..
    } = props;
    html! {
        <header class="toolbar">
            <div class="identity">
                { home_button(dispatch) }
                if let Some((name, on_back)) = &props.back {
                    <button class="link back" title={name.clone()} onclick={on_back.reform(drop)}>
                        { "← " }<span>{ name }</span>
                    </button>
                }
                <span class="file-name" title={name}>{ name }</span>
                if props.health == Health::Damaged {
                    <button class="damaged" title="Go to the findings (F)" onclick={props.on_findings.reform(drop)}>
                        { "Damaged" }
                    </button>
                }
                <span class="description" title={summary.description.clone()}>{ &summary.description }</span>
            </div>
            <SearchBox space={props.space.clone()} {summary} />
            <div class="actions">
                <button class="open" title="Open a file (Ctrl+O)" onclick={dispatch.reform(|_| Action::ChooseFile)}>
                    { "Open…" }
                </button>
                <div class="split-button">
                    { props.copy.button("") }
                    <Menu label="More ways to share" items={props.other_copies.clone()} />
                </div>
                { downloads(props) }
            </div>
            { commands_button(dispatch) }
        </header>
    }
}

/// A file that has nothing to decompress can be packed instead.
fn downloads(
    ToolbarProps {
        download,
        other_downloads,
        ..
    }: &ToolbarProps,
) -> Html {
    let items = other_downloads.clone();
    html! {
        <>
            <div class="split-button download">
                { download.button("primary") }
                if download.run.is_some() && !items.is_empty() {
                    <Menu class="primary" label="Download in another form" items={items.clone()} />
                }
            </div>
            if let Some(packer) = other_downloads.first().filter(|_| download.run.is_none()) {
                <div class="split-button pack">
                    { packer.button("") }
                    <Menu label="Pack in another form" {items} />
                </div>
            }
        </>
    }
}

/// The title, which leads to the start screen.
pub fn home_button(dispatch: &Callback<Action>) -> Html {
    html! {
        <h1>
            <button class="home" title="Back to the start screen" onclick={dispatch.reform(|_| Action::GoHome)}>
                { "Packlens" }
            </button>
        </h1>
    }
}

/// The button that opens the command palette.
pub fn commands_button(dispatch: &Callback<Action>) -> Html {
    html! {
        <button
            class="commands"
            title="All commands, with their keys (Ctrl+K)"
            onclick={dispatch.reform(|_| Action::ShowDialog(Dialog::Commands))}
        >
            { "Commands" }
        </button>
    }
}
