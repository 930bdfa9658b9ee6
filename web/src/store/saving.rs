//! Downloads that a worker makes. Each owns its document, so it finishes even if the user closes
//! the file.

use packlens_base::{Count, printable};
use packlens_protocol::contents::Export;
use packlens_protocol::request::{ClearZip, DocumentId, ExportFile, Extract, FinishZip};
use yew::Callback;

use crate::browser::worker::RemoteDocument;
use crate::browser::{canvas, files};
use crate::state::{Action, ZipJob};

/// Downloads one export, and reports its remarks.
pub async fn save(
    id: DocumentId,
    document: RemoteDocument,
    export: Export,
    prefix: String,
    dispatch: Callback<Action>,
) {
    let is_repair = export == Export::Repaired;
    let remarks = match document
        .download(ExportFile { export }, |name| prefix + name)
        .await
    {
        Ok(changes) if is_repair && changes.is_empty() => "The file needed no repair.".to_owned(),
        Ok(changes) if is_repair => format!("The file was repaired. {}", changes.join(" ")),
        Ok(remarks) => remarks.join(" "),
        Err(reason) => reason,
    };
    if !remarks.is_empty() {
        dispatch.emit(Action::Report(id, remarks));
    }
}

/// Downloads an export that is a drawing as the pixels that the browser makes of it.
pub async fn save_as_png(
    id: DocumentId,
    document: RemoteDocument,
    export: Export,
    prefix: String,
    dispatch: Callback<Action>,
) {
    let saving = async {
        let exported = document
            .request_file(ExportFile { export })
            .await
            .map_err(|failure| failure.to_string())?;
        let drawing = exported.file.ok_or_else(|| exported.remarks.join(" "))?;
        let png = canvas::png(&drawing)
            .await
            .ok_or("The browser cannot make a picture of this size. Save it as SVG.")?;
        files::download(
            &png,
            &format!("{prefix}{}.png", drawing.name().trim_end_matches(".svg")),
        )
    };
    if let Err(reason) = saving.await {
        dispatch.emit(Action::Report(id, reason));
    }
}

/// Downloads a zip of the document's assets, listings and embedded files. Returns the sentences for
/// the user.
pub async fn save_all(
    document: RemoteDocument,
    job: ZipJob,
    dispatch: Callback<Action>,
) -> Result<Vec<String>, String> {
    document
        .request(ClearZip)
        .await
        .map_err(|failure| failure.to_string())?;
    let extracted = loop {
        let progress = document
            .request(Extract)
            .await
            .map_err(|failure| failure.to_string())?;
        if !progress.is_busy {
            break progress;
        }
        dispatch.emit(Action::JobProgressed(job.id, progress.files));
    };
    let mut remarks = document.download(FinishZip, |_| job.name.clone()).await?;
    if extracted.warnings > 0 {
        let files = Count(extracted.files, "file");
        let warnings = Count(extracted.warnings, "remark");
        remarks.insert(
            0,
            format!(
                "{} has {files}, and {warnings} in remarks.txt.",
                printable(&job.name)
            ),
        );
    }
    Ok(remarks)
}
