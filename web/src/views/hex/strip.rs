//! The entropy of the file, and of each stretch of it, to click on.

use packlens_protocol::EntropyStrip;
use web_sys::Element;
use yew::prelude::*;

use crate::workspace::{Action, Caret, History};

#[derive(PartialEq, Properties)]
pub struct EntropyProps {
    pub strip: EntropyStrip,
    /// The space that is the file.
    pub space: String,
    pub act: Callback<Action>,
}

#[component]
pub fn Entropy(EntropyProps { strip, space, act }: &EntropyProps) -> Html {
    let (blocks, block_size, space) = (strip.blocks.len(), strip.block_size, space.clone());
    let outline: String = strip.blocks.iter().map(|bits| format!("V{:.2}h1", 8.0 - bits)).collect();
    let onclick = act.reform(move |event: MouseEvent| {
        let width = event.target_unchecked_into::<Element>().get_bounding_client_rect().width();
        let block = ((f64::from(event.offset_x()) / width * blocks as f64) as usize).min(blocks.saturating_sub(1));
        Action::MoveCaret(Caret::at(&space, block as u64 * block_size), History::Push)
    });
    html! {
        <div class="entropy" title="Bits a byte along the file: near 8 is packed, and text is near 4.5. Click to go there.">
            <span>{ format!("Entropy {:.2}", strip.whole) }</span>
            <svg viewBox={format!("0 0 {} 8", blocks.max(1))} preserveAspectRatio="none" aria-hidden="true" {onclick}>
                <path d={format!("M0 8{outline}V8z")} />
            </svg>
        </div>
    }
}
