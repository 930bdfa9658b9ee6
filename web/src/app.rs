//! Which file is open, and which link the user has arrived at.

use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use packlens_base::printable;
use packlens_protocol::permalink::Permalink;
use web_sys::{File, HtmlInputElement};
use yew::prelude::*;

use crate::browser::intake::{Given, Named};
use crate::browser::tabs::{Said, Tabs};
use crate::browser::worker::{Engine, Worker};
use crate::browser::{self, address, intake, transfer};
use crate::collection::Collection;
use crate::samples;
use crate::views::{Banner, Start};
use crate::workspace::{Rehearsal, Workspace};

/// Starting a worker at once would hold up the first rows of the file that has just been opened.
const SPARE_DELAY_MILLISECONDS: u32 = 500;
const REHEARSAL_MILLISECONDS: u32 = 700;

#[derive(PartialEq, Properties)]
pub struct AppProps {
    pub engine: Engine,
}

pub struct App {
    open: Option<OpenFile>,
    /// Already started, so that the next file does not wait for it.
    spare_worker: Option<Worker>,
    /// A link that has yet to be followed.
    arrival: Option<Permalink>,
    /// The hash of each file that this tab has opened, so that Back can return to it. A `File` is only a handle.
    visited: Vec<(String, File)>,
    notice: Option<String>,
    is_dragging: bool,
    chooser: NodeRef,
    folder_chooser: NodeRef,
    /// Many files, under a number of their own. Their table waits behind any one of them that is open.
    collection: Option<(u32, Rc<[Named]>)>,
    rehearsal: Option<Rehearsal>,
    tabs: Option<Tabs>,
    _listeners: Vec<EventListener>,
}

struct OpenFile {
    serial: u32,
    file: File,
    worker: Worker,
}

pub enum Message {
    Choose,
    ChooseFolder,
    Open(Given),
    CloseCollection,
    Reopen,
    GoHome,
    StartSpare,
    EndRehearsal,
    Heard(Said),
    Hashed(String),
    Navigated,
    ArrivalHandled,
    Dragging(bool),
    Dismiss,
}

impl Component for App {
    type Message = Message;
    type Properties = AppProps;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        let mut listeners = Vec::from(intake::watch(&link.callback(Message::Open), &link.callback(Message::Dragging)));
        listeners.push(browser::listen("popstate", move |_: &Event| link.send_message(Message::Navigated)));
        let mut app = Self {
            open: None,
            spare_worker: Some(Worker::start(&context.props().engine)),
            arrival: None,
            visited: Vec::new(),
            notice: None,
            is_dragging: false,
            chooser: NodeRef::default(),
            folder_chooser: NodeRef::default(),
            collection: None,
            rehearsal: None,
            tabs: Tabs::join(context.link().callback(Message::Heard)),
            _listeners: listeners,
        };
        app.arrive(context);
        app
    }

    fn rendered(&mut self, context: &Context<Self>, is_first: bool) {
        if is_first && self.open.is_none() {
            let link = context.link().clone();
            self.rehearsal = Some(Rehearsal::start(&context.props().engine));
            Timeout::new(REHEARSAL_MILLISECONDS, move || link.send_message(Message::EndRehearsal)).forget();
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Choose => self.chooser.cast::<HtmlInputElement>().iter().for_each(|chooser| chooser.click()),
            Message::Open(files) => self.take_in(context, &files),
            Message::ChooseFolder => {
                self.folder_chooser.cast::<HtmlInputElement>().iter().for_each(|chooser| chooser.click());
            }
            Message::CloseCollection => self.collection = None,
            Message::Reopen => {
                self.arrival = address::arrived_at().ok().flatten();
                if let Some(file) = self.open.as_ref().map(|open| open.file.clone()) {
                    self.open(context, file);
                }
            }
            Message::Hashed(sha256) => self.visited.extend(self.open.as_ref().map(|open| (sha256, open.file.clone()))),
            Message::GoHome => {
                address::push(None);
                self.close();
            }
            Message::StartSpare => {
                self.spare_worker.get_or_insert_with(|| Worker::start(&context.props().engine));
                return false;
            }
            Message::EndRehearsal => self.rehearsal = None,
            Message::Heard(said) => self.hear(context, said),
            Message::Navigated => self.arrive(context),
            Message::ArrivalHandled => self.arrival = None,
            Message::Dragging(is_dragging) => {
                return std::mem::replace(&mut self.is_dragging, is_dragging) != is_dragging;
            }
            Message::Dismiss => self.notice = None,
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let on_chosen = link.callback(|event: Event| {
            let chooser: HtmlInputElement = event.target_unchecked_into();
            let files = intake::files_of(chooser.files().as_ref());
            // Otherwise choosing the same file again would go unnoticed.
            chooser.set_value("");
            Message::Open(Ok(files))
        });
        let on_choose = link.callback(|()| Message::Choose);
        let notice = html! {
            if let Some(notice) = &self.notice {
                <Banner on_dismiss={link.callback(|()| Message::Dismiss)}>{ notice.clone() }</Banner>
            }
        };
        html! {
            <>
                <input type="file" multiple=true hidden=true ref={&self.chooser} onchange={&on_chosen} />
                <input type="file" webkitdirectory=true hidden=true ref={&self.folder_chooser} onchange={on_chosen} />
                if let Some((serial, files)) = &self.collection {
                    <Collection
                        key={*serial}
                        files={files.clone()}
                        engine={context.props().engine.clone()}
                        is_hidden={self.open.is_some() || self.arrival.is_some()}
                        on_open={link.callback(|file| Message::Open(Ok(vec![Named::from(file)])))}
                        on_close={link.callback(|()| Message::CloseCollection)}
                    />
                }
                if let Some(OpenFile { serial, file, worker }) = &self.open {
                    <Workspace
                        key={*serial}
                        file={file.clone()}
                        worker={worker.clone()}
                        arrival={self.arrival.clone()}
                        on_arrival_handled={link.callback(|()| Message::ArrivalHandled)}
                        on_hashed={link.callback(Message::Hashed)}
                        on_reopen={link.callback(|()| Message::Reopen)}
                        on_home={link.callback(|()| Message::GoHome)}
                        engine={context.props().engine.clone()}
                        others={self.collection.as_ref().map(|(_, files)| files.clone()).unwrap_or_default()}
                        {on_choose}
                        {notice}
                    />
                } else if self.collection.is_none() || self.arrival.is_some() {
                    <Start
                        on_choose_folder={link.callback(|()| Message::ChooseFolder)}
                        link={self.arrival.clone()}
                        on_sample={link.callback(|files| Message::Open(Ok(files)))}
                        {on_choose}
                        {notice}
                    />
                }
                if self.is_dragging {
                    <div class="drop-veil"><p>{ "Drop a file or a folder to open it" }</p></div>
                }
            </>
        }
    }
}

