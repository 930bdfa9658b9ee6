//! The files in a dropped folder.

use js_sys::{Array, Function, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use super::files;
use crate::state::FileRef;

/// Lists every file under `entries`. The error is the path of what could not be read.
pub async fn walk(mut entries: Vec<FileSystemEntry>) -> Result<Vec<FileRef>, String> {
    let mut found = Vec::new();
    while let Some(entry) = entries.pop() {
        let path = entry.full_path().trim_start_matches('/').to_owned();
        if entry.is_file() {
            let file = with_callbacks(|done, failed| {
                entry
                    .unchecked_ref::<FileSystemFileEntry>()
                    .file_with_callback_and_callback(done, failed);
            });
            let file = file.await.map_err(|_| path.clone())?;
            found.push(FileRef {
                path,
                ..files::to_ref(file.unchecked_into())
            });
            continue;
        }
        // A reader returns a hundred entries at a time, and an empty batch at the end.
        let reader = entry
            .unchecked_ref::<FileSystemDirectoryEntry>()
            .create_reader();
        loop {
            let batch = with_callbacks(|done, failed| {
                _ = reader.read_entries_with_callback_and_callback(done, failed);
            });
            let batch: Array = batch.await.map_err(|_| path.clone())?.unchecked_into();
            if batch.length() == 0 {
                break;
            }
            entries.extend(batch.iter().map(JsCast::unchecked_into));
        }
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(found)
}

async fn with_callbacks(mut call: impl FnMut(&Function, &Function)) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::new(&mut |done, failed| call(&done, &failed))).await
}
