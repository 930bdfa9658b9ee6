//! The picture itself, and what a pixel of it is made of.

use wasm_bindgen::closure::Closure;
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, ImageData};
use yew::prelude::*;

use super::planes::Planes;
use super::source::Bytes;
use crate::browser::files;

#[derive(Clone, PartialEq)]
pub struct Image {
    pub data: Bytes,
    pub planes: Planes,
    pub colors: Vec<[u8; 3]>,
}

#[derive(PartialEq, Properties)]
pub struct CanvasProps {
    pub image: Image,
    pub zoom: usize,
    /// The offset of the image's data in its space.
    pub start: u64,
    pub file_name: AttrValue,
    pub on_offset: Callback<u64>,
}

#[component]
pub fn Canvas(
    CanvasProps {
        image,
        zoom,
        start,
        file_name,
        on_offset,
    }: &CanvasProps,
) -> Html {
    let canvas = use_node_ref();
    let clicked = use_state(|| None);
    use_effect_with((canvas.clone(), image.clone()), |(canvas, image)| {
        if let Some(canvas) = canvas.cast() {
            _ = paint(&canvas, image);
        }
    });
    let Image {
        data,
        planes,
        colors,
    } = image;
    let width = planes.width;
    let height = planes.rows(data.len());
    let zoom = *zoom;

    let onclick = {
        let clicked = clicked.setter();
        move |event: MouseEvent| {
            clicked.set(Some(
                [event.offset_x(), event.offset_y()].map(|place| place.max(0) as usize / zoom),
            ));
        }
    };
    let save = {
        let canvas = canvas.clone();
        let name = file_name.clone();
        move |_| {
            let name = name.clone();
            let download = Closure::once_into_js(move |png: Option<Blob>| {
                if let Some(png) = png {
                    _ = files::download(&png, &name);
                }
            });
            if let Some(canvas) = canvas.cast::<HtmlCanvasElement>() {
                _ = canvas.to_blob(download.unchecked_ref());
            }
        }
    };
    let pixel = clicked
        .filter(|&[x, y]| x < width && y < height)
        .and_then(|[x, y]| Some((x, y, planes.pixel(data, x, y)?)));
    html! {
        <>
            <div class="easel" tabindex="0" role="group" aria-label="The picture">
                <canvas
                    ref={canvas}
                    aria-label="The picture"
                    style={format!("width: {}px", width * zoom)}
                    {onclick}
                />
            </div>
            <footer>
                <p role="status">
                    if let Some((x, y, number)) = pixel {
                        { format!("{x}, {y} is colour {number} (#{:06X}), from bit {} of", colors[number].iter().fold(0, |rgb, &level| rgb << 8 | u32::from(level)), 7 - x % 8) }
                        for offset in planes.offsets(data.len(), x, y).map(|offset| start + offset as u64) {
                            <button class="link" onclick={on_offset.reform(move |_| offset)}>
                                { format!("0x{offset:X}") }
                            </button>
                        }
                    } else {
                        { format!("{width} × {height} pixels. Click one to see its bytes.") }
                    }
                </p>
                <button class="primary" onclick={save}>{ "Save as PNG" }</button>
            </footer>
        </>
    }
}

/// Pixels past the end of the data stay transparent.
fn paint(
    canvas: &HtmlCanvasElement,
    Image {
        data,
        planes,
        colors,
    }: &Image,
) -> Result<(), JsValue> {
    let width = planes.width;
    let height = planes.rows(data.len());
    let rgba = |place| {
        planes
            .pixel(data, place % width, place / width)
            .map(|number| colors[number])
            .map_or([0; 4], |[r, g, b]| [r, g, b, 255])
    };
    let pixels: Vec<_> = (0..width * height).flat_map(rgba).collect();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d = canvas
        .get_context("2d")?
        .ok_or(JsValue::NULL)?
        .unchecked_into();
    context.put_image_data(
        &ImageData::new_with_u8_clamped_array(Clamped(&pixels), width as u32)?,
        0.0,
        0.0,
    )
}
