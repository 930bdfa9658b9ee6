//! The packets in view as two bands: above as wide as what each gives, and below as wide as what it costs.

use packlens_base::Count;
use packlens_protocol::Tint;
use packlens_protocol::packets::Packet;
use yew::prelude::*;

use super::show;
use crate::views::bits;
use crate::workspace::Action;

pub fn ribbon(packets: &[&Packet], selected: Option<u64>, is_backwards: bool, act: &Callback<Action>) -> Html {
    let (length, cost) =
        packets.iter().fold((0, 0.0), |(length, cost), packet| (length + packet.length, cost + packet.cost));
    let mut edge = (0.0, 0.0);
    let mut shapes: Vec<_> = packets
        .iter()
        .map(|packet| {
            let (a, c) = edge;
            edge = (a + 100.0 * packet.length as f64 / length.max(1) as f64, c + 100.0 * packet.cost / cost.max(1.0));
            let (b, d) = edge;
            (packet, format!("M{a:.2} 0H{b:.2}V3C{b:.2} 5 {d:.2} 5 {d:.2} 7V10H{c:.2}V7C{c:.2} 5 {a:.2} 5 {a:.2} 3z"))
        })
        .collect();
    // The selected one comes last, so that none covers its outline.
    shapes.sort_by_key(|(packet, _)| Some(packet.number) == selected);
    let [written, read] =
        if is_backwards { ["← written backwards", "← read backwards"] } else { ["written →", "read →"] };
    html! {
        <figure class={classes!("ribbon", is_backwards.then_some("backwards"))}>
            <p><span>{ format!("These packets give {}", Count(length, "byte")) }</span><span>{ written }</span></p>
            <svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">
                for (packet, outline) in shapes {
                    <path
                        class={classes!(format!("tint-{}", Tint::of_packet(packet.kind).0), (Some(packet.number) == selected).then_some("chosen"))}
                        d={outline}
                        onclick={show(act, packet.number)}
                    />
                }
            </svg>
            <p><span>{ format!("from {} of the file", bits(cost)) }</span><span>{ read }</span></p>
        </figure>
    }
}
