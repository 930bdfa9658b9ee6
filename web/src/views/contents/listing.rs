//! The disassembly of a script.

use packlens_protocol::contents::{Export, InventoryItem};
use packlens_protocol::scripts::{LineKind, ListingLine, Reference};
use packlens_protocol::{Target, request};
use yew::prelude::*;

use super::scripts::use_code_version;
use crate::remote::{use_remote, use_reply};
use crate::state::{Copied, History, ViewAction};
use crate::views::button;
use crate::widgets::{List, RowHeight, use_viewport};

const LINE_HEIGHT: RowHeight = RowHeight {
    mouse: 20.0,
    finger: 32.0,
};
/// A selected line with more letters may not fit, so it is repeated in full under the listing.
const LONG_LINE: usize = 56;
/// No row is wide enough for more, and a browser is slow to lay out a very long one.
const MAX_ROW_BYTES: usize = 1000;

#[derive(PartialEq, Properties)]
pub struct ListingProps {
    pub script: InventoryItem,
    /// The offset of the selection, whose line is shown if it has one.
    pub offset: Option<u64>,
    pub has_details: bool,
}

#[component]
pub fn Listing(
    &ListingProps {
        ref script,
        offset,
        has_details,
    }: &ListingProps,
) -> Html {
    let act = &use_remote().act;
    let number = script.number;
    html! {
        <>
            <div class="pane-bar">
                <h2 class="text" title={script.title.clone()}>{ &script.title }</h2>
                <button
                    class="quiet tools"
                    title="Debugging instructions, constant pools and the fields of parameters"
                    aria-pressed={has_details.to_string()}
                    onclick={act.reform(move |_| ViewAction::ShowDetails(!has_details))}
                >
                    { "Debug lines" }
                </button>
                { button(act, "quiet", "Copy listing".into(), ViewAction::Copy(Copied::Listing(number))) }
                { button(act, "quiet", "Save listing".into(), ViewAction::Save(Export::Listing(number))) }
            </div>
            <>{ for [html! { <Lines key={format!("{number} {has_details}")} script={script.clone()} {offset} {has_details} /> }] }</>
        </>
    }
}

#[component]
fn Lines(
    &ListingProps {
        ref script,
        offset,
        has_details,
    }: &ListingProps,
) -> Html {
    let act = &use_remote().act;
    let viewport = use_viewport(LINE_HEIGHT);
    let script = script.number;
    let request = request::Listing {
        script,
        has_details,
        numbers: viewport.wanted(),
    };
    let version = use_code_version();
    let page = use_reply(request, version).unwrap_or_default();
    let request = request::LineAt {
        script,
        has_details,
        offset: offset.unwrap_or(0),
    };
    let current = use_reply(request, 0).and_then(|line| *line);
    let line = |number: u64| page.items.get(number.checked_sub(page.first)? as usize);
    let current_line = current.and_then(line);

    // A function is read from its top down, so its first line goes to the top.
    use_effect_with(
        current.filter(|_| current_line.is_some_and(|line| line.kind == LineKind::Heading)),
        {
            let viewport = viewport.clone();
            move |heading| {
                heading
                    .iter()
                    .for_each(|&number| viewport.scroll_to(number as f64));
            }
        },
    );
    let rows = page.map(|line| {
        let target = line.target();
        (
            row(line, act),
            act.reform(move |history| ViewAction::ShowLine(target.clone(), history)),
        )
    });
    html! {
        <>
            <List label="Disassembly" {viewport} page={rows} {current} />
            <div class="line-details">
                if let Some(line) = current_line {
                    <p tabindex="0">{ (line.label.len() > LONG_LINE).then_some(&line.label) }</p>
                    { for follow(line).map(|action| button(act, "", "Follow".into(), action)) }
                }
            </div>
        </>
    }
}

/// What goes to the definition or the label that `line` refers to.
fn follow(line: &ListingLine) -> Option<ViewAction> {
    Some(match line.reference.as_ref()? {
        Reference::Line(offset) => ViewAction::ShowLine(Target::Item(*offset), History::Push),
        Reference::Path(path) => {
            ViewAction::ShowLine(Target::Path(path.to_string()), History::Push)
        }
        Reference::Name(name) => ViewAction::FilterScripts(format!(".{name}")),
    })
}

fn row(line: &ListingLine, act: &Callback<ViewAction>) -> Html {
    let class = match line.kind {
        LineKind::Heading => "heading",
        LineKind::Label => "label",
        LineKind::Jump => "jump",
        LineKind::Call => "call",
        LineKind::Plain => "plain",
        LineKind::Detail | LineKind::Unreachable => "faint",
    };
    let on_link = follow(line).map(|action| {
        let (act, own) = (act.clone(), line.target());
        Callback::from(move |event: MouseEvent| {
            event.stop_propagation();
            // So that Back returns to this line.
            act.emit(ViewAction::ShowLine(own.clone(), History::Push));
            act.emit(action.clone());
        })
    });
    let label = &line.label[..line.label.floor_char_boundary(MAX_ROW_BYTES)];
    let offset = if line.kind == LineKind::Label {
        String::new()
    } else {
        format!("{:06X}", line.offset)
    };
    html! {
        <span class={classes!("text", "line", class)} title={label.to_owned()}>
            <span class="aside">{ format!("{offset:>7}  {:1$}", "", 2 * line.depth as usize) }</span>
            <b>{ &*line.name }</b>
            { " " }
            <span class={on_link.as_ref().map(|_| "target")} onclick={on_link}>
                { operands(label) }
                { for line.comment.iter().map(|comment| html! { <i>{ format!("; {comment}") }</i> }) }
            </span>
        </span>
    }
}

/// Strings and numbers get colours of their own.
fn operands(mut label: &str) -> Html {
    let mut parts = Vec::new();
    while !label.is_empty() {
        let end = match label.strip_prefix('“') {
            Some(_) => label
                .find('”')
                .map_or(label.len(), |end| end + '”'.len_utf8()),
            None => label.find(['“', ',']).map_or(label.len(), |end| end.max(1)),
        };
        let part;
        (part, label) = label.split_at(end);
        let class = if part.starts_with('“') {
            Some("string")
        } else {
            part.trim().parse::<f64>().ok().map(|_| "number")
        };
        parts.push(html! { <span {class}>{ part }</span> });
    }
    parts.into_iter().collect()
}
