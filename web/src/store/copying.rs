//! Fetches what the user copies, and writes it to the clipboard.

use std::ops::Range;

use futures::FutureExt;
use js_sys::JSON;
use packlens_base::Count;
use packlens_protocol::Located;
use packlens_protocol::contents::Export;
use packlens_protocol::excerpt::Excerpt;
use packlens_protocol::permalink::Permalink;
use packlens_protocol::request::{ExportFile, HexText, Locate};
use serde::Serialize;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::spawn_local;

use super::Store;
use crate::browser::clipboard::{self, Reservation};
use crate::browser::worker::RemoteDocument;
use crate::browser::{files, history};
use crate::state::{Action, ClipboardContent, FieldExcerpt, FileRef};

const REFUSED: &str = "The browser refused the clipboard.";

/// The text to copy, or a sentence on why there is none.
type Text = Result<String, String>;

pub fn copy(store: &Store, content: ClipboardContent) {
    let reservation = store.0.clipboard.take();
    let (text, done) = match content {
        ClipboardContent::Link(link) => return copy_link(store, &link, reservation),
        ClipboardContent::LinkWithFile(link, file) => (
            link_with_file(link, file).boxed_local(),
            "Link copied. Whoever has this link has the file.".to_owned(),
        ),
        ClipboardContent::Hex {
            document,
            space,
            bytes,
        } => {
            let done = format!("Copied {} as hex.", Count(bytes.end - bytes.start, "byte"));
            (
                hex(store.document(document), space, bytes).boxed_local(),
                done,
            )
        }
        ClipboardContent::Markdown(field) => (
            excerpt(store.document(field.document), field, Excerpt::markdown).boxed_local(),
            "Field copied.".to_owned(),
        ),
        ClipboardContent::Json(field) => (
            excerpt(store.document(field.document), field, json).boxed_local(),
            "Field copied.".to_owned(),
        ),
        ClipboardContent::Listing { document, script } => (
            listing(store.document(document), script).boxed_local(),
            "Listing copied.".to_owned(),
        ),
    };
    let reservation = reservation.unwrap_or_else(Reservation::new);
    let dispatch = store.dispatcher();
    spawn_local(async move {
        let toast = match text.await {
            Ok(text) => {
                let is_copied = reservation.fill(text).await;
                if is_copied { done } else { REFUSED.to_owned() }
            }
            Err(reason) => reason,
        };
        dispatch.emit(Action::ShowToast(toast));
    });
}

fn copy_link(store: &Store, link: &Permalink, reservation: Option<Reservation>) {
    let url = history::url_of(link);
    let write = match reservation {
        Some(reservation) => reservation.fill(url.clone()).boxed_local(),
        None => clipboard::write(&url).boxed_local(),
    };
    let dispatch = store.dispatcher();
    spawn_local(async move {
        let is_copied = write.await;
        history::end_burst();
        let toast = if is_copied && url.starts_with("file:") {
            "Link copied. It starts with this page's path on your disk; others only need what follows #.".to_owned()
        } else if is_copied {
            "Link copied. It holds the file's hash and the place, not the file.".to_owned()
        } else if history::current_url() == url {
            format!("{REFUSED} Copy the link from the address bar.")
        } else {
            return dispatch.emit(Action::Notify(format!("{REFUSED} The link is {url}")));
        };
        dispatch.emit(Action::ShowToast(toast));
    });
}

async fn link_with_file(link: Permalink, file: FileRef) -> Text {
    let bytes = files::read(files::from_ref(&file))
        .await
        .ok_or("The file can no longer be read.")?;
    Ok(history::url_of(&Permalink {
        file: Some(bytes),
        ..link
    }))
}

async fn hex(document: RemoteDocument, space: String, bytes: Range<u64>) -> Text {
    document
        .request(HexText { space, bytes })
        .await
        .map_err(|failure| failure.to_string())
}

async fn listing(document: RemoteDocument, script: u64) -> Text {
    let request = ExportFile {
        export: Export::Listing(script),
    };
    let exported = document
        .request_file(request)
        .await
        .map_err(|failure| failure.to_string())?;
    let file = exported.file.ok_or(exported.remarks.join(" "))?;
    let bytes = files::read(&file)
        .await
        .ok_or("The listing cannot be read.")?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

async fn excerpt(
    document: RemoteDocument,
    field: FieldExcerpt,
    format: fn(&Excerpt) -> String,
) -> Text {
    let located = document
        .request(Locate {
            target: field.target,
            reveal: false,
        })
        .await;
    let Located::Found(detail) = located.map_err(|failure| failure.to_string())? else {
        return Err("The field cannot be found.".to_owned());
    };
    let url = history::url_of(&field.link);
    let (mut excerpt, bytes) =
        Excerpt::new(&detail, &field.prefix, field.file_name, field.sha256, url);
    excerpt
        .hex
        .insert_str(0, &hex(document, detail.space.name, bytes).await?);
    Ok(format(&excerpt))
}

fn json(excerpt: &Excerpt) -> String {
    let object = excerpt
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .unwrap_throw();
    JSON::stringify_with_replacer_and_space(&object, &JsValue::NULL, &2.into())
        .unwrap_throw()
        .into()
}