impl App {
    fn arrive(&mut self, context: &Context<Self>) {
        (self.arrival, self.notice) = match address::arrived_at() {
            Ok(None) => return self.close(),
            Ok(link) => (link, None),
            Err(error) => (None, Some(error.to_string())),
        };
        let Some(link) = &self.arrival else { return };
        if address::is_cut_short(link) {
            self.notice = Some("The end of this link is cut short or damaged. What is left of it is followed.".into());
        }
        let held = || link.file.as_ref().map(|bytes| transfer::file(bytes, "linked file"));
        let file = self.visited_by(link).cloned().or_else(|| samples::linked_by(link)).or_else(held);
        self.tabs.iter().filter(|_| file.is_none()).for_each(|tabs| tabs.say(link, None));
        if let Some(file) = file.filter(|file| self.open.as_ref().is_none_or(|open| open.file != *file)) {
            self.open(context, file);
        }
    }

    fn visited_by(&self, link: &Permalink) -> Option<&File> {
        self.visited.iter().rfind(|(sha256, _)| link.is_for(sha256)).map(|(_, file)| file)
    }

    fn hear(&mut self, context: &Context<Self>, said: Said) {
        let open = self.open.as_ref().map(|open| &open.file);
        match said {
            Said::Wants(link) if open.is_some() && self.visited_by(&link) == open => {
                self.tabs.iter().for_each(|tabs| tabs.say(&link, open));
            }
            Said::Lends(link, file) if self.visited_by(&link).is_none() => {
                if let Some(arrival) = self.arrival.as_ref().filter(|arrival| link.is_for(&arrival.sha256[..16])) {
                    // Noted at once, so that a second tab's answer opens nothing.
                    self.visited.push((arrival.sha256.clone(), file.clone()));
                    self.open(context, file);
                }
            }
            _ => {}
        }
    }

    fn take_in(&mut self, context: &Context<Self>, given: &Given) {
        self.notice = None;
        match given.as_deref() {
            Err(path) => self.notice = Some(format!("{} cannot be read, so nothing was opened.", printable(path))),
            Ok([]) => self.notice = Some("There are no files in that.".to_owned()),
            Ok([only]) => self.open(context, only.file.clone()),
            Ok(files) => {
                address::push(None);
                self.close();
                let mut files = files.to_vec();
                files.sort_by_cached_key(|named| named.path.to_lowercase());
                self.collection = Some((self.collection.as_ref().map_or(0, |(serial, _)| serial + 1), files.into()));
            }
        }
    }

    fn close(&mut self) {
        browser::document().set_title("Packlens");
        (self.open, self.arrival, self.notice) = (None, None, None);
    }

    fn open(&mut self, context: &Context<Self>, file: File) {
        browser::document().set_title(&format!("{} · Packlens", printable(&file.name())));
        self.rehearsal = None;
        let worker = self.spare_worker.take().unwrap_or_else(|| Worker::start(&context.props().engine));
        let link = context.link().clone();
        Timeout::new(SPARE_DELAY_MILLISECONDS, move || link.send_message(Message::StartSpare)).forget();
        self.open = Some(OpenFile { serial: self.open.as_ref().map_or(0, |open| open.serial + 1), file, worker });
    }
}
