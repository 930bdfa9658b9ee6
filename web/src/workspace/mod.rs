//! An open file: its state, and the messages that change it.

mod acting;
mod action;
mod child;
mod export;
mod layout;
mod linking;
mod navigation;
mod packets;
mod picture;
mod reading;
mod rehearsal;
mod selection;
mod sharing;
mod view;

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use packlens_protocol::contents::Extracting;
use packlens_protocol::conversion::Format;
use packlens_protocol::packets::PacketDetail;
use packlens_protocol::permalink::Permalink;
use packlens_protocol::{Coloring, Detail, Located, Summary};
use web_sys::File;
use yew::prelude::*;

use self::child::{Child, Origin};
use self::navigation::Wish;
use self::packets::PacketWish;
use self::view::Browsing;
use crate::browser::intake::Named;
use crate::browser::worker::{Engine, ExportedFile, Worker};
use crate::picture::Subject;
use crate::views::ENCODINGS;
pub use action::{Action, Copied, History};
pub use rehearsal::Rehearsal;
pub use selection::{Caret, PacketSelection, Selection};
pub use view::View;

const TOAST_MILLISECONDS: u32 = 3500;

#[derive(PartialEq, Properties)]
pub struct WorkspaceProps {
    pub file: File,
    pub worker: Worker,
    /// A link that the user has arrived at, and that has yet to be followed.
    pub arrival: Option<Permalink>,
    pub notice: Html,
    pub on_arrival_handled: Callback<()>,
    pub on_hashed: Callback<String>,
    pub on_choose: Callback<()>,
    pub on_reopen: Callback<()>,
    pub on_home: Callback<()>,
    pub engine: Engine,
    /// The files of the table that this one was opened from, if any.
    pub others: Rc<[Named]>,
    #[prop_or_default]
    pub origin: Option<Rc<Origin>>,
    /// Whether nobody sees it, so that it must leave the address alone.
    #[prop_or_default]
    pub is_rehearsal: bool,
}

/// How views reach the file.
#[derive(Clone, PartialEq)]
pub struct Remote {
    pub worker: Worker,
    pub act: Callback<Action>,
    /// Goes up when more has been read, so that answers may have changed.
    pub revision: u32,
    /// What comes before its paths if it is embedded: its own path, and a slash.
    pub prefix: AttrValue,
}

pub struct Workspace {
    remote: Remote,
    summary: Rc<Summary>,
    refreshed_at: f64,
    is_running: bool,
    is_stepping: bool,
    /// Goes up when rows may have been folded or unfolded.
    folds: u32,
    view: View,
    browsing: Browsing,
    child: Option<Child>,
    /// How many files the zip has, while one is being made.
    extracted: Option<u64>,
    coloring: Coloring,
    shown_space: Option<String>,
    selection: Selection,
    /// A selection that waits for reading to get that far.
    wish: Option<Wish>,
    packet_wish: Option<PacketWish>,
    /// That of an old movie's text, unless it is the default.
    encoding: Option<String>,
    hovered: Option<Rc<Detail>>,
    /// What the bitplane viewer showed last, and whether it is open.
    picture: Option<(Subject, bool)>,
    converting: Option<Format>,
    problem: Option<String>,
    failure: Option<String>,
    toast: Option<(String, Timeout)>,
}

pub enum Message {
    Act(Action),
    Stepped(Box<Summary>),
    Located(Wish, Located),
    PacketLocated(PacketWish, Located<PacketDetail>),
    Hovered(Located),
    EncodingSet(Option<String>, History),
    Toast(Option<String>),
    Problem(Option<String>),
    Extracted(Extracting),
    Unwrapped(String, ExportedFile, Box<Permalink>),
    ChildArrived,
    LeaveChild,
    CloseConverter,
    ClosePicture,
    Failed(String),
}

impl Message {
    fn toast(text: &str) -> Self {
        Self::Toast(Some(text.to_owned()))
    }
}

impl Component for Workspace {
    type Message = Message;
    type Properties = WorkspaceProps;

    fn create(context: &Context<Self>) -> Self {
        let (WorkspaceProps { file, worker, origin, .. }, link) = (context.props(), context.link());
        worker.open(file, link.callback(Message::Failed));
        let prefix = origin.as_ref().map(|origin| format!("{}/", origin.path)).unwrap_or_default().into();
        let mut workspace = Self {
            remote: Remote { worker: worker.clone(), act: link.callback(Message::Act), revision: 0, prefix },
            summary: Rc::new(Summary { progress: Some(0.0), analyzing: Some(0.0), ..Summary::default() }),
            refreshed_at: 0.0,
            is_running: true,
            is_stepping: false,
            folds: 0,
            view: View::Fields,
            browsing: Browsing::default(),
            child: None,
            extracted: None,
            coloring: Coloring::Fields,
            shown_space: None,
            selection: Selection::default(),
            wish: None,
            packet_wish: None,
            encoding: None,
            hovered: None,
            picture: None,
            converting: None,
            problem: None,
            failure: None,
            toast: None,
        };
        workspace.step(context);
        workspace
    }

    fn changed(&mut self, context: &Context<Self>, old: &WorkspaceProps) -> bool {
        if context.props().arrival != old.arrival {
            self.follow_arrival(context);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Act(action) => return self.act(context, action),
            Message::Stepped(summary) => return self.stepped(context, *summary),
            Message::Located(wish, located) => self.located(context, wish, located),
            Message::PacketLocated(wish, located) => self.packet_located(context, &wish, located),
            Message::Hovered(located) => {
                let hovered = if let Located::Found(detail) = located { Some(detail.into()) } else { None };
                return std::mem::replace(&mut self.hovered, hovered) != self.hovered;
            }
            Message::EncodingSet(None, _) => {
                self.problem = Some("The link names a text encoding that is not known.".into());
            }
            Message::EncodingSet(name, history) => {
                self.encoding = name.filter(|name| name != ENCODINGS[0].0);
                self.remote.revision += 1;
                self.refresh_selection(context);
                self.update_address(context, history);
            }
            Message::Toast(text) => {
                let link = context.link().clone();
                let timer = Timeout::new(TOAST_MILLISECONDS, move || link.send_message(Message::Toast(None)));
                self.toast = text.map(|text| (text, timer));
            }
            Message::CloseConverter => self.converting = None,
            Message::ClosePicture => self.picture = self.picture.take().map(|(subject, _)| (subject, false)),
            Message::Problem(problem) => self.problem = problem,
            Message::Extracted(extracting) => self.extract(context, extracting),
            Message::Unwrapped(path, made, arrival) => self.open_child(context, path, made, *arrival),
            Message::ChildArrived => self.child.iter_mut().for_each(|child| child.arrival = None),
            Message::LeaveChild => {
                self.child = None;
                self.update_address(context, History::Push);
            }
            Message::Failed(reason) => (self.failure, self.is_running, self.is_stepping) = (Some(reason), false, false),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        self.child.as_ref().map_or_else(|| self.layout(context), |child| child.view(context))
    }
}
