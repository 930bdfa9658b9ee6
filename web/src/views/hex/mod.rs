//! The hex view: a tab for each space, and its bytes. The two sides of a stream can stand side by
//! side.

mod grid;
mod input;
mod legend;
mod marks;
mod row;
mod strip;

use std::ops::Range;
use std::rc::Rc;

use packlens_base::Count;
use packlens_protocol::contents::Export;
use packlens_protocol::packets::{PacketDetail, StreamSummary};
use packlens_protocol::{Coloring, Detail, SpaceSummary, Summary};
use yew::prelude::*;

use self::grid::Grid;
use self::marks::Highlight;
use self::strip::{Measure, StripView};
use super::use_mapping;
use crate::remote::use_remote;
use crate::state::{Copied, Selection, ViewAction};
use crate::widgets::tabs;

#[derive(PartialEq, Properties)]
pub struct HexViewProps {
    pub summary: Rc<Summary>,
    pub spaces: Vec<SpaceSummary>,
    pub stream: Option<StreamSummary>,
    /// The one to show.
    pub space: SpaceSummary,
    pub selection: Selection,
    pub hovered: Option<Rc<Detail>>,
    pub coloring: Coloring,
    pub wants_both: bool,
}

#[component]
pub fn HexView(
    HexViewProps {
        summary,
        spaces,
        stream,
        space,
        selection,
        hovered,
        coloring,
        wants_both,
    }: &HexViewProps,
) -> Html {
    let remote = use_remote();
    let stream = stream.as_ref();
    let mapping = use_mapping(selection, stream);
    let file = stream.map_or(&spaces[0], |stream| &stream.input);
    let output = stream.map(|stream| &stream.output);
    let both = output.filter(|&output| *wants_both && [file, output].contains(&space));

    let grid = |space: &SpaceSummary| {
        let is_file = space == file;
        let is_other_side = (is_file || Some(space) == output)
            && selection.bytes().is_none_or(|(own, _)| own != space.name);
        let mapped = mapping.as_ref().filter(|_| is_other_side).map(|mapping| {
            if is_file {
                &mapping.stored
            } else {
                &mapping.output
            }
        });
        let mut marks = Vec::from_iter(mapped.map(|bytes| Highlight {
            class: "mapped",
            bytes: bytes.clone(),
        }));
        if let Some(packet) = &selection.packet {
            let read = packet
                .step()
                .and_then(|step| step.offset)
                .map(|offset| ("lone", offset..offset + 1));
            let source = packet
                .detail
                .source
                .clone()
                .map(|source| ("source", source));
            marks.extend(
                if is_file { read } else { source }
                    .map(|(class, bytes)| Highlight { class, bytes }),
            );
        }
        let hovered = hovered
            .as_ref()
            .filter(|field| field.space.name == space.name);
        marks.extend(hovered.map(|field| Highlight {
            class: "hovered",
            bytes: field.bytes.clone(),
        }));
        html! {
            <Grid
                space={space.clone()}
                selection={selection.clone()}
                coloring={*coloring}
                {marks}
                follows={mapped.cloned()}
            />
        }
    };
    let strip = |space: &SpaceSummary| {
        let cost = stream
            .and_then(|stream| stream.cost.clone())
            .filter(|_| Some(space) == output);
        let entropy = summary
            .entropy
            .clone()
            .filter(|_| *space == spaces[0])
            .map(|strip| (strip, Measure::Entropy));
        html! {
            if let Some((strip, measure)) = entropy.or(cost.map(|strip| (strip, Measure::Cost))) {
                <StripView {strip} {measure} space={space.name.clone()} act={&remote.act} />
            }
        }
    };
    let choose = remote.act.reform(|space: Option<String>| {
        space.map_or(ViewAction::ShowBothSides, ViewAction::ShowSpace)
    });
    let choices = spaces
        .iter()
        .map(|space| (Some(space.name.clone()), space.title.as_str()))
        .chain(output.map(|_| (None, "Both")));
    let shown_output = both.or(output.filter(|&output| output == space));
    let can_copy = selection
        .bytes()
        .is_some_and(|(own, bytes)| (own == space.name || both.is_some()) && !bytes.is_empty());
    let (own, bytes) = selection.bytes().unwrap_or_default();
    let selected = Export::Bytes {
        space: own.to_owned(),
        bytes,
    };
    html! {
        <>
            <div class="pane-bar">
                { tabs("tabs", "Which bytes to show", choices, &both.is_none().then(|| space.name.clone()), &choose) }
                <button
                    class="quiet tools"
                    title="See the selected bytes, or all, as bitplanes"
                    onclick={remote.act.reform(|_| ViewAction::ShowPicture)}
                >
                    { "As picture" }
                </button>
                <button
                    class="quiet"
                    title="Read the selected bytes, or those from the caret on, as 68000 code"
                    onclick={remote.act.reform(|_| ViewAction::ShowCode(None))}
                >
                    { "As code" }
                </button>
                <button
                    class="quiet"
                    disabled={!can_copy}
                    onclick={remote.act.reform(|_| ViewAction::Copy(Copied::Hex))}
                >
                    { "Copy as hex" }
                </button>
                <button
                    class="quiet"
                    disabled={!can_copy}
                    onclick={remote.act.reform(move |_| ViewAction::Save(selected.clone()))}
                >
                    { "Save bytes" }
                </button>
            </div>
            <div class={classes!("sides", both.map(|_| "both"))}>
                if both.is_some() {
                    <div class="side">
                        <h2>{ &file.title }</h2>
                        { grid(file) }
                        { strip(file) }
                    </div>
                }
                <div
                    class="side"
                >
                    { for both.map(|output| html! { <h2>{ &output.title }</h2> }) }
                    <>{ grid(both.unwrap_or(space)) }</>
                    { strip(both.unwrap_or(space)) }
                </div>
            </div>
            if let Some((space, packet)) = shown_output.zip(selection.packet.as_ref()) {
                { source(space, &packet.detail, *coloring) }
            }
            if let Some(stream) = stream.filter(|_| shown_output.is_some()) {
                { legend::legend(stream, *coloring, &remote.act) }
            }
        </>
    }
}

/// A few rows around the source of a packet's copy, however far that is from its output.
fn source(space: &SpaceSummary, detail: &PacketDetail, coloring: Coloring) -> Html {
    let heading = |source: &Range<u64>| {
        let direction = if source.start < detail.packet.offset {
            "back"
        } else {
            "further on"
        };
        format!(
            "Copied from 0x{:X}, {} {direction}",
            source.start,
            Count(source.start.abs_diff(detail.packet.offset), "byte")
        )
    };
    html! {
        <section class="source-rows" aria-label="Source of the copy">
            if let Some(source) = &detail.source {
                <h2>{ heading(source) }</h2>
                <Grid
                    space={space.clone()}
                    selection={Selection::default()}
                    {coloring}
                    marks={vec![Highlight { class: "source", bytes: source.clone() }]}
                    follows={source.clone()}
                />
            } else {
                <h2>{ "This packet copies nothing" }</h2>
            }
        </section>
    }
}
