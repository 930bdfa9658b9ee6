//! The browser's files and clock.

use std::ops::Range;

use js_sys::{Array, Date, Uint8Array};
use packlens_explorer::ExportedFile;
use packlens_explorer::server::Host;
use packlens_protocol::request::Failure;
use serde::Serialize;
use wasm_bindgen::JsValue;
use web_sys::{Blob, File, FilePropertyBag, FileReaderSync};

/// A file is built from blobs of this size, so that only one of them at a time is also in
/// JavaScript's memory.
const BLOB_BYTES: usize = 8 << 20;

pub struct BrowserHost;

impl Host for BrowserHost {
    type File = Blob;
    type Encoded = JsValue;

    fn size(&self, file: &Blob) -> u64 {
        file.size() as u64
    }

    fn read(&self, file: &Blob, range: Range<usize>) -> Option<impl FnOnce(&mut [u8])> {
        let slice = file
            .slice_with_f64_and_f64(range.start as f64, range.end as f64)
            .ok()?;
        let buffer = FileReaderSync::new()
            .ok()?
            .read_as_array_buffer(&slice)
            .ok()?;
        let chunk = Uint8Array::new(&buffer);
        let is_complete = chunk.length() as usize == range.len();
        is_complete.then_some(move |buffer: &mut [u8]| chunk.copy_to(buffer))
    }

    fn now(&self) -> f64 {
        Date::now()
    }

    fn encode<T: Serialize>(&self, reply: T) -> Result<JsValue, Failure> {
        serde_wasm_bindgen::to_value(&Ok::<T, ()>(reply))
            .map_err(|error| Failure::Other(error.to_string()))
    }
}

/// Copies an exported file out of wasm's memory.
pub fn browser_file(file: &ExportedFile) -> Result<File, JsValue> {
    let blobs = Array::new();
    for chunk in file.bytes.chunks(BLOB_BYTES) {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(chunk)))?;
        blobs.push(&blob);
    }
    let options = FilePropertyBag::new();
    options.set_type(file.media_type);
    File::new_with_blob_sequence_and_options(&blobs, &file.name, &options)
}
