//! The picture of one row, which is made when it comes into view.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use futures::lock::Mutex;
use packlens_protocol::contents::Export;
use packlens_protocol::request::ExportFile;
use web_sys::{File, HtmlCanvasElement};
use yew::prelude::*;

use crate::browser::worker::{RemoteDocument, Worker, WorkerCode};
use crate::browser::{Task, canvas, sight};
use crate::state::FileRef;

/// Opens a table's files for their thumbnails, one at a time, in a worker of its own.
#[derive(Clone)]
pub struct Opener(Rc<Shared>);

struct Shared {
    files: Rc<[FileRef]>,
    code: WorkerCode,
    /// Most tables have no pictures, so it starts with the first.
    worker: OnceCell<Worker>,
    turn: Mutex<()>,
    /// The last file stays open, since a disk has many pictures.
    last: RefCell<Option<(usize, RemoteDocument)>>,
}

impl PartialEq for Opener {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Opener {
    pub fn new(files: Rc<[FileRef]>, code: WorkerCode) -> Self {
        Self(Rc::new(Shared {
            files,
            code,
            worker: OnceCell::new(),
            turn: Mutex::new(()),
            last: RefCell::default(),
        }))
    }

    fn open(&self, index: usize) -> RemoteDocument {
        let Shared {
            files,
            code,
            worker,
            last,
            ..
        } = &*self.0;
        let worker = worker.get_or_init(|| Worker::start(code));
        let mut last = last.borrow_mut();
        last.take_if(|(last, _)| *last != index);
        last.get_or_insert_with(|| (index, worker.open(&files[index], Callback::noop())))
            .1
            .clone()
    }

    async fn thumbnail(&self, index: usize, inside: Option<String>) -> Option<File> {
        let _turn = self.0.turn.lock().await;
        let document = self.open(index);
        document.read_to_end().await.ok()?;
        document
            .request_file(ExportFile {
                export: Export::Thumbnail(inside),
            })
            .await
            .ok()?
            .file
    }
}

#[derive(PartialEq, Properties)]
pub struct ThumbnailProps {
    pub file: usize,
    pub inside: Option<String>,
    pub opener: Opener,
    /// The most pixels along a side.
    pub max_side: f64,
}

/// It keeps only pixels, since a frame's drawing may be large and slow to paint.
#[component]
pub fn Thumbnail(
    &ThumbnailProps {
        file,
        ref inside,
        ref opener,
        max_side,
    }: &ThumbnailProps,
) -> Html {
    let element = use_node_ref();
    let is_drawn = use_state(|| None);
    use_effect_with((file, inside.clone()), {
        let (element, opener, setter) = (element.clone(), opener.clone(), is_drawn.setter());
        move |(_, inside)| {
            let inside = inside.clone();
            let drawing = async move {
                let canvas = element.cast::<HtmlCanvasElement>()?;
                sight::of(&canvas).await;
                canvas::draw(&opener.thumbnail(file, inside).await?, &canvas, max_side).await
            };
            let task = Task::spawn(async move { setter.set(Some(drawing.await.is_some())) });
            || drop(task)
        }
    });
    html! {
        <span class={classes!("picture", "thumbnail", (*is_drawn == Some(true)).then_some("drawn"))}>
            <canvas ref={element} width="1" height="1" hidden={*is_drawn == Some(false)} />
            if *is_drawn == Some(false) {
                <span class="aside">{ "no preview" }</span>
            }
        </span>
    }
}
