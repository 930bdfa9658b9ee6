//! The details of the selected packet.

use packlens_base::Count;
use packlens_protocol::packets::{PacketDetail, StreamSummary};
use packlens_protocol::{Severity, Target, Tint};
use yew::prelude::*;

use super::{huffman, stepper};
use crate::state::{History, PacketSelection, ViewAction};
use crate::views::reference::Reference;
use crate::views::{bits, bytes_link, chip, severity_badge};
use crate::widgets::reveal;

#[derive(PartialEq, Properties)]
pub struct PacketInspectorProps {
    pub selected: PacketSelection,
    pub stream: StreamSummary,
    pub act: Callback<ViewAction>,
}

#[component]
pub fn PacketInspector(
    PacketInspectorProps {
        selected,
        stream,
        act,
    }: &PacketInspectorProps,
) -> Html {
    let PacketDetail {
        packet,
        source,
        stored,
        facts,
        fault,
        code_tables,
        header_packet,
        ..
    } = &*selected.detail;
    // A fault stands above the steps and must stay in view.
    let followed_step = selected.step.filter(|_| fault.is_none());
    use_effect_with((followed_step, packet.number), |(step, _)| {
        // In a low window the steps lie below the facts, and come into view once the user steps.
        if step.is_some() {
            reveal(".stepper");
        }
    });
    let byte = Target::Byte {
        space: stream.output.name.clone(),
        offset: packet.offset,
    };
    let show_field = act.reform(move |_| ViewAction::Select(byte.clone(), History::Push));
    html! {
        <div class="inspector">
            { stepper::controls(selected, stream.packets, act) }
            <h2>
                { chip(Tint::of_packet(&packet.kind)) }
                { &*packet.kind.name }
                <span class="type">{ format!("packet {}", Count(packet.number, "")) }</span>
            </h2>
            <p class="about">{ &*packet.kind.about }</p>
            if let Some(fault) = fault {
                <p class="own-finding">
                    { severity_badge(Severity::Error) }
                    { format!("Decoding stops here: {fault}.") }
                </p>
            }
            <dl
                class="facts wide"
            >
                if packet.length > 0 {
                    <dt>{ "Output" }</dt>
                    <dd>
                        { bytes_link(act, &stream.output.name, &packet.output()) }
                        { ", in " }
                        <button class="link" onclick={show_field}>{ "this field" }</button>
                    </dd>
                }
                if let Some(source) = source {
                    <dt>{ "Copies" }</dt>
                    <dd>{ bytes_link(act, &stream.output.name, source) }</dd>
                }
                <dt>{ "Cost" }</dt>
                <dd>{ bits(packet.cost) }</dd>
                <dt>{ format!("In {}", stream.input.noun) }</dt>
                <dd>{ bytes_link(act, &stream.input.name, stored) }</dd>
                if let &Some(number) = header_packet {
                    <dt>{ "Block" }</dt>
                    <dd>
                        <button class="link" onclick={super::show(act, number)}>
                            { format!("starts at packet {}", Count(number, "")) }
                        </button>
                    </dd>
                }
                for (heading, text) in facts {
                    <dt>{ heading }</dt>
                    <dd>{ text }</dd>
                }
            </dl>
            { stepper::steps(selected, act) }
            { for code_tables.iter().map(huffman::code_table) }
            if let Some(approximation) = &stream.approximation {
                <p class="aside">{ approximation }</p>
            }
            <Reference/>
        </div>
    }
}
