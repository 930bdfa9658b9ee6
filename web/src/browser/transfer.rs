//! Handing things to the user: by the clipboard, or as a download.

use gloo_timers::callback::Timeout;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, HtmlAnchorElement, Url};

use super::{document, window};

/// A browser reads the blob some time after the click.
const DOWNLOAD_GRACE_MILLISECONDS: u32 = 60_000;

/// Returns whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    // Outside a secure context there is no clipboard at all.
    window().is_secure_context() && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

pub fn file(bytes: &[u8], name: &str) -> File {
    File::new_with_u8_array_sequence(&js_sys::Array::of1(&js_sys::Uint8Array::from(bytes)), name).unwrap_throw()
}

pub fn text_blob(text: &str) -> Result<Blob, JsValue> {
    Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into()))
}

pub fn download(data: &Blob, name: &str) -> Result<(), JsValue> {
    let url = Url::create_object_url_with_blob(data)?;
    let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    Timeout::new(DOWNLOAD_GRACE_MILLISECONDS, move || _ = Url::revoke_object_url(&url)).forget();
    Ok(())
}
