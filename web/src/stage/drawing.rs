//! A frame's SVG in the page.
//!
//! Other drawings are only ever images. This one is a part of the document, so that the browser says
//! what was clicked, and keeps the bitmaps from one frame to the next. That is safe because the
//! worker writes no text of the movie into it, and the page's policy allows no inline script.

use std::rc::Rc;

use packlens_protocol::request;
use packlens_protocol::stage::{Frame, FrameId, FrameSettings};
use web_sys::Element;
use yew::prelude::*;

use crate::remote::{use_remote, use_request_key};
use crate::widgets::{filter_map_event, zoom};

/// The last frame that has arrived, and the element that has to hold its bitmaps.
#[hook]
pub fn use_frame(
    id: FrameId,
    selected: Option<u64>,
) -> (Option<Rc<Result<Frame, String>>>, NodeRef) {
    let remote = use_remote();
    let key = use_request_key();
    let latest = use_state(|| None);
    let bitmaps = use_node_ref();
    let known = use_mut_ref(Vec::new);
    use_effect_with((id, selected), {
        let (setter, bitmaps) = (latest.setter(), bitmaps.clone());
        move |_| {
            let settings = FrameSettings {
                id,
                selected,
                known_bitmaps: known.borrow().clone(),
            };
            remote
                .document
                .send(request::Frame { settings }, Some(key), move |mut reply| {
                    if let (Ok(frame), Some(holder)) = (&mut reply, bitmaps.cast::<Element>()) {
                        keep_bitmaps(frame, &holder, &mut known.borrow_mut());
                    }
                    setter.set(Some(Rc::new(reply)));
                });
            move || remote.document.cancel(key)
        }
    });
    ((*latest).clone(), bitmaps)
}

fn keep_bitmaps(frame: &mut Frame, holder: &Element, known: &mut Vec<u16>) {
    for (id, element) in frame.bitmaps.drain(..) {
        if !known.contains(&id) && holder.insert_adjacent_html("beforeend", &element).is_ok() {
            known.push(id);
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct DrawingProps {
    pub number: u32,
    pub svg: AttrValue,
    pub size: (u32, u32),
    pub zoom: Option<u32>,
    /// Gets the number of the object that was clicked.
    pub on_pick: Callback<u32>,
}

#[component]
pub fn Drawing(
    DrawingProps {
        number,
        svg,
        size,
        zoom,
        on_pick,
    }: &DrawingProps,
) -> Html {
    let onclick = filter_map_event(on_pick, |event: MouseEvent| {
        event
            .target_dyn_into::<Element>()?
            .get_attribute("data-object")?
            .parse()
            .ok()
    });
    html! {
        <div class="canvas" tabindex="0" role="group" aria-label="The frame">
            <div class="frame" data-frame={number.to_string()} aria-hidden="true" style={format!("width: {}", zoom::width(*zoom, *size))} {onclick}>
                { Html::from_html_unchecked(svg.clone()) }
            </div>
        </div>
    }
}
