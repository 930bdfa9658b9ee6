//! What the user takes away: a link, bytes as hex, and the decompressed data.

use packlens_protocol::Request;
use packlens_protocol::conversion::Format;
use packlens_words::Count;
use web_sys::Blob;
use yew::prelude::*;

use super::{Message, Workspace};
use crate::browser::{address, transfer};
use crate::views::Converter;

/// More than this, at three characters a byte, stalls the page and whatever it is pasted into.
const MAX_COPIED_BYTES: u64 = 4 << 20;

impl Workspace {
    pub(super) fn copy_link(&self, context: &Context<Self>) {
        let Some(sha256) = &self.summary.sha256 else { return };
        let link = self.selection.link(sha256, self.encoding.as_ref());
        address::push(Some(&link));
        let address = address::of(Some(&link));
        context.link().send_future(async move {
            toast(match transfer::copy(&address).await {
                true => "Link copied. It holds the file's hash and the field, not the file.",
                false => "The browser refused the clipboard. Copy the link from the address bar.",
            })
        });
    }

    pub(super) fn copy_hex(&self, context: &Context<Self>) {
        let Some((space, bytes)) = self.selection.bytes() else { return };
        let (link, length) = (context.link().clone(), bytes.end - bytes.start);
        if length > MAX_COPIED_BYTES {
            return link.send_message(toast("That is too much to copy as hex: the limit is 4 MiB."));
        }
        self.remote.worker.ask(Request::HexText { space: space.to_owned(), bytes }, move |hex: String| {
            link.send_future(async move {
                match transfer::copy(&hex).await {
                    true => toast(&format!("Copied {} as hex.", Count(length, "byte"))),
                    false => toast("The browser refused the clipboard."),
                }
            });
        });
    }

    pub(super) fn converter(&self, context: &Context<Self>) -> Html {
        let Some(format) = self.converting else { return Html::default() };
        let has_settings = format == Format::Zws || format == Format::Lzma && self.summary.stream.is_none();
        let on_close = context.link().callback(|()| Message::CloseConverter);
        html! { <Converter worker={self.remote.worker.clone()} {format} {has_settings} stem={stem(context)} size={context.props().file.size() as u64} {on_close} /> }
    }

    pub(super) fn download(&self, context: &Context<Self>) {
        let Some(extension) = &self.summary.download_extension else { return };
        let name = format!("{}.decompressed.{extension}", stem(context));
        let link = context.link().clone();
        self.remote.worker.ask_object(Request::Download, move |data: Blob| {
            if transfer::download(&data, &name).is_err() {
                link.send_message(toast("The browser refused the download."));
            }
        });
    }
}

pub(super) fn stem(context: &Context<Workspace>) -> String {
    let name = context.props().file.name();
    name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).to_owned()
}

fn toast(text: &str) -> Message {
    Message::Toast(Some(text.to_owned()))
}
