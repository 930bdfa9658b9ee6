//! What the user copies: links, bytes, excerpts and listings.

use js_sys::{JSON, Uint8Array};
use packlens_base::{Count, printable};
use packlens_protocol::contents::Export;
use packlens_protocol::excerpt::Excerpt;
use packlens_protocol::limits::{MAX_COPIED_BYTES, MAX_LINKED_BYTES};
use packlens_protocol::permalink::Permalink;
use packlens_protocol::{Located, Request, Target};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use yew::html::Scope;
use yew::prelude::*;

use super::{Copied, Message, PacketSelection, Workspace};
use crate::browser::{address, transfer};

const REFUSED: &str = "The browser refused the clipboard.";

impl Workspace {
    pub(super) fn copy(&self, context: &Context<Self>, copied: Copied) {
        let (scope, worker) = (context.link().clone(), &self.remote.worker);
        match (copied, self.link(context), self.selection.bytes()) {
            (Copied::Link, Some(link), _) => {
                address::push(Some(&link));
                let done = match address::is_local() {
                    true => {
                        "Link copied. It starts with this page's path on your disk; others only need what follows #."
                    }
                    false => "Link copied. It holds the file's hash and the field, not the file.",
                };
                copy(
                    &scope,
                    address::of(Some(&link)),
                    done,
                    "The browser refused the clipboard. Copy the link from the address bar.",
                );
            }
            (Copied::LinkWithFile, Some(link), _) => {
                let file = self.outermost_file(context).clone();
                wasm_bindgen_futures::spawn_local(async move {
                    match JsFuture::from(file.array_buffer()).await {
                        Ok(bytes) => {
                            let link = Permalink { file: Some(Uint8Array::new(&bytes).to_vec()), ..link };
                            copy(
                                &scope,
                                address::of(Some(&link)),
                                "Link copied. Whoever has this link has the file.",
                                REFUSED,
                            );
                        }
                        Err(_) => scope.send_message(Message::toast("The file can no longer be read.")),
                    }
                });
            }
            (Copied::Hex, _, Some((_, bytes))) if bytes.end - bytes.start > MAX_COPIED_BYTES => {
                scope.send_message(Message::toast("That is too much to copy as hex: the limit is 4 MiB."));
            }
            (Copied::Hex, _, Some((space, bytes))) => {
                let done = format!("Copied {} as hex.", Count(bytes.end - bytes.start, "byte"));
                worker.ask(Request::HexText { space: space.to_owned(), bytes }, move |hex| {
                    copy(&scope, hex, &done, REFUSED);
                });
            }
            (Copied::Markdown | Copied::Json, Some(link), _) => self.copy_excerpt(context, &link, copied),
            (Copied::Listing(script), ..) => worker.make(None, Export::Listing(script), move |made| {
                wasm_bindgen_futures::spawn_local(async move {
                    let Some(file) = made.file else { return };
                    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
                    text.into_iter().for_each(|text| copy(&scope, text, "Listing copied.", REFUSED));
                });
            }),
            _ => {}
        }
    }

    pub(super) fn is_small_enough_for_a_link(&self, context: &Context<Self>) -> bool {
        self.outermost_file(context).size() as u64 <= MAX_LINKED_BYTES
    }

    /// For a packet, that is the field of the file which it is stored in.
    fn copy_excerpt(&self, context: &Context<Self>, link: &Permalink, copied: Copied) {
        let field = self.selection.field.as_ref().map(|field| Target::Path(field.node.path.clone()));
        let stored = |packet: &PacketSelection| Target::Byte {
            space: "file".into(),
            offset: packet.detail.stored.start.min(context.props().file.size() as u64 - 1),
        };
        let Some(target) = field.or(self.selection.packet.as_ref().map(stored)) else { return };
        let (file, sha256) = (printable(&self.outermost_file(context).name()), self.outermost_hash(context).cloned());
        let (remote, scope, link) = (self.remote.clone(), context.link().clone(), address::of(Some(link)));
        self.remote.worker.ask(Request::Locate { target, reveal: false }, move |located: Located| {
            let Located::Found(field) = located else { return };
            let (mut excerpt, bytes) = Excerpt::new(&field, &remote.prefix, file, sha256.unwrap_or_default(), link);
            remote.worker.ask(Request::HexText { space: field.space.name, bytes }, move |hex: String| {
                excerpt.hex.insert_str(0, &hex);
                let json = || {
                    let object =
                        serde::Serialize::serialize(&excerpt, &serde_wasm_bindgen::Serializer::json_compatible())
                            .ok()?;
                    JSON::stringify_with_replacer_and_space(&object, &JsValue::NULL, &2.into()).ok().map(String::from)
                };
                let text = if copied == Copied::Json { json().unwrap_or_default() } else { excerpt.markdown() };
                copy(&scope, text, "Field copied.", REFUSED);
            });
        });
    }
}

fn copy(scope: &Scope<Workspace>, text: String, done: &str, refused: &'static str) {
    let done = done.to_owned();
    scope.send_future(async move { Message::toast(if transfer::copy(&text).await { &done } else { refused }) });
}
