//! All that there is to say of the selected field.

mod across;
mod bit_grid;
mod lzma;

use std::ops::Range;
use std::rc::Rc;

use packlens_protocol::{Summary, Target};
use packlens_words::Count;
use yew::prelude::*;

use self::across::Across;
use self::bit_grid::bit_grid;
use super::reference::Reference;
use super::{severity_badge, swatch};
use crate::workspace::{Action, History, Remote, Selection};
pub(super) use across::APPROXIMATE;

#[derive(PartialEq, Properties)]
pub struct InspectorProps {
    pub summary: Rc<Summary>,
    pub selection: Selection,
    pub remote: Remote,
}

#[component]
pub fn Inspector(InspectorProps { summary, selection, remote }: &InspectorProps) -> Html {
    let Some(field) = &selection.field else { return overview(summary) };
    let act = &remote.act;
    let link = |path: &String, text: &str| {
        let path = path.clone();
        let onclick = act.reform(move |_| Action::Select(Target::Path(path.clone()), History::Push));
        html! { <button class="link" {onclick}>{ text }</button> }
    };
    let offset = selection.lone_byte().unwrap_or(field.bytes.start);
    let in_hunk =
        summary.hunk_bodies.iter().enumerate().find(|(_, body)| field.space.name == "file" && body.contains(&offset));
    let in_hunk = in_hunk.map(|(number, body)| (number, offset - body.start));
    // Each crumb is what its path adds to the one before, so together they spell the whole path.
    let starts = [0].into_iter().chain(field.ancestors.iter().map(|path| path.len() + 1));
    let crumbs = starts.zip(field.ancestors.iter().chain([&field.node.path]));
    html! {
        <div class="inspector">
            <nav class="path" aria-label="Path">
                for (start, path) in crumbs {
                    if *path == field.node.path { { &path[start..] } } else { { link(path, &path[start..]) }{ "/" } }
                }
            </nav>
            <h2>{ &field.node.name }<span class="type">{ &field.ty }</span></h2>
            <p class="about">{ &field.about }</p>
            for (severity, message) in &field.findings {
                <p class="own-finding">{ severity_badge(*severity) }{ message }</p>
            }
            <dl class="facts">
                if let Some(value) = &field.value {
                    <dt>{ "Stored" }</dt><dd class="stored">{ value }</dd>
                }
                if let Some(meaning) = &field.meaning {
                    <dt>{ "Means" }</dt><dd>{ swatch(field.node.swatch) }{ meaning }</dd>
                }
                if let Some(target) = &field.link {
                    <dt>{ "Leads to" }</dt><dd>{ link(target, target) }</dd>
                }
                if !field.node.remark.is_empty() {
                    <dt>{ "In" }</dt><dd>{ &field.node.remark }</dd>
                }
                <dt>{ "Offset" }</dt>
                <dd>{ format!("0x{0:X} ({1}) in the {2}", field.bytes.start, Count(field.bytes.start, ""), field.space.noun) }</dd>
                if let Some((number, offset)) = in_hunk {
                    <dt>{ format!("Hunk {number}") }</dt><dd>{ format!("0x{offset:X} ({}) in its body", Count(offset, "")) }</dd>
                }
                <dt>{ "Size" }</dt><dd>{ size(&field.bits) }</dd>
                if !field.bits.is_empty() {
                    <dt>{ "Bits" }</dt><dd>{ for field.bits.iter().map(|bits| html! { <div>{ bit_range(bits) }</div> }) }</dd>
                }
            </dl>
            { bit_grid(field) }
            { for field.lzma.iter().map(lzma::breakdown) }
            if let Some(stream) = summary.stream.clone() {
                <Across remote={remote.clone()} selection={selection.clone()} {stream} />
            }
            <Reference />
        </div>
    }
}

fn overview(summary: &Summary) -> Html {
    html! {
        <div class="inspector">
            <h2>{ "Nothing selected" }</h2>
            <p class="about">{ "Click a field to see its bytes and what it means, or click a byte to find its field." }</p>
            if let Some(sha256) = &summary.sha256 {
                <dl class="facts"><dt>{ "SHA-256" }</dt><dd class="stored">{ sha256 }</dd></dl>
            }
            <Reference />
        </div>
    }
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
    let (first, last) = (bits.start, bits.end - 1);
    match (first / 8 == last / 8, first == last) {
        (_, true) => format!("0x{:X} bit {}", first / 8, first % 8),
        (true, _) => format!("0x{:X} bits {} to {}", first / 8, first % 8, last % 8),
        _ => format!("0x{:X} bit {} to 0x{:X} bit {}", first / 8, first % 8, last / 8, last % 8),
    }
}
