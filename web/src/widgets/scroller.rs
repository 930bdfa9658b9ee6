//! A window on a list of any length, with its own scrollbar.

use std::ops::Range;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::Element;
use yew::prelude::*;

use super::swipe::Swipe;
use super::{Viewport, capture, is_dragging};

const MIN_THUMB_PIXELS: f64 = 28.0;

#[derive(PartialEq, Properties)]
pub struct ScrollerProps {
    pub viewport: Viewport,
    /// The rows that `children` show.
    pub drawn: Range<u64>,
    pub children: Html,
}

#[component]
pub fn Scroller(
    ScrollerProps {
        viewport,
        drawn,
        children,
    }: &ScrollerProps,
) -> Html {
    use_wheel(viewport);

    let swipe = use_mut_ref(Swipe::default);
    let on = |handle: fn(&mut Swipe, &PointerEvent, &Viewport)| {
        let swipe = swipe.clone();
        let viewport = viewport.clone();
        move |event| handle(&mut swipe.borrow_mut(), &event, &viewport)
    };
    let onpointerdown = on(|swipe, event, _| swipe.press(event));
    let onpointermove = on(Swipe::drag);
    let onpointerup = on(Swipe::release);
    let style = format!(
        "transform: translateY({}px); --row: {}px",
        viewport.shift(drawn),
        viewport.row_height
    );
    html! {
        <div class="scroller" role="presentation" ref={&viewport.element}>
            <div class="scroller-window" role="presentation" {onpointerdown} {onpointermove} {onpointerup}>
                <div class="scroller-rows" role="presentation" {style}>{ children.clone() }</div>
            </div>
            if viewport.max_top() > 0.0 {
                <Scrollbar viewport={viewport.clone()} />
            }
        </div>
    }
}

/// Yew's own wheel listeners are passive, and so could not keep the page from scrolling too.
#[hook]
fn use_wheel(viewport: &Viewport) {
    let viewport = viewport.clone();
    use_effect_with((), move |()| {
        let element: Element = viewport.element.cast().unwrap_throw();
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&element, "wheel", options, move |event| {
            let event: &WheelEvent = event.unchecked_ref();
            if event.ctrl_key() {
                return;
            }
            event.prevent_default();
            let rows_per_unit = match event.delta_mode() {
                WheelEvent::DOM_DELTA_PIXEL => 1.0 / viewport.row_height,
                WheelEvent::DOM_DELTA_LINE => 1.0,
                _ => viewport.page(),
            };
            viewport.scroll_to(viewport.top() + event.delta_y() * rows_per_unit);
        });
        || drop(listener)
    });
}

#[derive(PartialEq, Properties)]
struct ScrollbarProps {
    viewport: Viewport,
}

#[component]
fn Scrollbar(ScrollbarProps { viewport }: &ScrollbarProps) -> Html {
    let track = viewport.page() * viewport.row_height;
    let thumb = (track * viewport.page() / viewport.rows() as f64).max(MIN_THUMB_PIXELS);
    let rows_per_pixel = viewport.max_top() / (track - thumb).max(1.0);
    let thumb_top = viewport.top() / rows_per_pixel;

    // Where on the thumb it is held.
    let grip = use_mut_ref(|| 0.0);
    let onpointerdown = {
        let viewport = viewport.clone();
        let grip = grip.clone();
        move |event: PointerEvent| {
            capture(&event);
            let y = f64::from(event.offset_y());
            if (thumb_top..thumb_top + thumb).contains(&y) {
                grip.replace(y - thumb_top);
            } else {
                grip.replace(thumb / 2.0);
                viewport.scroll_to((y - thumb / 2.0) * rows_per_pixel);
            }
        }
    };
    let viewport = viewport.clone();
    let onpointermove = move |event: PointerEvent| {
        if is_dragging(&event) {
            viewport.scroll_to((f64::from(event.offset_y()) - *grip.borrow()) * rows_per_pixel);
        }
    };
    html! {
        <div class="scrollbar" aria-hidden="true" {onpointerdown} {onpointermove}>
            <div
                class="thumb"
                style={format!("height: {thumb:.0}px; transform: translateY({thumb_top:.0}px)")}
            />
        </div>
    }
}
