//! What the colours of a stream's output show, and the choice between them.

use packlens_protocol::packets::StreamSummary;
use packlens_protocol::{Coloring, Tint};
use yew::prelude::*;

use crate::state::ViewAction;
use crate::views::chip;
use crate::widgets::tabs;

pub fn legend(stream: &StreamSummary, coloring: Coloring, act: &Callback<ViewAction>) -> Html {
    let keys: Vec<_> = match coloring {
        Coloring::Fields => Vec::new(),
        Coloring::Packets => stream
            .kinds
            .iter()
            .map(|kind| (Tint::of_packet(kind), kind.name.to_string()))
            .collect(),
        Coloring::Cost => Tint::COSTS
            .map(|least| (Tint::of_cost(least), least.to_string()))
            .into(),
    };
    let choices = [
        (Coloring::Fields, "Fields"),
        (Coloring::Packets, "Kinds"),
        (Coloring::Cost, "Cost"),
    ];
    html! {
        <div class="legend">
            <span>{ "Colour" }</span>
            { tabs("segments", "What the colours show", choices, &coloring, &act.reform(ViewAction::SetColoring)) }
            for (tint, name) in keys {
                <span class="key">{ chip(tint) }{ name }</span>
            }
            if coloring == Coloring::Cost {
                <span>{ "bits a byte" }</span>
            }
        </div>
    }
}
