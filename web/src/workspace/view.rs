//! Which view the first pane shows.

use packlens_protocol::contents::{AssetKind, InventoryItem, StringFilter};
use packlens_protocol::packets::PacketTarget;
use packlens_protocol::query::Query;
use packlens_protocol::{Coloring, Summary};
use yew::prelude::*;

use super::packets::PacketWish;
use super::{Action, History, Workspace};
use crate::views::{Gallery, PacketList, Results, Scripts, SizesView, Strings, Tree};
use crate::widgets::tabs;

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Fields,
    Packets,
    Sizes,
    Strings,
    Scripts,
    Assets,
    Results,
}

/// What the lists show. It outlasts a change of view.
#[derive(Default)]
pub struct Browsing {
    pub filter: StringFilter,
    pub script: Option<InventoryItem>,
    pub kind: Option<AssetKind>,
    pub query: Option<Query>,
}

impl View {
    /// Those that have something to show for this file.
    fn offered(summary: &Summary, has_results: bool) -> impl Iterator<Item = (Self, &'static str)> {
        let (has_packets, has_tags) = (summary.stream.is_some(), !summary.tag_kinds.is_empty());
        let holdings = summary.inventory.clone().unwrap_or_default();
        [
            (Self::Fields, "Fields", true),
            (Self::Packets, "Packets", has_packets),
            (Self::Sizes, "Sizes", has_packets || has_tags),
            (Self::Strings, "Strings", holdings.strings > 0),
            (Self::Scripts, "Scripts", holdings.scripts > 0),
            (Self::Assets, "Assets", !holdings.assets.is_empty()),
            (Self::Results, "Results", has_results),
        ]
        .into_iter()
        .filter_map(|(view, title, is_offered)| is_offered.then_some((view, title)))
    }
}

impl Workspace {
    /// The hex view's colours follow, until the user chooses others.
    pub(super) fn set_view(&mut self, view: View) {
        if std::mem::replace(&mut self.view, view) != view {
            self.coloring = match view {
                View::Packets => Coloring::Packets,
                View::Sizes => Coloring::Cost,
                _ => Coloring::Fields,
            };
        }
    }

    /// Turns to a list, whose settings are about to change.
    pub(super) fn browse(&mut self, view: View) -> &mut Browsing {
        self.set_view(view);
        &mut self.browsing
    }

    /// Turns to `view`, and takes the selection along.
    pub(super) fn show_view(&mut self, context: &Context<Self>, view: View) {
        self.set_view(view);
        match (view, self.selection.caret.clone(), self.selection.packet.is_some()) {
            (View::Packets, caret, false) => {
                let in_output = caret
                    .filter(|caret| self.summary.stream.as_ref().is_some_and(|stream| stream.space == caret.space));
                let byte = in_output.map(|caret| PacketTarget::Byte { space: caret.space, offset: caret.offset });
                let target = byte.unwrap_or(PacketTarget::Number(0));
                self.seek_packet(context, PacketWish { target, step: None, history: History::Push });
            }
            (View::Fields, Some(caret), true) => self.move_caret(context, caret, History::Push),
            (View::Sizes, None, _) => self.shown_space = self.summary.spaces.last().map(|space| space.name.clone()),
            _ => {}
        }
    }

    pub(super) fn first_pane(&self) -> Html {
        let Self { remote, summary, selection, browsing, .. } = self;
        let path = selection.field.as_ref().map(|field| field.node.path.clone());
        let tabs = tabs(
            "tabs",
            "Which view to show",
            View::offered(summary, self.browsing.query.is_some()),
            &self.view,
            &remote.act.reform(Action::ShowView),
        );
        let hovered_path = self.hovered.as_ref().map(|field| AttrValue::from(field.node.path.clone()));
        let view = match (self.view, summary.stream.clone(), summary.analyzing) {
            (View::Packets, Some(stream), _) => {
                let selected = selection.packet.as_ref().map(|selected| selected.detail.packet.number);
                html! { <PacketList remote={remote.clone()} {stream} {selected} /> }
            }
            (View::Sizes, _, None) => {
                html! { <SizesView remote={remote.clone()} selected={path} /> }
            }
            (View::Sizes, _, Some(done)) => {
                html! { <label class="waiting">{ "Adding up" }<progress value={done.to_string()} /></label> }
            }
            (View::Strings, ..) => html! { <Strings remote={remote.clone()} filter={browsing.filter.clone()} /> },
            (View::Scripts, ..) => {
                html! { <Scripts remote={remote.clone()} shown={browsing.script.as_ref().map(|script| script.number)} /> }
            }
            (View::Assets, ..) => html! {
                <Gallery remote={remote.clone()} {summary} kind={browsing.kind} selected={path} extracted={self.extracted} />
            },
            (View::Results, ..) => html! {
                for query in browsing.query.iter().cloned() {
                    <Results key={query.to_string()} remote={remote.clone()} query={query.clone()} is_ready={summary.inventory.is_some()} />
                }
            },
            _ => html! {
                <Tree remote={remote.clone()} folds={self.folds} selection={selection.clone()} encoding={self.encoding.clone()} {summary} {hovered_path} />
            },
        };
        let is_taking_stock = self.is_running && summary.progress.is_none() && summary.inventory.is_none();
        html! {
            <>
                <div class="pane-bar">{ tabs }if is_taking_stock { <span class="coming">{ "Finding text and assets…" }</span> }</div>
                { view }
            </>
        }
    }
}
