//! Many files at once: reading each in turn for the table, and again for the zip.

mod caveats;
mod csv;
mod order;
mod table;

use std::rc::Rc;

use packlens_protocol::file_summary::FileSummary;
use packlens_protocol::{Request, Severity, Summary};
use web_sys::{Blob, File};
use yew::prelude::*;

use self::table::Table;
use crate::browser::intake::Named;
use crate::browser::transfer;
use crate::browser::worker::{Engine, Worker};
use crate::views::Banner;

/// While files are being read, the table is drawn this often.
const REFRESH_MILLISECONDS: f64 = 300.0;

#[derive(PartialEq, Properties)]
pub struct CollectionProps {
    pub files: Rc<[Named]>,
    pub engine: Engine,
    pub is_hidden: bool,
    pub on_open: Callback<File>,
    pub on_close: Callback<()>,
}

pub struct Collection {
    worker: Worker,
    /// One for each file that has been read, in order.
    surveys: Rc<Vec<FileSummary>>,
    /// The file that is going into the zip.
    zipping: Option<usize>,
    refreshed_at: f64,
    problem: Option<String>,
}

pub enum Message {
    Stepped(Box<Summary>),
    Surveyed(FileSummary),
    ZipFrom(usize),
    Zipped(Blob),
    SaveCsv,
    Failed(String),
}

impl Component for Collection {
    type Message = Message;
    type Properties = CollectionProps;

    fn create(context: &Context<Self>) -> Self {
        let worker = Worker::start(&context.props().engine);
        let collection = Self { worker, surveys: Rc::default(), zipping: None, refreshed_at: 0.0, problem: None };
        collection.read(context, 0);
        collection
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (files, link) = (&context.props().files, context.link().clone());
        match message {
            Message::Stepped(summary) if summary.progress.is_some() => self.step(context),
            Message::Stepped(_) => match self.zipping {
                Some(index) => self.worker.ask(Request::AddToZip(files[index].path.clone()), move |()| {
                    link.send_message(Message::ZipFrom(index + 1));
                }),
                None => {
                    let request = Request::FileSummary(files[self.surveys.len()].path.clone());
                    self.worker.ask(request, move |survey| link.send_message(Message::Surveyed(survey)));
                }
            },
            Message::Surveyed(survey) => {
                Rc::make_mut(&mut self.surveys).push(survey);
                self.read(context, self.surveys.len());
            }
            Message::ZipFrom(first) => {
                self.zipping = (first..files.len()).find(|&index| self.surveys[index].unpacks);
                match self.zipping {
                    Some(index) => self.read(context, index),
                    None => {
                        self.worker.ask_object(Request::FinishZip, move |zip| link.send_message(Message::Zipped(zip)));
                    }
                }
            }
            Message::Zipped(zip) => {
                _ = transfer::download(&zip, "unpacked.zip");
                self.problem = caveats::of(&self.surveys);
            }
            Message::SaveCsv => {
                _ = transfer::text_blob(&csv::of(&self.surveys)).and_then(|csv| transfer::download(&csv, "files.csv"));
            }
            Message::Failed(reason) => self.failed(context, &reason),
        }
        let is_busy = self.surveys.len() < files.len() || self.zipping.is_some();
        let is_due = !is_busy || js_sys::Date::now() - self.refreshed_at >= REFRESH_MILLISECONDS;
        if is_due {
            self.refreshed_at = js_sys::Date::now();
        }
        is_due
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (CollectionProps { files, is_hidden, on_open, on_close, .. }, link) = (context.props(), context.link());
        let position = self.zipping.or(Some(self.surveys.len()).filter(|&read| read < files.len()));
        let on_open = on_open.reform({
            let files = files.clone();
            move |index: usize| files[index].file.clone()
        });
        html! {
            <div class="collection" hidden={*is_hidden}>
                <header class="toolbar">
                    <div class="identity">
                        <h1><button class="home" title="Back to the start screen" onclick={on_close.reform(drop)}>{ "Packlens" }</button></h1>
                        <span class="description">{ "These files stay on your device" }</span>
                    </div>
                    if let Some(position) = position {
                        <div class="progress">
                            <progress value={position.to_string()} max={files.len().to_string()} aria-label="Reading the files" />
                            <span>{ format!("{position} of {}", files.len()) }</span>
                        </div>
                    }
                    <div class="actions">
                        <button disabled={position.is_some()} onclick={link.callback(|_| Message::SaveCsv)}>{ "Export CSV" }</button>
                        <button
                            class="primary"
                            disabled={position.is_some() || !self.surveys.iter().any(|survey| survey.unpacks)}
                            onclick={link.callback(|_| Message::ZipFrom(0))}
                        >
                            { "Unpack all" }
                        </button>
                    </div>
                </header>
                if let Some(problem) = &self.problem {
                    <Banner>{ problem.clone() }</Banner>
                }
                <Table surveys={&self.surveys} {on_open} />
            </div>
        }
    }
}

impl Collection {
    fn read(&self, context: &Context<Self>, index: usize) {
        if let Some(named) = context.props().files.get(index) {
            self.worker.open(&named.file, context.link().callback(Message::Failed));
            self.step(context);
        }
    }

    fn step(&self, context: &Context<Self>) {
        let link = context.link().clone();
        self.worker.ask(Request::Step, move |summary| link.send_message(Message::Stepped(summary)));
    }

    /// One bad file stops neither the table nor the zip, whose caveats then name it.
    fn failed(&mut self, context: &Context<Self>, reason: &str) {
        let (index, has_died) = (self.zipping.unwrap_or(self.surveys.len()), self.worker.has_died());
        if has_died {
            self.worker = Worker::start(&context.props().engine);
        }
        let unreadable = |Named { path, file }: &Named| FileSummary {
            file: path.clone(),
            format: "unreadable".to_owned(),
            size: file.size() as u64,
            finding_count: 1,
            worst: Some(Severity::Error),
            ..FileSummary::default()
        };
        match (self.zipping.take(), context.props().files.get(index).map(unreadable)) {
            (None, Some(survey)) => context.link().send_message(Message::Surveyed(survey)),
            // The zip so far was in the worker.
            (Some(_), Some(survey)) if !has_died => {
                Rc::make_mut(&mut self.surveys)[index] = survey;
                context.link().send_message(Message::ZipFrom(index + 1));
            }
            _ => self.problem = Some(format!("No zip was made. {reason}")),
        }
    }
}
