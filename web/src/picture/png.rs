//! A picture that the worker has drawn.

use std::rc::Rc;

use packlens_protocol::contents::Export;
use packlens_protocol::picture::PictureSettings;
use packlens_protocol::request::ExportFile;
use yew::prelude::*;

use crate::browser::files::ObjectUrl;
use crate::browser::worker::ReceivedFile;
use crate::remote::{use_remote, use_request_key};

/// A PNG file that an `img` element can show.
pub struct Png {
    url: Option<ObjectUrl>,
    /// What it lacks, or why there is none.
    pub remarks: String,
}

impl Png {
    pub fn url(&self) -> Option<String> {
        self.url.as_ref().map(ObjectUrl::to_string)
    }
}

impl From<ReceivedFile> for Png {
    fn from(ReceivedFile { file, remarks }: ReceivedFile) -> Self {
        Self {
            url: file.and_then(|file| ObjectUrl::of(&file)),
            remarks: remarks.join(" "),
        }
    }
}

/// The open document as `settings` draw it. The old picture stays until the new one has arrived.
#[hook]
pub fn use_png(settings: &PictureSettings) -> Option<Rc<Png>> {
    let document = use_remote().document;
    let key = use_request_key();
    let png = use_state(|| None);
    let setter = png.setter();
    use_effect_with(settings.clone(), move |settings| {
        let export = Export::Picture(settings.clone());
        document.send_for_file(ExportFile { export }, Some(key), move |file| {
            setter.set(Some(Rc::new(file.into())));
        });
        move || document.cancel(key)
    });
    (*png).clone()
}
