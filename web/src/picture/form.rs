//! The inputs for each part of a layout.

use packlens_base::limits::MAX_SIDE;
use packlens_protocol::picture::{Layout, MAX_PLANES, Mode, Order};
use yew::prelude::*;

use crate::widgets::controls::{Offset, choice, number};

pub fn view(layout: Layout, on_change: &Callback<Layout>) -> Html {
    let orders = Order::ALL
        .iter()
        .map(|&order| (order, order.title()))
        .collect();
    let modes = [Mode::Indexed, Mode::HalfBrite, Mode::Ham].map(|mode| (mode, mode.title()));
    let side = MAX_SIDE as u32;
    html! {
        <div class="settings">
            { number("Width", layout.width, side, &on_change.reform(move |width| Layout { width, ..layout })) }
            { number("Height", layout.height, side, &on_change.reform(move |height| Layout { height, ..layout })) }
            { number("Planes", layout.planes.into(), MAX_PLANES.into(), &on_change.reform(move |planes| Layout { planes: planes as u8, ..layout })) }
            <Offset value={layout.offset} on_change={on_change.reform(move |offset| Layout { offset, ..layout })} />
            { choice("Order", orders, &layout.order, &on_change.reform(move |order| Layout { order, ..layout })) }
            { choice("Mode", modes.into(), &layout.mode, &on_change.reform(move |mode| Layout { mode, ..layout })) }
        </div>
    }
}
