//! The stream's packets: a list of which only the rows in view exist, under a ribbon of the same
//! packets.

mod huffman;
mod inspector;
mod register;
mod ribbon;
mod split;
mod stepper;

use packlens_base::{Count, preview};
use packlens_protocol::packets::{Packet, PacketTarget, StreamSummary};
use packlens_protocol::{Tint, request};
use yew::prelude::*;

use super::{chip, field_link};
use crate::browser::{focus, keys};
use crate::remote::{use_remote, use_reply};
use crate::state::{Copied, History, ViewAction};
use crate::widgets::{RowHeight, Scroller, filter_map_event, rows_moved, use_viewport};
pub use inspector::PacketInspector;

const PREVIEW_BYTES: usize = 24;

#[derive(PartialEq, Properties)]
pub struct PacketListProps {
    pub stream: StreamSummary,
    pub selected: Option<u64>,
}

#[component]
pub fn PacketList(PacketListProps { stream, selected }: &PacketListProps) -> Html {
    let remote = use_remote();
    let viewport = use_viewport(RowHeight::LINE);
    viewport.set_rows(stream.packets);
    let packets = use_reply(
        request::Packets {
            stream: stream.field.clone(),
            numbers: viewport.wanted(),
        },
        remote.revision,
    );
    let packets = packets.unwrap_or_default();
    use_effect_with(*selected, {
        let viewport = viewport.clone();
        move |selected| {
            if let &Some(number) = selected {
                viewport.reveal(number..number + 1);
            }
        }
    });
    use_effect_with((), |()| focus::on(".packets"));

    let page = viewport.page().max(2.0) as i64 - 1;
    let onkeydown = filter_map_event(&remote.act, move |event| {
        action(&event, page).inspect(|_| event.prevent_default())
    });
    let first = packets.first().map_or(0, |packet| packet.number);
    let in_view = viewport.top() as u64..(viewport.top() + viewport.page()).ceil() as u64;
    let in_view: Vec<_> = packets
        .iter()
        .filter(|packet| in_view.contains(&packet.number))
        .collect();
    let offset = packets
        .iter()
        .map(|packet| packet.offset)
        .max()
        .unwrap_or(0);
    let width = |widest: String| 7.5 * widest.len() as f64;
    let number = width(stream.packets.to_string());
    let offset = width(format!("0x{offset:03X}"));
    let style = format!("--number: {number}px; --offset: {offset}px");
    let is_exact = packets.iter().all(|packet| packet.cost.fract() == 0.0);
    let drawn = first..first + packets.len() as u64;
    html! {
        <div class="packet-table" {style}>
            if let Some(path) = &stream.field {
                <p class="stream-name">{ "The stream in " }{ field_link(&remote.act, path, path) }</p>
            }
            { ribbon::ribbon(&in_view, *selected, stream.is_backwards, &remote.act) }
            <div class="packet heading" aria-hidden="true">
                for heading in ["#", "Kind", "Offset", "Length", "Distance", "Bits", "Output"] {
                    <span>{ heading }</span>
                }
            </div>
            <div
                class="packets"
                role="listbox"
                aria-label="Packets"
                tabindex="0"
                aria-activedescendant={selected.filter(|number| drawn.contains(number)).map(|number| format!("packet-{number}"))}
                {onkeydown}
            >
                <Scroller viewport={viewport.clone()} {drawn}>
                    for packet in packets.iter() {
                        <PacketRow
                            key={packet.number}
                            packet={packet.clone()}
                            total={stream.packets}
                            {is_exact}
                            is_selected={Some(packet.number) == *selected}
                            act={&remote.act}
                        />
                    }
                </Scroller>
            </div>
        </div>
    }
}

fn show(act: &Callback<ViewAction>, number: u64) -> Callback<MouseEvent> {
    act.reform(move |_| ViewAction::ShowPacket(PacketTarget::Number(number), History::Push))
}

#[derive(PartialEq, Properties)]
struct PacketRowProps {
    packet: Packet,
    total: u64,
    /// Whether its cost is a whole number of bits.
    is_exact: bool,
    is_selected: bool,
    act: Callback<ViewAction>,
}

#[component]
fn PacketRow(
    PacketRowProps {
        packet,
        total,
        is_exact,
        is_selected,
        act,
    }: &PacketRowProps,
) -> Html {
    let Packet {
        number,
        kind,
        offset,
        length,
        distance,
        cost,
        bytes,
    } = packet;
    html! {
        <div
            class="packet"
            id={format!("packet-{number}")}
            role="option"
            aria-posinset={(number + 1).to_string()}
            aria-setsize={total.to_string()}
            aria-selected={is_selected.to_string()}
            onclick={show(act, *number)}
        >
            <span>{ number }</span>
            <span>{ chip(Tint::of_packet(kind)) }{ &*kind.name }</span>
            <span>{ format!("0x{offset:X}") }</span>
            <span>{ length }</span>
            <span>{ distance.map(|distance| Count(distance, "").to_string()) }</span>
            <span>{ if *is_exact { cost.to_string() } else { format!("{cost:.2}") } }</span>
            <span>{ preview(bytes, PREVIEW_BYTES) }</span>
        </div>
    }
}

fn action(event: &KeyboardEvent, page: i64) -> Option<ViewAction> {
    match keys::name(event).as_str() {
        "Ctrl+C" => Some(ViewAction::Copy(Copied::Hex)),
        "ArrowRight" => Some(ViewAction::MoveStep(1)),
        "ArrowLeft" => Some(ViewAction::MoveStep(-1)),
        _ => rows_moved(event, page).map(ViewAction::MovePacket),
    }
}
