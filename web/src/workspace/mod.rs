//! An open file: its state, and what each action does to it.

mod action;
mod child;
mod export;
mod layout;
mod navigation;
mod packets;
mod picture;
mod rehearsal;
mod selection;
mod sharing;
mod view;

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use js_sys::Date;
use packlens_protocol::contents::Extracting;
use packlens_protocol::conversion::Format;
use packlens_protocol::packets::PacketDetail;
use packlens_protocol::permalink::Permalink;
use packlens_protocol::{Coloring, Detail, Located, Request, Summary};
use web_sys::File;
use yew::prelude::*;

use self::child::{Child, Origin};
use self::navigation::Wish;
use self::packets::PacketWish;
use self::view::Browsing;
use crate::browser::intake::Named;
use crate::browser::worker::{Engine, Made, Worker};
use crate::picture::Subject;
use crate::views::ENCODINGS;
pub use action::{Action, Copied, History};
pub use rehearsal::Rehearsal;
pub use selection::{Caret, PacketSelection, Selection};
pub use view::View;

/// While a file is being read, the views catch up this often.
const REFRESH_MILLISECONDS: f64 = 100.0;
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
    Unwrapped(String, Made, Box<Permalink>),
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
            summary: Rc::new(Summary { progress: Some(0.0), studying: Some(0.0), ..Summary::default() }),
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
            Message::Failed(reason) => (self.failure, self.is_running) = (Some(reason), false),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        self.child.as_ref().map_or_else(|| self.layout(context), |child| child.view(context))
    }
}

impl Workspace {
    /// Returns whether anything looks different yet.
    fn act(&mut self, context: &Context<Self>, action: Action) -> bool {
        match action {
            Action::Select(target, history) => self.seek_in_tree(context, Wish::field(target, history)),
            Action::ShowPlace { path, offset } => self.seek_in_tree(context, Wish::place(path, offset)),
            Action::Inspect(target) => self.seek(context, Wish::field(target, History::Push)),
            Action::ShowSpot(spot, history) => self.seek(context, Wish::spot(spot, history)),
            Action::ShowOverview => {
                self.select_nothing();
                self.update_address(context, History::Push);
            }
            Action::ShowScript(script) => self.browse(View::Scripts).script = Some(script),
            Action::ShowStrings(filter) => self.browse(View::Strings).filter = filter,
            Action::ShowAssets(kind) => self.browse(View::Assets).kind = kind,
            Action::Search(query) => self.browse(View::Results).query = Some(query),
            Action::ShowPacket(target, history) => {
                self.seek_packet(context, PacketWish { target, step: None, history });
            }
            Action::MovePacket(by) => self.move_packet(context, by, None),
            Action::ShowStep(step) => self.show_step(context, step),
            Action::MoveStep(by) => self.move_step(context, by),
            Action::ShowView(view) => self.show_view(context, view),
            Action::SetColoring(coloring) => self.coloring = coloring,
            Action::MoveCaret(caret, history) => self.move_caret(context, caret, history),
            Action::Hover(target) => {
                self.hover(context, target);
                return false;
            }
            Action::SetExpanded { path, expanded } => {
                self.remote.worker.ask(Request::SetExpanded { path, expanded }, |()| {});
                self.folds += 1;
            }
            Action::SetFilter(kind) => {
                self.remote.worker.ask(Request::SetFilter(kind), |()| {});
                self.set_view(View::Fields);
                self.folds += 1;
            }
            Action::SetEncoding(label) => self.set_encoding(context, label, History::Replace),
            Action::ShowSpace(space) => self.shown_space = Some(space),
            Action::SetRunning(is_running) => {
                self.is_running = is_running;
                self.step(context);
            }
            Action::ShowPicture => self.picture = self.picture_subject().map(|subject| (subject, true)),
            Action::Copy(copied) => self.copy(context, copied),
            Action::Convert(format) => self.converting = Some(format),
            Action::Save(product) => self.save(context, product),
            Action::SaveAll if self.extracted.is_some() => {}
            Action::SaveAll => self.extract(context, Extracting { is_busy: true, ..Extracting::default() }),
        }
        true
    }

    fn set_encoding(&self, context: &Context<Self>, label: String, history: History) {
        let link = context.link().clone();
        self.remote
            .worker
            .ask(Request::SetEncoding(label), move |name| link.send_message(Message::EncodingSet(name, history)));
    }

    fn step(&mut self, context: &Context<Self>) {
        if self.is_running && !self.is_stepping && self.summary.studying.is_some() {
            self.is_stepping = true;
            let stepped = context.link().callback(Message::Stepped);
            let request = if self.summary.progress.is_some() { Request::Step } else { Request::Study };
            self.remote.worker.ask(request, move |summary| stepped.emit(summary));
        }
    }

    fn stepped(&mut self, context: &Context<Self>, summary: Summary) -> bool {
        let new_hash = summary.sha256.clone().filter(|_| self.summary.sha256.is_none());
        let has_just_read_all =
            self.summary.progress.is_some() && summary.progress.is_none() || self.summary.holdings != summary.holdings;
        (self.summary, self.is_stepping) = (summary.into(), false);
        self.step(context);
        if let Some(sha256) = new_hash {
            context.props().on_hashed.emit(sha256);
            self.take_address(context);
        }

        // The first steps all show, so that the first rows of the movie never wait for the interval.
        let is_due = self.remote.revision < 4
            || has_just_read_all
            || !self.is_stepping
            || Date::now() - self.refreshed_at >= REFRESH_MILLISECONDS;
        if is_due {
            (self.remote.revision, self.refreshed_at) = (self.remote.revision + 1, Date::now());
            self.refresh_selection(context);
        }
        is_due
    }
}
