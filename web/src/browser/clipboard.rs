//! Writing to the clipboard.
//!
//! Safari only allows a write that starts while a click or a key is being handled. Text that comes
//! later is therefore promised to the clipboard at once.

use futures::channel::oneshot;
use js_sys::{Array, Object, Promise, Reflect};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{Clipboard, ClipboardItem};

use super::{files, window};

/// A write that has started. Dropping it leaves the clipboard as it was.
pub struct Reservation {
    text: oneshot::Sender<String>,
    write: Option<JsFuture>,
}

/// Outside a secure context there is no clipboard.
fn clipboard() -> Option<Clipboard> {
    window()
        .is_secure_context()
        .then(|| window().navigator().clipboard())
}

/// Starts to write `text` at once. The future says whether the browser allowed it.
pub fn write(text: &str) -> impl Future<Output = bool> + use<> {
    succeeds(clipboard().map(|clipboard| clipboard.write_text(text).into()))
}

async fn succeeds(write: Option<JsFuture>) -> bool {
    match write {
        Some(write) => write.await.is_ok(),
        None => false,
    }
}

impl Reservation {
    /// Starts a write whose text is not known yet.
    pub fn new() -> Self {
        let (sender, receiver) = oneshot::channel::<String>();
        let blob = future_to_promise(async {
            let text = receiver.await.map_err(|_| JsValue::NULL)?;
            Ok(files::text_blob(&text).into())
        });
        // This handles the promise's rejection, which the browser would otherwise log.
        drop(JsFuture::from(blob.clone()));
        Self {
            text: sender,
            write: start_write(&blob).map(JsFuture::from),
        }
    }

    /// Supplies the text. Returns whether the browser allowed the write.
    pub async fn fill(self, text: String) -> bool {
        _ = self.text.send(text);
        succeeds(self.write).await
    }
}

fn start_write(blob: &Promise) -> Option<Promise> {
    let clipboard = clipboard()?;
    let formats = Object::new();
    Reflect::set(&formats, &"text/plain".into(), blob).ok()?;
    let item = ClipboardItem::new_with_record_from_str_to_blob_promise(&formats).ok()?;
    Some(clipboard.write(&Array::of1(&item)))
}
