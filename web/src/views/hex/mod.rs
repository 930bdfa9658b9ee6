//! The hex view: a tab for each space, and its bytes.

mod grid;
mod input;
mod marks;
mod row;

use std::rc::Rc;

use packlens_protocol::{Detail, SpaceSummary};
use yew::prelude::*;

use self::grid::Grid;
use crate::workspace::{Action, Remote, Selection};

#[derive(PartialEq, Properties)]
pub struct HexViewProps {
    pub remote: Remote,
    pub spaces: Vec<SpaceSummary>,
    /// The one to show.
    pub space: SpaceSummary,
    pub selection: Selection,
    pub hovered: Option<Rc<Detail>>,
}

#[component]
pub fn HexView(HexViewProps { remote, spaces, space, selection, hovered }: &HexViewProps) -> Html {
    let tab = |tab: &SpaceSummary| {
        let name = tab.name.clone();
        html! {
            <button aria-pressed={(name == space.name).to_string()} onclick={remote.act.reform(move |_| Action::ShowSpace(name.clone()))}>
                { &tab.title }
            </button>
        }
    };
    let hovered = hovered.as_ref().filter(|field| field.space.name == space.name).map(|field| field.bytes.clone());
    html! {
        <>
            <div class="pane-bar">
                <div class="tabs" role="group" aria-label="Which bytes to show">{ for spaces.iter().map(tab) }</div>
                <button class="quiet tools" title="See these bytes as bitplanes" onclick={remote.act.reform(|_| Action::ShowPicture)}>{ "Picture" }</button>
                <button
                    class="quiet"
                    disabled={selection.bytes().is_none_or(|(selected, bytes)| selected.name != space.name || bytes.is_empty())}
                    onclick={remote.act.reform(|_| Action::CopyHex)}
                >
                    { "Copy as hex" }
                </button>
            </div>
            <Grid remote={remote.clone()} space={space.clone()} selection={selection.clone()} {hovered} />
        </>
    }
}
