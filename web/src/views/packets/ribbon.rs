//! The packets in view as a ribbon. Its top edge shows output bytes, and its bottom edge compressed
//! bits.

use packlens_base::Count;
use packlens_protocol::Tint;
use packlens_protocol::packets::Packet;
use yew::prelude::*;

use super::show;
use crate::state::ViewAction;
use crate::views::bits;

pub fn ribbon(
    packets: &[&Packet],
    selected: Option<u64>,
    is_backwards: bool,
    act: &Callback<ViewAction>,
) -> Html {
    let length: u64 = packets.iter().map(|packet| packet.length).sum();
    let cost: f64 = packets.iter().map(|packet| packet.cost).sum();
    let mut shapes = Vec::new();
    // A packet's top edge runs from a to b, and its bottom edge from c to d, in percent of the
    // width.
    let mut a = 0.0;
    let mut c = 0.0;
    for packet in packets {
        let b = a + 100.0 * packet.length as f64 / length.max(1) as f64;
        let d = c + 100.0 * packet.cost / cost.max(1.0);
        let outline = format!(
            "M{a:.2} 0H{b:.2}V3C{b:.2} 5 {d:.2} 5 {d:.2} 7V10H{c:.2}V7C{c:.2} 5 {a:.2} 5 {a:.2} 3z"
        );
        shapes.push((packet, outline));
        a = b;
        c = d;
    }
    // The selected one comes last, so that none covers its outline.
    shapes.sort_by_key(|(packet, _)| Some(packet.number) == selected);
    let written = if is_backwards {
        "← written backwards"
    } else {
        "written →"
    };
    let read = if is_backwards {
        "← read backwards"
    } else {
        "read →"
    };
    html! {
        <figure class={classes!("ribbon", is_backwards.then_some("backwards"))}>
            <p>
                <span>{ format!("These packets decompress to {}", Count(length, "byte")) }</span>
                <span>{ written }</span>
            </p>
            <svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">
                for (packet, outline) in shapes {
                    <path
                        class={classes!(format!("tint-{}", Tint::of_packet(&packet.kind).0), (Some(packet.number) == selected).then_some("chosen"))}
                        d={outline}
                        onclick={show(act, packet.number)}
                    />
                }
            </svg>
            <p>
                <span>{ format!("from {} of the file", bits(cost)) }</span>
                <span>{ read }</span>
            </p>
        </figure>
    }
}
