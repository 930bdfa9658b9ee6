//! The files that the user saves.

use packlens_base::Count;
use packlens_protocol::Request;
use packlens_protocol::contents::{Export, Extracting};
use packlens_protocol::conversion::Format;
use web_sys::Blob;
use yew::prelude::*;

use super::{Message, Workspace};
use crate::browser::transfer;
use crate::browser::worker::ExportedFile;
use crate::views::Converter;

impl Workspace {
    pub(super) fn converter(&self, context: &Context<Self>) -> Html {
        let Some(format) = self.converting else { return Html::default() };
        let has_settings = format == Format::Zws || format == Format::Lzma && self.summary.stream.is_none();
        let on_close = context.link().callback(|()| Message::CloseConverter);
        html! { <Converter worker={self.remote.worker.clone()} {format} {has_settings} stem={stem(context)} size={context.props().file.size() as u64} {on_close} /> }
    }

    pub(super) fn save(&self, context: &Context<Self>, product: Export) {
        let is_whole_file = matches!(product, Export::Unpacked | Export::Repaired | Export::Bytes { .. });
        let (stem, is_repair) = (is_whole_file.then(|| stem(context) + "."), product == Export::Repaired);
        let scope = context.link().clone();
        self.remote.worker.make(None, product, move |ExportedFile { file, mut remarks }| {
            if file.is_some_and(|file| transfer::download(&file, &(stem.unwrap_or_default() + &file.name())).is_err()) {
                remarks = vec!["The browser refused the download.".to_owned()];
            } else if is_repair {
                let outcome =
                    if remarks.is_empty() { "The movie needed no repair." } else { "The movie was repaired." };
                remarks.insert(0, outcome.to_owned());
            }
            scope.send_message(Message::Problem(Some(remarks.join(" ")).filter(|remarks| !remarks.is_empty())));
        });
    }

    pub(super) fn extract(&mut self, context: &Context<Self>, Extracting { files, is_busy, warnings }: Extracting) {
        let (scope, name) = (context.link().clone(), stem(context) + ".zip");
        self.extracted = is_busy.then_some(files);
        if is_busy {
            return self.remote.worker.ask(Request::Extract, move |next| scope.send_message(Message::Extracted(next)));
        }
        self.remote.worker.ask_object(Request::FinishZip, move |zip: Blob| _ = transfer::download(&zip, &name));
        self.problem = (warnings > 0).then(|| {
            format!("The zip has {}, and {} in remarks.txt.", Count(files, "file"), Count(warnings, "remark"))
        });
    }
}

pub(super) fn stem(context: &Context<Workspace>) -> String {
    let name = context.props().file.name();
    name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).to_owned()
}
