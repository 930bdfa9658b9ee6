//! The details of the selected field.

mod bit_grid;
mod explanation;
mod mapping;
mod related;
mod uses;

use std::ops::Range;
use std::rc::Rc;

use packlens_base::Count;
use packlens_protocol::packets::{PacketTarget, StreamSummary};
use packlens_protocol::{Detail, Summary};
use yew::prelude::*;

use self::bit_grid::bit_grid;
pub(super) use self::explanation::explanation;
use self::mapping::StreamMapping;
use self::related::Relations;
pub(super) use self::related::{files, links};
use super::reference::Reference;
use super::{field_link, link, severity_badge, swatch};
use crate::remote::use_remote;
use crate::state::{Selection, ViewAction};

#[derive(PartialEq, Properties)]
pub struct InspectorProps {
    pub summary: Rc<Summary>,
    pub selection: Selection,
    pub stream: Option<StreamSummary>,
}

#[component]
pub fn Inspector(
    InspectorProps {
        summary,
        selection,
        stream,
    }: &InspectorProps,
) -> Html {
    let remote = use_remote();
    let Some(field) = &selection.field else {
        return html! {
            <div class="inspector">
                <p class="aside">{ "Select a field to see its bytes and what it means, or a byte to find its field." }</p>
                <Reference />
            </div>
        };
    };
    let act = &remote.act;
    let offset = selection.lone_byte().unwrap_or(field.bytes.start);
    let mut sections = summary.sections.iter();
    let section = sections
        .find(|section| section.space == field.space.name && section.bytes.contains(&offset));
    // Each crumb is what its path adds to the one before, so together they spell the whole path.
    let starts = [0]
        .into_iter()
        .chain(field.ancestors.iter().map(|path| path.len() + 1));
    let crumbs = starts.zip(field.ancestors.iter().chain([&field.node.path]));
    html! {
        <div class="inspector">
            <nav class="path" aria-label="Path">
                { &remote.prefix }
                for (start, path) in crumbs {
                    if *path == field.node.path {
                        { &path[start..] }
                    } else {
                        { field_link(act, &path[start..], path) }
                        { "/" }
                    }
                }
            </nav>
            <h2>
                { &field.node.name }
                <span class="type">{ &field.ty }</span>
            </h2>
            <p class="about">{ &field.about }</p>
            for (severity, message) in &field.findings {
                <p class="own-finding">{ severity_badge(*severity) }{ message }</p>
            }
            <dl
                class="facts"
            >
                if let Some(value) = &field.value {
                    <dt>{ "Stored" }</dt>
                    <dd class="stored">{ value }</dd>
                }
                if let Some(meaning) = &field.meaning {
                    <dt>{ "Means" }</dt>
                    <dd>{ swatch(field.node.swatch) }{ meaning }</dd>
                }
                if let Some(target) = &field.link {
                    <dt>{ "Leads to" }</dt>
                    <dd>{ field_link(act, target, target) }</dd>
                }
                if let Some(action) = show_packets(field, offset) {
                    <dt>{ "Packets" }</dt>
                    <dd>{ link(act, "Show how this is compressed", action) }</dd>
                }
                if !field.node.remark.is_empty() {
                    <dt>{ "In" }</dt>
                    <dd>{ &field.node.remark }</dd>
                }
                <dt>{ "Offset" }</dt>
                <dd>
                    <div>
                        { format!("{} in the {}", hex_and_decimal(field.bytes.start), field.space.noun) }
                    </div>
                    if let Some(section) = section {
                        <div>
                            { format!("{} in {}", hex_and_decimal(offset - section.bytes.start), section.name) }
                        </div>
                    }
                </dd>
                <dt>{ "Size" }</dt>
                <dd>{ size(&field.bits) }</dd>
                if !field.bits.is_empty() {
                    <dt>{ "Bits" }</dt>
                    <dd>
                        { for field.bits.iter().map(|bits| html! { <div>{ bit_range(bits) }</div> }) }
                    </dd>
                }
            </dl>
            { bit_grid(field) }
            <Relations path={field.node.path.clone()} />
            { explanation(&field.explanation) }
            if let Some(stream) = stream.clone() {
                <StreamMapping selection={selection.clone()} {stream} />
            }
            <Reference/>
        </div>
    }
}

/// Shows the stream that `field` holds, or that has its byte at `offset` in its output.
fn show_packets(field: &Detail, offset: u64) -> Option<ViewAction> {
    let space = field.stream.clone()?;
    let target = if field.space.name == space {
        PacketTarget::Byte { space, offset }
    } else {
        PacketTarget::Number(0)
    };
    Some(ViewAction::ShowStream(field.stream.clone(), target))
}

fn hex_and_decimal(offset: u64) -> String {
    format!("0x{offset:X} ({})", Count(offset, ""))
}

fn size(bits: &[Range<u64>]) -> String {
    match bits.iter().map(|bits| bits.end - bits.start).sum::<u64>() {
        0 => "no bits of its own".to_owned(),
        bits if bits % 8 == 0 => Count(bits / 8, "byte").to_string(),
        bits if bits <= 64 => Count(bits, "bit").to_string(),
        bits => format!("{} and {}", Count(bits / 8, "byte"), Count(bits % 8, "bit")),
    }
}

/// Bits are numbered in reading order, from 0 for the highest of a byte.
fn bit_range(bits: &Range<u64>) -> String {
    let first = bits.start;
    let last = bits.end - 1;
    let start = format!("0x{:X}", first / 8);
    if first == last {
        format!("{start} bit {}", first % 8)
    } else if first / 8 == last / 8 {
        format!("{start} bits {} to {}", first % 8, last % 8)
    } else {
        format!(
            "{start} bit {} to 0x{:X} bit {}",
            first % 8,
            last / 8,
            last % 8
        )
    }
}
