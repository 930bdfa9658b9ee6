//! Which view the first pane shows.

use packlens_protocol::packets::PacketTarget;
use packlens_protocol::{Coloring, Summary};
use yew::prelude::*;

use super::packets::PacketWish;
use super::{Action, History, Workspace};
use crate::views::{PacketList, SizesView, Tree};
use crate::widgets::tabs;

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Fields,
    Packets,
    Sizes,
}

impl View {
    /// Those that have something to show for this file.
    fn offered(summary: &Summary) -> impl Iterator<Item = (Self, &'static str)> {
        let (has_packets, has_tags) = (summary.stream.is_some(), !summary.tag_kinds.is_empty());
        [
            (Self::Fields, "Fields", true),
            (Self::Packets, "Packets", has_packets),
            (Self::Sizes, "Sizes", has_packets || has_tags),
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
                View::Fields => Coloring::Fields,
            };
        }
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
        let Self { remote, summary, selection, .. } = self;
        let tabs = tabs(
            "tabs",
            "Which view to show",
            View::offered(summary),
            &self.view,
            &remote.act.reform(Action::ShowView),
        );
        let hovered_path = self.hovered.as_ref().map(|field| AttrValue::from(field.node.path.clone()));
        let view = match (self.view, summary.stream.clone(), summary.studying) {
            (View::Packets, Some(stream), _) => {
                let selected = selection.packet.as_ref().map(|selected| selected.detail.packet.number);
                html! { <PacketList remote={remote.clone()} {stream} {selected} /> }
            }
            (View::Sizes, _, None) => {
                html! { <SizesView remote={remote.clone()} selected={selection.field.as_ref().map(|field| field.node.path.clone())} /> }
            }
            (View::Sizes, _, Some(done)) => {
                html! { <label class="waiting">{ "Adding up" }<progress value={done.to_string()} /></label> }
            }
            _ => html! {
                <Tree remote={remote.clone()} folds={self.folds} selection={selection.clone()} encoding={self.encoding.clone()} {summary} {hovered_path} />
            },
        };
        html! { <><div class="pane-bar">{ tabs }</div>{ view }</> }
    }
}
