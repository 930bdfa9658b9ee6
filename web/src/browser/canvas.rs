//! Having the browser turn a drawing into pixels.

use js_sys::Promise;
use packlens_base::limits::MAX_PIXELS;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, CanvasRenderingContext2d, File, HtmlCanvasElement, HtmlImageElement};

use super::document;
use super::files::ObjectUrl;

/// Draws the image `file` on `canvas`, scaled down to have no side longer than `max_side`.
pub async fn draw(file: &File, canvas: &HtmlCanvasElement, max_side: f64) -> Option<()> {
    let url = ObjectUrl::of(file)?;
    let image = HtmlImageElement::new().ok()?;
    image.set_src(&url.to_string());
    JsFuture::from(image.decode()).await.ok()?;

    let (width, height) = (
        f64::from(image.natural_width()),
        f64::from(image.natural_height()),
    );
    let scale = (max_side / width.max(height)).min(1.0);
    let [width, height] = [width, height].map(|side| (side * scale).round().max(1.0));
    if width * height > MAX_PIXELS as f64 {
        return None;
    }
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context
        .draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)
        .ok()
}

/// The image `file` as a PNG of its own size.
pub async fn png(file: &File) -> Option<Blob> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    draw(file, &canvas, f64::INFINITY).await?;
    let blob = Promise::new(&mut |resolve, reject| {
        if let Err(error) = canvas.to_blob(&resolve) {
            _ = reject.call1(&error, &error);
        }
    });
    JsFuture::from(blob).await.ok()?.dyn_into().ok()
}
