//! Where the selected bytes are compressed, or what they decompress to.

use packlens_base::Count;
use packlens_protocol::packets::{PacketTarget, StreamSummary};
use yew::prelude::*;

use crate::remote::use_remote;
use crate::state::{Caret, History, Selection, ViewAction};
use crate::views::{bits, extent, link, use_mapping};

#[derive(PartialEq, Properties)]
pub struct StreamMappingProps {
    pub selection: Selection,
    pub stream: StreamSummary,
}

#[component]
pub fn StreamMapping(StreamMappingProps { selection, stream }: &StreamMappingProps) -> Html {
    let remote = use_remote();
    let Some(mapping) = use_mapping(selection, Some(stream)) else {
        return Html::default();
    };
    let is_output = selection
        .bytes()
        .is_some_and(|(space, _)| space == stream.output.name);
    let size = mapping.output.end - mapping.output.start;
    let first = mapping.packets.start;
    let subject = match (selection.range(), selection.lone_byte()) {
        (Some(_), _) => "These bytes",
        (_, Some(_)) => "This byte",
        _ => "This field",
    };
    let show_packet = remote
        .act
        .reform(move |_| ViewAction::ShowPacket(PacketTarget::Number(first), History::Push));
    let across = |space: &str, bytes| {
        link(
            &remote.act,
            extent(bytes),
            ViewAction::CrossStream(Caret::over(space, bytes), first),
        )
    };
    html! {
        <section class="across" aria-label="Across the stream">
            <h3>
                { format!("{subject}, {}", if is_output { "compressed" } else { "decompressed" }) }
            </h3>
            <dl class="facts">
                if is_output {
                    <dt>{ format!("In {}", stream.input.noun) }</dt>
                    <dd>{ across(&stream.input.name, &mapping.stored) }</dd>
                } else {
                    <dt>{ "Output" }</dt>
                    <dd>{ across(&stream.output.name, &mapping.output) }</dd>
                }
                <dt>{ "Cost" }</dt>
                <dd>
                    { bits(mapping.cost) }
                    if size > 1 {
                        { format!(", or {:.2} a byte", mapping.cost / size as f64) }
                    }
                </dd>
                <dt>{ "Packets" }</dt>
                <dd>
                    <button class="link" onclick={show_packet}>
                        { match mapping.packets.end - 1 {
                            last if last == first => format!("number {}", Count(first, "")),
                            last => format!("numbers {} to {}", Count(first, ""), Count(last, "")),
                        } }
                    </button>
                </dd>
            </dl>
            if let Some(approximation) = &stream.approximation {
                <p class="aside">{ approximation }</p>
            }
        </section>
    }
}
