//! Reads each file of a table in turn, and keeps only its summary.

use std::rc::Rc;

use js_sys::Date;
use packlens_protocol::Severity;
use packlens_protocol::file_summary::FileSummary;
use packlens_protocol::request::{self, Failure};
use yew::{Callback, UseStateSetter};

use crate::browser::worker::{Worker, WorkerCode};
use crate::state::{Action, FileRef, TableId};

/// While files are being read, progress is drawn this often.
pub const REFRESH_MILLISECONDS: f64 = 300.0;

/// Passes the summaries so far to `shown`, and each file's hash to the state.
pub async fn scan(
    worker_code: WorkerCode,
    table: TableId,
    files: Rc<[FileRef]>,
    shown: UseStateSetter<Rc<[FileSummary]>>,
    dispatch: Callback<Action>,
) {
    let mut worker = Worker::start(&worker_code);
    let mut summaries = Vec::new();
    let mut refreshed_at = 0.0;
    for (index, file) in files.iter().enumerate() {
        if worker.has_died() {
            worker = Worker::start(&worker_code);
        }
        // One bad file does not stop the table.
        let (summary, sha256) = summarize(&worker, file)
            .await
            .unwrap_or_else(|_| (unreadable(file), None));
        summaries.push(summary);
        if let Some(sha256) = sha256 {
            dispatch.emit(Action::TableFileHashed(table, index, sha256));
        }
        if Date::now() - refreshed_at >= REFRESH_MILLISECONDS {
            refreshed_at = Date::now();
            shown.set(summaries.as_slice().into());
        }
    }
    shown.set(summaries.into());
    dispatch.emit(Action::TableCompleted(table));
}

/// Returns the file's summary and its hash.
async fn summarize(
    worker: &Worker,
    file: &FileRef,
) -> Result<(FileSummary, Option<String>), Failure> {
    let document = worker.open(file, Callback::noop());
    let sha256 = document.read_to_end().await?.sha256;
    let summary = document
        .request_until_done(request::FileSummary {
            path: file.path.clone(),
        })
        .await?;
    Ok((summary, sha256))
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
