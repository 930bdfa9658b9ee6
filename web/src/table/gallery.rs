//! The pictures among the rows as tiles, of which only those in view are drawn.

use std::cell::RefCell;
use std::rc::Rc;

use packlens_protocol::contents::Export;
use packlens_protocol::picture::PictureSettings;
use packlens_protocol::request::{ExportFile, Failure};
use yew::prelude::*;

use super::TableRow;
use crate::browser::Task;
use crate::browser::worker::{RemoteDocument, Worker, WorkerCode};
use crate::picture::Png;
use crate::state::{Action, FileRef};
use crate::widgets::{RowHeight, Scroller, use_viewport};

const ROW_HEIGHT: RowHeight = RowHeight {
    mouse: 170.0,
    finger: 140.0,
};
const MIN_TILE_WIDTH: f64 = 170.0;

#[derive(PartialEq, Properties)]
pub struct GalleryProps {
    pub pictures: Vec<TableRow>,
    pub files: Rc<[FileRef]>,
    pub worker_code: WorkerCode,
    pub dispatch: Callback<Action>,
}

#[component]
pub fn Gallery(
    GalleryProps {
        pictures,
        files,
        worker_code,
        dispatch,
    }: &GalleryProps,
) -> Html {
    let opener = use_memo((), |()| Opener::new(worker_code));
    let open = use_callback(files.clone(), move |index: usize, files| {
        opener.open(&files[index])
    });
    let viewport = use_viewport(ROW_HEIGHT);
    let columns = ((viewport.width() / MIN_TILE_WIDTH) as u64).max(1);
    let count = (pictures.len() as u64).div_ceil(columns);
    viewport.set_rows(count);
    // A row beyond each edge lets Tab move on, which then scrolls.
    let end = ((viewport.top() + viewport.page()) as u64 + 2).min(count);
    let rows = (viewport.top() as u64).saturating_sub(1).min(end)..end;
    let tile = |(place, TableRow { file, summary }): (u64, &TableRow)| {
        let (file, inside) = (*file, summary.inside.clone());
        let viewport = viewport.clone();
        let title = summary.cell("Name");
        html! {
            <button
                key={format!("{file} {inside:?}")}
                title={title.clone()}
                onclick={dispatch.reform(move |_| Action::OpenFromTable(file, inside.clone()))}
                onkeyup={move |_| viewport.reveal(place / columns..place / columns + 1)}
            >
                <Thumbnail {file} inside={summary.inside.clone()} open={&open} />
                <span class="text">{ title.rsplit('/').next() }</span>
            </button>
        }
    };
    let shown = (0..)
        .zip(pictures)
        .take((rows.end * columns) as usize)
        .skip((rows.start * columns) as usize);
    html! {
        <Scroller viewport={viewport.clone()} drawn={rows}>
            <div class="gallery" style={format!("--columns: {columns}")}>{ for shown.map(tile) }</div>
        </Scroller>
    }
}

/// Opens files in one worker. It keeps the last, since a disk has many pictures.
struct Opener {
    worker: Worker,
    last: RefCell<Option<(FileRef, RemoteDocument)>>,
}

impl Opener {
    fn new(code: &WorkerCode) -> Self {
        Self {
            worker: Worker::start(code),
            last: RefCell::default(),
        }
    }

    fn open(&self, file: &FileRef) -> RemoteDocument {
        let mut last = self.last.borrow_mut();
        last.take_if(|(last, _)| last != file);
        let (_, document) =
            last.get_or_insert_with(|| (file.clone(), self.worker.open(file, Callback::noop())));
        document.clone()
    }
}

#[derive(PartialEq, Properties)]
struct ThumbnailProps {
    file: usize,
    inside: Option<String>,
    open: Callback<usize, RemoteDocument>,
}

#[component]
fn Thumbnail(ThumbnailProps { file, inside, open }: &ThumbnailProps) -> Html {
    let png = use_state(|| None);
    use_effect_with((*file, inside.clone()), {
        let (setter, open) = (png.setter(), open.clone());
        move |(file, inside)| {
            let drawing = draw(open.emit(*file), inside.clone());
            let task = Task::spawn(async move { setter.set(Some(drawing.await)) });
            || drop(task)
        }
    });
    match &*png {
        Some(Ok(png)) if let Some(url) = png.url() => {
            html! { <span class="picture"><img src={url} alt="" /></span> }
        }
        Some(_) => html! { <span class="picture aside">{ "no preview" }</span> },
        None => html! { <span class="picture" /> },
    }
}

async fn draw(document: RemoteDocument, inside: Option<String>) -> Result<Png, Failure> {
    document.read_to_end().await?;
    let export = Export::Picture {
        settings: PictureSettings::default(),
        inside,
    };
    Ok(document.request_file(ExportFile { export }).await?.into())
}
