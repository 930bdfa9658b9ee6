//! Where each view goes, and what it is given.

use packlens_base::printable;
use packlens_protocol::Target;
use yew::prelude::*;

use super::{Action, History, Message, View, Workspace};
use crate::views::{Banner, Findings, HexView, Inspector, Listing, PacketInspector, StatusBar, Toolbar};
use crate::widgets::Panes;

impl Workspace {
    pub(super) fn layout(&self, context: &Context<Self>) -> Html {
        let Self { remote, summary, selection, hovered, .. } = self;
        // A space that a field opens has a tab for as long as the selection is in it.
        let opened = selection.field.iter().map(|field| &field.space);
        let opened = opened.filter(|opened| summary.spaces.iter().all(|space| space.name != opened.name));
        let spaces: Vec<_> = summary.spaces.iter().chain(opened).cloned().collect();
        let space =
            spaces.iter().find(|space| Some(&space.name) == self.shown_space.as_ref()).or(spaces.first()).cloned();
        let props = context.props();
        let back = match &props.origin {
            Some(origin) => Some((printable(&origin.parent_name), origin.on_leave.clone())),
            None => (!props.others.is_empty()).then(|| ("All files".to_owned(), props.on_home.clone())),
        };
        let script = self.browsing.script.clone().filter(|_| self.view == View::Scripts);
        html! {
            <div class="workspace">
                <Toolbar
                    name={printable(&context.props().file.name())}
                    summary={summary}
                    space={space.clone()}
                    is_running={self.is_running}
                    act={&remote.act}
                    on_choose={&context.props().on_choose}
                    on_home={&context.props().on_home}
                    {back}
                    has_field={selection.field.is_some() || selection.packet.is_some()}
                    fits_a_link={self.is_small_enough_for_a_link(context)}
                />
                <div class="banners">{ context.props().notice.clone() }{ self.banners(context) }</div>
                <Panes
                    tree={self.first_pane()}
                    hex={html! {
                        if let Some(script) = script {
                            <Listing remote={remote.clone()} {script} offset={selection.field.as_ref().map(|field| field.bytes.start)} />
                        } else if let Some(space) = space {
                            <HexView remote={remote.clone()} {summary} {spaces} {space} selection={selection.clone()} hovered={hovered.clone()} coloring={self.coloring} />
                        }
                    }}
                    inspector={match selection.packet.clone().zip(summary.stream.clone()) {
                        Some((selected, stream)) => html! { <PacketInspector {selected} {stream} act={&remote.act} /> },
                        None => html! { <Inspector {summary} selection={selection.clone()} remote={remote.clone()} /> },
                    }}
                    findings={html! { <Findings remote={remote.clone()} {summary} /> }}
                    has_findings={summary.findings > 0}
                />
                <StatusBar selection={selection.clone()} hovered={hovered.clone()} is_waiting={self.wish.is_some() || self.packet_wish.is_some() && summary.analyzing.is_some()} />
                <>{ self.picture(context) }</>
                <>{ self.converter(context) }</>
                <div class="toasts" role="status">
                    if let Some((text, _)) = &self.toast {
                        <p class="toast">{ text }</p>
                    }
                </div>
            </div>
        }
    }

    fn banners(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let go_to =
            |path: String| self.remote.act.reform(move |_| Action::Select(Target::Path(path.clone()), History::Push));
        html! {
            <>
                if let Some(failure) = &self.failure {
                    <Banner>
                        { failure }
                        <button onclick={props.on_reopen.reform(drop)}>{ "Open the file again" }</button>
                    </Banner>
                }
                if let Some(link) = self.foreign_link(context) {
                    <Banner on_dismiss={&props.on_arrival_handled}>
                        <span>
                            if link.file.is_some() { { "The link is cut short, and holds only a part of its file. " } }
                            { "This is not the file that the link was made for. That one's SHA-256 starts with " }
                            <code>{ &link.sha256[..16] }</code>{ "." }
                        </span>
                        if let Some(path) = &link.path {
                            <button onclick={go_to(path.clone())}>{ "Go to " }<code>{ printable(path) }</code>{ " here" }</button>
                        }
                        <button onclick={props.on_choose.reform(drop)}>{ "Choose another file" }</button>
                    </Banner>
                }
                if let Some(problem) = &self.problem {
                    <Banner on_dismiss={context.link().callback(|()| Message::Problem(None))}>{ problem.clone() }</Banner>
                }
            </>
        }
    }
}
