//! A handle that resizes a pane.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::{capture, filter_map_event, is_dragging};

/// How small and how large a pane may get, in percent of the whole.
const MIN_SHARE: f64 = 10.0;
const MAX_SHARE: f64 = 75.0;
const KEY_STEP_PIXELS: f64 = 24.0;

/// Where the pane lies that a handle resizes.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Before,
    After,
}

#[derive(PartialEq, Properties)]
pub struct SplitterProps {
    pub pane: &'static str,
    pub side: Side,
}

/// A handle between panes. It sets `--PANE-width` or `--PANE-height` on their container, depending
/// on its orientation.
#[component]
pub fn Splitter(&SplitterProps { pane, side }: &SplitterProps) -> Html {
    let share = use_state_eq(|| 25.0);
    let resize = {
        let share = share.setter();
        Callback::from(move |(handle, x, y): (Element, f64, f64)| {
            if let Some(new) = resize(&handle, pane, side, x, y) {
                share.set(new);
            }
        })
    };
    let onpointermove = filter_map_event(&resize, |event: PointerEvent| {
        is_dragging(&event).then(|| {
            (
                event.target_unchecked_into(),
                event.client_x().into(),
                event.client_y().into(),
            )
        })
    });
    let onkeydown = filter_map_event(&resize, |event: KeyboardEvent| {
        let step = match event.key().as_str() {
            _ if event.alt_key() => return None,
            "ArrowRight" | "ArrowDown" => KEY_STEP_PIXELS,
            "ArrowLeft" | "ArrowUp" => -KEY_STEP_PIXELS,
            _ => return None,
        };
        event.prevent_default();
        let handle: Element = event.target_unchecked_into();
        let place = handle.get_bounding_client_rect();
        Some((handle, place.left() + step, place.top() + step))
    });
    html! {
        <div
            class={format!("splitter splitter-{pane}")}
            role="separator"
            tabindex="0"
            aria-label={format!("Resize the {pane}")}
            aria-valuenow={format!("{:.0}", *share)}
            onpointerdown={|event: PointerEvent| capture(&event)}
            {onpointermove}
            {onkeydown}
        />
    }
}

/// Moves `handle` to a point, and returns the pane's new share.
fn resize(handle: &Element, name: &str, side: Side, x: f64, y: f64) -> Option<f64> {
    let area: HtmlElement = handle.parent_element()?.unchecked_into();
    let pane = if side == Side::Before {
        handle.previous_element_sibling()
    } else {
        handle.next_element_sibling()
    }?;
    let whole = area.get_bounding_client_rect();
    let pane = pane.get_bounding_client_rect();
    let (dimension, fraction) = match (handle.client_width() > handle.client_height(), side) {
        (false, Side::Before) => ("width", (x - pane.left()) / whole.width()),
        (false, Side::After) => ("width", (pane.right() - x) / whole.width()),
        (true, Side::Before) => ("height", (y - pane.top()) / whole.height()),
        (true, Side::After) => ("height", (pane.bottom() - y) / whole.height()),
    };
    let share = (100.0 * fraction).clamp(MIN_SHARE, MAX_SHARE);
    area.style()
        .set_property(&format!("--{name}-{dimension}"), &format!("{share:.2}%"))
        .ok()
        .map(|()| share)
}
