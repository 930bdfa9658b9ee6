//! The browser's files: making them, reading them and downloading them.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use js_sys::{Array, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, HtmlAnchorElement, Url};

use super::document;
use crate::state::FileRef;

/// A browser reads the blob some time after the click.
const DOWNLOAD_GRACE_MILLISECONDS: u32 = 60_000;

/// Wraps a file for the state. One from a chosen folder keeps its path in that folder.
pub fn to_ref(file: File) -> FileRef {
    let path = Reflect::get(&file, &"webkitRelativePath".into())
        .ok()
        .and_then(|path| path.as_string());
    let path = path
        .filter(|path| !path.is_empty())
        .unwrap_or_else(|| file.name());
    FileRef {
        path,
        size: file.size() as u64,
        handle: Rc::new(file),
    }
}

/// The file that [`to_ref`] wrapped.
pub fn from_ref(file: &FileRef) -> &File {
    file.handle.downcast_ref().unwrap_throw()
}

/// Makes a file in memory.
pub fn from_bytes(bytes: &[u8], name: &str) -> FileRef {
    to_ref(
        File::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)), name)
            .unwrap_throw(),
    )
}

/// Reads a whole file.
pub async fn read(file: &File) -> Option<Vec<u8>> {
    let buffer = JsFuture::from(file.array_buffer()).await.ok()?;
    Some(Uint8Array::new(&buffer).to_vec())
}

pub fn text_blob(text: &str) -> Blob {
    let options = BlobPropertyBag::new();
    options.set_type("text/plain");
    Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options).unwrap_throw()
}

/// Has the browser save `data`. The error is a sentence for the user.
pub fn download(data: &Blob, name: &str) -> Result<(), String> {
    let url =
        Url::create_object_url_with_blob(data).map_err(|_| "The browser refused the download.")?;
    let anchor: HtmlAnchorElement = document()
        .create_element("a")
        .unwrap_throw()
        .unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    Timeout::new(DOWNLOAD_GRACE_MILLISECONDS, move || {
        _ = Url::revoke_object_url(&url);
    })
    .forget();
    Ok(())
}

/// The address of a file in memory. It works until this is dropped.
pub struct ObjectUrl(String);

impl ObjectUrl {
    pub fn of(file: &File) -> Option<Self> {
        Url::create_object_url_with_blob(file).ok().map(Self)
    }
}

impl std::fmt::Display for ObjectUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl Drop for ObjectUrl {
    fn drop(&mut self) {
        _ = Url::revoke_object_url(&self.0);
    }
}
