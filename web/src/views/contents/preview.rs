//! An asset as the browser shows or plays it. A drawing is only ever an image, in which no script
//! can run.

use gloo_timers::callback::Timeout;
use packlens_base::Count;
use packlens_protocol::contents::{AssetKind, Export, InventoryItem};
use packlens_protocol::request::ExportFile;
use yew::prelude::*;

use crate::browser::files::ObjectUrl;
use crate::browser::worker::ReceivedFile;
use crate::remote::{use_remote, use_request_key};

/// Tiles that scroll by sooner than this ask for nothing.
const TILE_DELAY_MILLISECONDS: u32 = 50;
/// A heavy asset waits for the selection to rest, so that it holds up no key that is being held.
const HEAVY_DELAY_MILLISECONDS: u32 = 300;

#[derive(PartialEq, Properties)]
pub struct PreviewProps {
    pub asset: InventoryItem,
    #[prop_or_default]
    pub focus: Option<u64>,
    /// A tile shows pictures only, and says nothing more.
    #[prop_or_default]
    pub is_tile: bool,
}

#[component]
pub fn Preview(
    &PreviewProps {
        ref asset,
        focus,
        is_tile,
    }: &PreviewProps,
) -> Html {
    let document = use_remote().document;
    let key = use_request_key();
    let exported = use_state(|| None::<(u64, ReceivedFile, Option<ObjectUrl>)>);
    let number = asset.number;
    let undecodable = use_state(|| None);
    let is_wanted = match asset.kind {
        Some(AssetKind::Video | AssetKind::Data) | None => false,
        Some(AssetKind::Sound) => !is_tile,
        Some(_) => true,
    };
    let delay = if asset.is_heavy {
        HEAVY_DELAY_MILLISECONDS
    } else if is_tile {
        TILE_DELAY_MILLISECONDS
    } else {
        0
    };
    // No edge has bit 0, but with any focus a large font shows only its first glyphs.
    let focus = focus.or((is_tile && asset.kind == Some(AssetKind::Font)).then_some(0));
    use_effect_with((number, focus), {
        let setter = exported.setter();
        move |_| {
            let show = move |exported: ReceivedFile| {
                let url = exported.file.as_ref().and_then(ObjectUrl::of);
                setter.set(Some((number, exported, url)));
            };
            let request = ExportFile {
                export: Export::Asset { number, focus },
            };
            let sender = document.clone();
            let timer = is_wanted.then(|| {
                Timeout::new(delay, move || {
                    sender.send_for_file(request, Some(key), show);
                })
            });
            move || {
                drop(timer);
                document.cancel(key);
            }
        }
    });
    let placeholder = |text: &'static str| {
        html! {
            if is_tile {
                <span class="picture aside">{ text }</span>
            }
        }
    };
    let noun = asset.kind.map_or("", AssetKind::noun);
    let Some((_, ReceivedFile { file, remarks }, url)) =
        exported.as_ref().filter(|(shown, ..)| *shown == number)
    else {
        return placeholder(noun);
    };
    let media_type = file
        .as_ref()
        .filter(|_| *undecodable != Some(number))
        .map(|file| file.type_())
        .unwrap_or_default();
    let onerror = {
        let undecodable = undecodable.setter();
        move |_| undecodable.set(Some(number))
    };
    html! {
        <>
            { match (media_type.split('/').next(), url) {
                (Some("image"), Some(url)) => html! { <span class="picture"><img {onerror} src={url.to_string()} alt={if is_tile { String::new() } else { asset.title.clone() }} /></span> },
                (Some("audio"), Some(url)) => html! { <audio {onerror} controls=true src={url.to_string()} aria-label={asset.title.clone()} /> },
                (_, None) => placeholder("no preview"),
                _ => placeholder(noun),
            } }
            if !is_tile {
                <p class="aside">
                    { for file.iter().filter(|_| focus.is_none()).map(|file| format!("{} · {}. ", file.name(), Count(file.size(), "byte"))) }
                    { remarks.join(" ") }
                    if *undecodable == Some(number) {
                        { " The browser cannot decode it." }
                    }
                </p>
            }
        </>
    }
}
