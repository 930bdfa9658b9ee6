//! "Unpack all": reads each packed file of a table again, and zips what it decompresses to.

use std::rc::Rc;

use js_sys::Date;
use packlens_protocol::file_summary::FileSummary;
use packlens_protocol::request::{AddToZip, Failure, FinishZip};
use yew::Callback;

use super::caveats;
use super::scanning::{REFRESH_MILLISECONDS, unreadable};
use crate::browser::worker::{RemoteDocument, Worker};
use crate::state::{Action, FileRef, ZipJob};

/// Downloads the zip. Returns sentences on what it lacks, or else why there is none.
pub async fn unpack_all(
    worker: Worker,
    job: ZipJob,
    files: Rc<[FileRef]>,
    mut summaries: Vec<FileSummary>,
    dispatch: Callback<Action>,
) -> Result<Vec<String>, String> {
    let mut left_out = Vec::new();
    let mut current = None;
    let mut refreshed_at = 0.0;
    let packed = files
        .iter()
        .zip(&mut summaries)
        .filter(|(_, summary)| summary.has_packed_data());
    for (done, (file, summary)) in (0..).zip(packed) {
        if Date::now() - refreshed_at >= REFRESH_MILLISECONDS {
            refreshed_at = Date::now();
            dispatch.emit(Action::JobProgressed(job.id, done));
        }
        // The last document is closed first, so that the next can reuse its memory.
        drop(current.take());
        let document = current.insert(worker.open(file, Callback::noop()));
        match add(document, file).await {
            Ok(sentences) => left_out.extend(sentences),
            // The zip so far was in the worker.
            Err(failure) if worker.has_died() => return Err(failure.to_string()),
            Err(_) => *summary = unreadable(file),
        }
    }
    let document = current.ok_or("None of the files is packed.")?;
    let remarks = document.download(FinishZip, |_| job.name).await?;
    Ok([caveats::of(&summaries), left_out, remarks].concat())
}

async fn add(document: &RemoteDocument, file: &FileRef) -> Result<Vec<String>, Failure> {
    document.read_to_end().await?;
    document
        .request_until_done(AddToZip {
            path: file.path.clone(),
        })
        .await
}
