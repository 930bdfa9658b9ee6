//! Reads each file of a table in turn, and keeps only its summary.

use std::rc::Rc;

use js_sys::Date;
use packlens_protocol::Severity;
use packlens_protocol::file_summary::FileSummary;
use packlens_protocol::request::{self, Failure};
use yew::{Callback, UseStateHandle};

use super::TableRow;
use crate::browser::worker::{Worker, WorkerCode};
use crate::state::{Action, FileRef, TableId};

/// While files are being read, progress is drawn this often.
pub const REFRESH_MILLISECONDS: f64 = 300.0;

/// Goes on after the rows in `shown`. Passes the rows so far to that, and each file's hash to the state.
pub async fn scan(
    worker_code: WorkerCode,
    table: TableId,
    files: Rc<[FileRef]>,
    shown: UseStateHandle<Rc<[TableRow]>>,
    dispatch: Callback<Action>,
) {
    let mut worker = Worker::start(&worker_code);
    let mut rows = shown.to_vec();
    let done = rows.last().map_or(0, |last| last.file + 1);
    let mut refreshed_at = 0.0;
    for (index, file) in files.iter().enumerate().skip(done) {
        if worker.has_died() {
            worker = Worker::start(&worker_code);
        }
        // One bad file does not stop the table.
        let (summaries, sha256) = summarize(&worker, file)
            .await
            .unwrap_or_else(|_| (vec![unreadable(file)], None));
        rows.extend(summaries.into_iter().map(|summary| TableRow {
            file: index,
            summary,
        }));
        if let Some(sha256) = sha256 {
            dispatch.emit(Action::TableFileHashed(table, index, sha256));
        }
        if Date::now() - refreshed_at >= REFRESH_MILLISECONDS {
            refreshed_at = Date::now();
            shown.set(rows.as_slice().into());
        }
    }
    shown.set(rows.into());
    dispatch.emit(Action::TableCompleted(table));
}

/// Returns the summaries of the file and of those inside it, and its hash.
async fn summarize(
    worker: &Worker,
    file: &FileRef,
) -> Result<(Vec<FileSummary>, Option<String>), Failure> {
    let document = worker.open(file, Callback::noop());
    let sha256 = document.read_to_end().await?.sha256;
    let summaries = document
        .request_until_done(request::FileSummaries {
            path: file.path.clone(),
        })
        .await?;
    Ok((summaries, sha256))
}

/// The summary of a file that could not be read.
pub fn unreadable(file: &FileRef) -> FileSummary {
    FileSummary {
        file: file.path.clone(),
        format: "unreadable".to_owned(),
        size: file.size,
        finding_count: 1,
        worst: Some(Severity::Error),
        ..FileSummary::default()
    }
}
