//! The picture view: a picture in a known format, or any bytes as bitplanes.

mod easel;
mod form;
mod palettes;
mod png;

use std::rc::Rc;

use packlens_protocol::contents::Export;
use packlens_protocol::picture::{Layout, Picture, PictureSettings};
use packlens_protocol::request;
use yew::prelude::*;

use self::easel::Easel;
use self::palettes::Palettes;
use self::png::{Png, use_png};
use crate::remote::{use_remote, use_reply};
use crate::state::{FileRef, ViewAction};
use crate::views::button;

#[derive(PartialEq, Properties)]
pub struct PictureViewProps {
    pub settings: PictureSettings,
    pub zoom: Option<u32>,
    pub pixel: Option<(u32, u32)>,
    /// The path of this file.
    pub path: AttrValue,
    /// The files that came with it, any of which may be its palette.
    pub others: Rc<[FileRef]>,
}

#[component]
pub fn PictureView(
    PictureViewProps {
        settings,
        zoom,
        pixel,
        path,
        others,
    }: &PictureViewProps,
) -> Html {
    let act = use_remote().act;
    let reply = use_reply(
        request::Picture {
            settings: settings.clone(),
        },
        0,
    );
    let reset = button(
        &act,
        "",
        "Reset".into(),
        ViewAction::SetPicture(PictureSettings::default()),
    );
    let picture = match reply.as_deref() {
        Some(Ok(picture)) => picture,
        Some(Err(reason)) => {
            return html! {
                <div class="waiting">
                    <p>{ format!("Nothing can be drawn: {reason}.") }</p>
                    if *settings != PictureSettings::default() {
                        { reset }
                    }
                </div>
            };
        }
        None => return Html::default(),
    };
    let on_layout = act.reform({
        let settings = settings.clone();
        move |layout| {
            ViewAction::SetPicture(PictureSettings {
                layout: Some(layout),
                ..settings.clone()
            })
        }
    });
    let on_colors = act.reform({
        let settings = settings.clone();
        move |colors| {
            ViewAction::SetPicture(PictureSettings {
                colors: Some(colors),
                ..settings.clone()
            })
        }
    });
    let save = ViewAction::Save(Export::Picture(settings.clone()));
    let tools = html! {
        <>
            if *settings != PictureSettings::default() {
                { reset }
            }
            { button(&act, "", "Save PNG".into(), save) }
        </>
    };
    html! {
        <div class="picture-view">
            <Easel settings={settings.clone()} picture={picture.clone()} zoom={*zoom} pixel={*pixel} {tools} />
            if !picture.is_described {
                <div class="picture-settings">
                    <h2>{ "Likely layouts" }</h2>
                    { guesses(settings, picture, &on_layout) }
                    <Palettes picture={picture.clone()} {path} {others} is_chosen={settings.colors.is_some()} on_choose={on_colors} />
                    <h2>{ "Layout" }</h2>
                    { form::view(settings.layout.unwrap_or(picture.layout), &on_layout) }
                </div>
            }
        </div>
    }
}

fn guesses(settings: &PictureSettings, picture: &Picture, on_choose: &Callback<Layout>) -> Html {
    html! {
        <div class="guesses" role="group" aria-label="Likely layouts">
            for &layout in &picture.guesses {
                <button
                    title={layout.title()}
                    aria-pressed={(layout == picture.layout).to_string()}
                    onclick={on_choose.reform(move |_| layout)}
                >
                    <Thumbnail settings={PictureSettings { layout: Some(layout), ..settings.clone() }} />
                    { format!("{} × {} × {}", layout.width, layout.height, layout.planes) }
                    if layout.planes > 1 {
                        <span class="aside">{ layout.order.title().to_lowercase() }</span>
                    }
                </button>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ThumbnailProps {
    settings: PictureSettings,
}

#[component]
fn Thumbnail(ThumbnailProps { settings }: &ThumbnailProps) -> Html {
    let png = use_png(settings);
    html! {
        <span class="picture">
            if let Some(url) = png.as_deref().and_then(Png::url) {
                <img src={url} alt="" />
            }
        </span>
    }
}
