//! What the file looks like: a movie's poster frame, or its picture.

use packlens_protocol::contents::Export;
use packlens_protocol::request::ExportFile;
use yew::prelude::*;

use crate::browser::files::ObjectUrl;
use crate::remote::{use_remote, use_request_key};
use crate::state::{View, ViewAction};

#[derive(PartialEq, Properties)]
pub struct PosterProps {
    /// The view that shows it large.
    pub view: View,
}

#[component]
pub fn Poster(&PosterProps { view }: &PosterProps) -> Html {
    let remote = use_remote();
    let key = use_request_key();
    let url = use_state(|| None);
    use_effect_with((), {
        let (document, setter) = (remote.document.clone(), url.setter());
        move |()| {
            let request = ExportFile {
                export: Export::Thumbnail(None),
            };
            document.send_for_file(request, Some(key), move |exported| {
                setter.set(exported.file.as_ref().and_then(ObjectUrl::of));
            });
            move || document.cancel(key)
        }
    });
    let title = if view == View::Stage {
        "Show the stage"
    } else {
        "Show the picture"
    };
    html! {
        if let Some(url) = &*url {
            <button class="poster" {title} onclick={remote.act.reform(move |_| ViewAction::ShowView(view))}>
                <img src={url.to_string()} alt={title} />
            </button>
        }
    }
}
