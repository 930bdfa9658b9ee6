//! The picture itself, with its zoom, and the way from a pixel to its bytes.

use packlens_protocol::picture::{Picture, PictureSettings};
use packlens_protocol::request;
use web_sys::Element;
use yew::prelude::*;

use super::palettes::css;
use super::png::{Png, use_png};
use crate::remote::{use_remote, use_reply};
use crate::state::{Caret, History, ViewAction};
use crate::views::link;
use crate::widgets::zoom;

#[derive(PartialEq, Properties)]
pub struct EaselProps {
    pub settings: PictureSettings,
    pub picture: Picture,
    pub zoom: Option<u32>,
    pub pixel: Option<(u32, u32)>,
    /// Buttons for its bar.
    pub tools: Html,
}

#[component]
pub fn Easel(
    EaselProps {
        settings,
        picture,
        zoom,
        pixel,
        tools,
    }: &EaselProps,
) -> Html {
    let png = use_png(settings);
    let act = use_remote().act;
    let chosen = act.reform(|(x, y)| ViewAction::ChoosePixel(x, y));
    let (width, height) = (picture.layout.width, picture.layout.height);
    let point = pixel.filter(|&(x, y)| x < width && y < height);
    let onclick = {
        let chosen = chosen.clone();
        move |event: MouseEvent| {
            let area = event
                .target_unchecked_into::<Element>()
                .get_bounding_client_rect();
            let x = (f64::from(event.client_x()) - area.left()) / area.width() * f64::from(width);
            let y = (f64::from(event.client_y()) - area.top()) / area.height() * f64::from(height);
            chosen.emit(((x as u32).min(width - 1), (y as u32).min(height - 1)));
        }
    };
    let onkeydown = move |event: KeyboardEvent| {
        let (right, down) = match event.key().as_str() {
            _ if event.alt_key() => return,
            "ArrowLeft" => (-1, 0),
            "ArrowRight" => (1, 0),
            "ArrowUp" => (0, -1),
            "ArrowDown" => (0, 1),
            _ => return,
        };
        event.prevent_default();
        let moved = |(x, y): (u32, u32)| {
            (
                x.saturating_add_signed(right).min(width - 1),
                y.saturating_add_signed(down).min(height - 1),
            )
        };
        chosen.emit(point.map_or((0, 0), moved));
    };
    let shown_width = zoom::width(*zoom, (width, height));
    html! {
        <div class="easel">
            <div class="list-tools">
                <p>{ picture.layout.title() }</p>
                { zoom::choice(*zoom, &act.reform(ViewAction::SetZoom)) }
                { tools.clone() }
            </div>
            if let Some(png) = png.as_ref().filter(|png| !png.remarks.is_empty()) {
                <p class="list-tools caveat" role="note">{ &png.remarks }</p>
            }
            <div class="canvas" tabindex="0" role="group" aria-label="The picture. The arrow keys choose a pixel." {onkeydown}>
                if let Some(url) = png.as_deref().and_then(Png::url) {
                    <div style={format!("width: {shown_width}; --columns: {width}; --rows: {height}")}>
                        <img src={url} alt={picture.layout.title()} {onclick} />
                        if let Some((x, y)) = point {
                            <span class="pixel" style={format!("--x: {x}; --y: {y}")} />
                        }
                    </div>
                }
            </div>
            <p class="pixel-facts" aria-live="polite">
                if let Some((x, y)) = point {
                    <PixelFacts settings={settings.clone()} {x} {y} space={picture.space.clone()} inside={picture.inside.clone()} />
                } else {
                    { "Choose a pixel to see where its bits are." }
                }
            </p>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct PixelFactsProps {
    settings: PictureSettings,
    x: u32,
    y: u32,
    space: String,
    inside: Option<String>,
}

#[component]
fn PixelFacts(
    &PixelFactsProps {
        ref settings,
        x,
        y,
        ref space,
        ref inside,
    }: &PixelFactsProps,
) -> Html {
    let act = use_remote().act;
    let reply = use_reply(
        request::Pixel {
            settings: settings.clone(),
            x,
            y,
        },
        0,
    );
    let Some(Some(pixel)) = reply.as_deref() else {
        return Html::default();
    };
    let plane = |(plane, &offset): (usize, &u64)| {
        let show = ViewAction::SetCaret(Caret::at(space, offset), History::Push);
        let text = match pixel.bit {
            Some(bit) => format!(
                "plane {plane}: 0x{offset:X} bit {bit} is {}",
                pixel.number >> plane & 1
            ),
            None => format!("0x{offset:X}"),
        };
        link(&act, text, show)
    };
    html! {
        <>
            <span class="chip" style={format!("background: {}", css(pixel.color))} />
            <span>{ format!("({x}, {y}) is number {}, {}.", pixel.number, css(pixel.color)) }</span>
            if let Some(path) = inside {
                { link(&act, "Open the unpacked picture for its bits", ViewAction::ShowPictureIn(path.clone())) }
            } else {
                { for pixel.offsets.iter().enumerate().map(plane) }
            }
        </>
    }
}
