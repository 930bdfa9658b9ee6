//! A clickable chart of bits per byte along a whole space.

use packlens_protocol::{Strip, Tint};
use web_sys::Element;
use yew::prelude::*;

use crate::state::{Caret, History, ViewAction};

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Entropy,
    Cost,
}

#[derive(PartialEq, Properties)]
pub struct StripViewProps {
    pub strip: Strip,
    pub measure: Measure,
    pub space: String,
    pub act: Callback<ViewAction>,
}

#[component]
pub fn StripView(
    StripViewProps {
        strip,
        measure,
        space,
        act,
    }: &StripViewProps,
) -> Html {
    let blocks = strip.blocks.len();
    let block_size = strip.block_size;
    let space = space.clone();
    let onclick = act.reform(move |event: MouseEvent| {
        let width = event
            .target_unchecked_into::<Element>()
            .get_bounding_client_rect()
            .width();
        let block = ((f64::from(event.offset_x()) / width * blocks as f64) as usize)
            .min(blocks.saturating_sub(1));
        ViewAction::SetCaret(Caret::at(&space, block as u64 * block_size), History::Push)
    });
    let (class, name, about) = match measure {
        Measure::Entropy => (
            "entropy",
            "Entropy",
            "Bits a byte along the file: near 8 is packed, and text is near 4.5.",
        ),
        Measure::Cost => (
            "cost",
            "Cost",
            "The bits of the file that each decompressed byte took, along the data.",
        ),
    };
    let bars = |tint: Tint| {
        let own = strip
            .blocks
            .iter()
            .enumerate()
            .filter(|&(_, &bits)| Tint::of_cost(bits.into()) == tint);
        let outline: String = own
            .map(|(place, bits)| format!("M{place} 8v-{:.2}h1V8z", bits.max(0.6)))
            .collect();
        html! { <path class={format!("tint-{}", tint.0)} d={outline} /> }
    };
    html! {
        <div class={classes!("strip", class)} title={format!("{about} Click to go there.")}>
            <span>{ format!("{name} {:.2} bits a byte", strip.whole) }</span>
            <svg
                viewBox={format!("0 0 {} 8", blocks.max(1))}
                preserveAspectRatio="none"
                aria-hidden="true"
                {onclick}
            >
                { for Tint::COSTS.map(Tint::of_cost).map(bars) }
            </svg>
        </div>
    }
}
