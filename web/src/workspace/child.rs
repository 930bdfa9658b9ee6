//! An embedded file that is open in front of this one. It has a workspace and a worker of its own.

use std::rc::Rc;

use packlens_protocol::contents::{Embedded, Export};
use packlens_protocol::limits::MAX_NESTING;
use packlens_protocol::permalink::Permalink;
use web_sys::File;
use yew::prelude::*;

use super::{Message, Workspace};
use crate::browser::worker::{ExportedFile, Worker};
use crate::views::Banner;

/// What an embedded file knows of those round it. Links are always into the outermost.
#[derive(PartialEq)]
pub struct Origin {
    pub sha256: String,
    pub file: File,
    /// Its own path in the outermost.
    pub path: String,
    depth: usize,
    /// The names of the files round it, outermost first.
    pub parent_name: String,
    pub on_leave: Callback<()>,
}

pub struct Child {
    path: String,
    file: File,
    worker: Worker,
    origin: Rc<Origin>,
    remarks: Vec<String>,
    pub arrival: Option<Permalink>,
}

impl Workspace {
    /// Opens `embedded`, unless it is open, and has it follow `arrival`.
    pub(super) fn enter(&mut self, context: &Context<Self>, embedded: Embedded, arrival: Permalink) {
        match &mut self.child {
            Some(child) if child.path == embedded.path => child.arrival = Some(arrival),
            _ if depth(context) >= MAX_NESTING => {
                self.problem =
                    Some(format!("That file lies more than {MAX_NESTING} files deep. Save it, and open it by itself."));
            }
            _ => {
                let scope = context.link().clone();
                self.remote.worker.make(None, Export::Embedded(embedded.number), move |made| {
                    scope.send_message(Message::Unwrapped(embedded.path, made, arrival.into()));
                });
            }
        }
    }

    pub(super) fn open_child(
        &mut self,
        context: &Context<Self>,
        path: String,
        ExportedFile { file, remarks }: ExportedFile,
        arrival: Permalink,
    ) {
        let Some(file) = file else { return self.problem = Some(remarks.concat()) };
        let origin = Rc::new(Origin {
            sha256: self.outermost_hash(context).cloned().unwrap_or_default(),
            file: self.outermost_file(context).clone(),
            path: format!("{}{path}", self.remote.prefix),
            depth: depth(context) + 1,
            parent_name: context
                .props()
                .origin
                .iter()
                .map(|origin| format!("{} › ", origin.parent_name))
                .chain([context.props().file.name()])
                .collect(),
            on_leave: context.link().callback(|()| Message::LeaveChild),
        });
        self.child = Some(Child {
            path,
            file,
            worker: Worker::start(&context.props().engine),
            origin,
            remarks,
            arrival: Some(arrival),
        });
    }

    pub(super) fn outermost_hash<'a>(&'a self, context: &'a Context<Self>) -> Option<&'a String> {
        context.props().origin.as_ref().map(|origin| &origin.sha256).or(self.summary.sha256.as_ref())
    }

    pub(super) fn outermost_file<'a>(&self, context: &'a Context<Self>) -> &'a File {
        context.props().origin.as_ref().map_or(&context.props().file, |origin| &origin.file)
    }
}

impl Child {
    pub fn view(&self, context: &Context<Workspace>) -> Html {
        let props = context.props();
        html! {
            <Workspace
                key={self.path.as_str()}
                file={self.file.clone()}
                worker={self.worker.clone()}
                origin={self.origin.clone()}
                arrival={self.arrival.clone()}
                notice={html! { <>{ props.notice.clone() }for remark in &self.remarks { <Banner>{ remark.clone() }</Banner> }</> }}
                on_arrival_handled={context.link().callback(|()| Message::ChildArrived)}
                on_hashed={Callback::noop()}
                on_choose={&props.on_choose}
                on_reopen={&props.on_reopen}
                on_home={&props.on_home}
                engine={props.engine.clone()}
                others={props.others.clone()}
            />
        }
    }
}

fn depth(context: &Context<Workspace>) -> usize {
    context.props().origin.as_ref().map_or(0, |origin| origin.depth)
}
