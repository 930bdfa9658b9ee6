//! The rows of bytes that are in view, and where they scroll to.

use std::collections::HashMap;
use std::ops::Range;

use packlens_protocol::{Coloring, SpaceSummary, request};
use yew::prelude::*;

use super::input::HexInput;
use super::marks::{Highlight, Marks};
use super::row::HexRow;
use crate::remote::{use_remote, use_reply};
use crate::state::{Selection, ViewAction};
use crate::widgets::{RowHeight, Scroller, use_viewport};

const ROW_HEIGHT: RowHeight = RowHeight {
    mouse: 22.0,
    finger: 32.0,
};
/// The pixels that a row of so many bytes needs, widest first.
const ROW_WIDTHS: [(u64, f64); 3] = [(32, 1140.0), (16, 620.0), (8, 340.0)];

#[derive(PartialEq, Properties)]
pub struct GridProps {
    pub space: SpaceSummary,
    pub selection: Selection,
    pub coloring: Coloring,
    /// Marks other than those of the selection.
    pub marks: Vec<Highlight>,
    /// The bytes to keep in view, while the caret is in another space.
    pub follows: Option<Range<u64>>,
}

#[component]
pub fn Grid(
    GridProps {
        space,
        selection,
        coloring,
        marks,
        follows,
    }: &GridProps,
) -> Html {
    let remote = use_remote();
    let viewport = use_viewport(ROW_HEIGHT);
    let columns = ROW_WIDTHS
        .iter()
        .find(|(_, width)| *width <= viewport.width())
        .map_or(4, |(columns, _)| *columns);

    // Each space keeps the offset at its top, through a change of tab or of width.
    let tops = use_mut_ref(HashMap::new);
    let shown = use_mut_ref(|| (space.name.clone(), columns));
    let (last_space, last_columns) = shown.replace((space.name.clone(), columns));
    let is_new_layout = last_space != space.name || last_columns != columns;
    tops.borrow_mut()
        .insert(last_space, viewport.top() * last_columns as f64);
    viewport.set_rows(space.size.div_ceil(columns));
    if is_new_layout {
        viewport
            .scroll_to((tops.borrow().get(&space.name).unwrap_or(&0.0) / columns as f64).floor());
    }

    let caret = selection
        .caret
        .clone()
        .filter(|caret| caret.space == space.name);
    let field = selection
        .extent()
        .filter(|(own, _)| *own == space.name)
        .map(|(_, bytes)| bytes);
    use_effect_with(
        (
            follows.clone().filter(|_| caret.is_none()),
            space.name.clone(),
            columns,
            viewport.page() > 0.0,
        ),
        {
            let viewport = viewport.clone();
            move |(bytes, ..)| {
                if let Some(bytes) = bytes {
                    viewport.reveal(bytes.start / columns..bytes.end.div_ceil(columns));
                }
            }
        },
    );
    use_effect_with(
        (
            selection.serial,
            selection.caret.clone(),
            columns,
            viewport.page() as u64,
        ),
        {
            let viewport = viewport.clone();
            let caret = caret.clone();
            let field = field.clone();
            move |_| {
                let Some(caret) = caret else { return };
                // With the caret on its first byte, a field shows whole if it can.
                let fits = |field: &Range<u64>| {
                    ((field.end - field.start) / columns) as f64 + 2.0 < viewport.page()
                };
                let whole = field.filter(|field| {
                    field.start == caret.offset && caret.range().is_none() && fits(field)
                });
                let end = whole.map_or(0, |field| field.end).max(caret.offset + 1);
                viewport.reveal(caret.offset / columns..end.div_ceil(columns));
            }
        },
    );

    let wanted = viewport.wanted();
    let request = request::Hex {
        space: space.name.clone(),
        bytes: wanted.start * columns..wanted.end * columns,
        coloring: *coloring,
    };
    let window = use_reply(request, remote.revision);
    let window = window
        .as_deref()
        .filter(|window| window.space == space.name && window.start % columns == 0);
    let bytes = window.map_or(0..0, |window| {
        window.start..window.start + window.bytes.len() as u64
    });
    let rows = window.into_iter().flat_map(|window| {
        let chunks = window
            .bytes
            .chunks(columns as usize)
            .zip(window.tints.chunks(columns as usize));
        (window.start..).step_by(columns as usize).zip(chunks).map(|(offset, (bytes, tints))| {
            html! { <HexRow key={offset} {offset} bytes={bytes.to_vec()} tints={tints.to_vec()} /> }
        })
    });

    let dragged = caret.as_ref().and_then(|caret| caret.range());
    let own = [
        (
            "undeclared",
            space.undeclared_from.map(|start| start..space.size),
        ),
        ("selected", dragged.or(field)),
        (
            if selection.lone_byte().is_some() {
                "caret lone"
            } else {
                "caret"
            },
            caret.as_ref().map(|caret| caret.offset..caret.offset + 1),
        ),
    ];
    let own = own.into_iter().filter_map(|(class, bytes)| {
        Some(Highlight {
            class,
            bytes: bytes?,
        })
    });
    let marks: Vec<_> = marks.iter().cloned().chain(own).collect();
    let input = HexInput {
        space: space.clone(),
        caret,
        columns,
        first: bytes.start,
        viewport: viewport.clone(),
        act: remote.act.clone(),
    };
    html! {
        <div
            class={classes!("hex", (*coloring != Coloring::Fields).then_some("keeps-colours"))}
            role="application"
            aria-label={format!("{}, in hex", space.title)}
            tabindex="0"
            style={format!("--columns: {columns}")}
            onkeydown={let input = input.clone(); move |event| input.key(&event)}
            onpointerleave={remote.act.reform(|_| ViewAction::Hover(None))}
        >
            <Scroller {viewport} drawn={bytes.start / columns..bytes.end.div_ceil(columns)}>
                <div>{ for rows }</div>
                <Marks {marks} drawn={bytes} {input} />
            </Scroller>
        </div>
    }
}
