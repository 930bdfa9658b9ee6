//! The zips that are being made. They belong to no screen, so going elsewhere does not stop them.

use packlens_protocol::file_summary::FileSummary;
use packlens_protocol::request::DocumentId;

use super::effect::Effects;
use super::{Effect, State, TableId};

/// Identifies a zip job.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobId(pub u32);

/// A zip that is being made.
#[derive(Clone, PartialEq)]
pub struct ZipJob {
    pub id: JobId,
    /// The name that it will be saved under.
    pub name: String,
    /// The number of files in it so far.
    pub files: u64,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Document(DocumentId),
    Table(TableId),
}

impl State {
    /// Whether a zip of this document is being made.
    pub fn is_saving_all(&self, document: DocumentId) -> bool {
        self.has_job(Source::Document(document))
    }

    /// Whether a zip of this table is being made.
    pub fn is_unpacking_all(&self, table: TableId) -> bool {
        self.has_job(Source::Table(table))
    }

    fn has_job(&self, source: Source) -> bool {
        self.jobs.iter().any(|job| job.source == source)
    }
}

/// Adds a job, unless its source has one already.
fn start(state: &mut State, source: Source, name: String) -> Option<ZipJob> {
    if state.has_job(source) {
        return None;
    }
    let id = JobId(state.next_serial());
    let job = ZipJob {
        id,
        name,
        files: 0,
        source,
    };
    state.jobs.push(job.clone());
    Some(job)
}

pub(super) fn save_all(state: &mut State, effects: &mut Effects) {
    let Some(document) = state.documents.last() else {
        return;
    };
    let name = format!("{}.zip", document.file.stem());
    let document = document.id;
    if let Some(job) = start(state, Source::Document(document), name) {
        effects.push(Effect::SaveAll(job, document));
    }
}

pub(super) fn unpack_all(state: &mut State, effects: &mut Effects, summaries: Vec<FileSummary>) {
    if let Some(table) = state.table
        && let Some(job) = start(state, Source::Table(table), "unpacked.zip".into())
    {
        effects.push(Effect::UnpackAll(
            job,
            state.tables[table.0].files.clone(),
            summaries,
        ));
    }
}

pub(super) fn progressed(state: &mut State, id: JobId, files: u64) {
    if let Some(job) = state.jobs.iter_mut().find(|job| job.id == id) {
        job.files = files;
    }
}

pub(super) fn ended(state: &mut State, effects: &mut Effects, id: JobId, remarks: &[String]) {
    effects.push(Effect::StopJob(id));
    state.jobs.retain(|job| job.id != id);
    if !remarks.is_empty() {
        state.notices.push(remarks.join(" "));
    }
}
