//! One row of the tree.

use packlens_protocol::{Row, Target};
use yew::prelude::*;

use super::{chip, swatch};
use crate::state::{History, ViewAction};
use crate::widgets::filter_map_event;

#[derive(PartialEq, Properties)]
pub struct TreeRowProps {
    pub row: Row,
    pub is_selected: bool,
    pub is_hovered: bool,
    pub prefix: AttrValue,
    pub act: Callback<ViewAction>,
}

pub fn row_id(path: &str) -> String {
    format!("row:{path}")
}

#[component]
pub fn TreeRow(
    TreeRowProps {
        row,
        is_selected,
        is_hovered,
        prefix,
        act,
    }: &TreeRowProps,
) -> Html {
    let Row {
        node,
        depth,
        position,
        siblings,
        expanded,
        severity,
    } = row;
    let path = AttrValue::from(node.path.clone());
    let expanded = *expanded;
    let with_path = |action: fn(Target) -> ViewAction| {
        let path = path.clone();
        act.reform(move |()| action(Target::Path(path.to_string())))
    };
    let toggle = {
        let path = path.clone();
        filter_map_event(act, move |event: MouseEvent| {
            event.stop_propagation();
            Some(ViewAction::SetExpanded {
                path: path.to_string(),
                expanded: !expanded?,
            })
        })
    };
    // Under a list called `string`, each row would otherwise start with "string".
    let is_name_redundant = !node.label.is_empty()
        && node.index.is_some()
        && node.path.rsplit('/').nth(1) == Some(&node.name);
    let marker = match (expanded, node.tint) {
        (Some(_), _) => html! {
            <span
                class="twisty"
                onclick={&toggle}
                ondblclick={|event: MouseEvent| event.stop_propagation()}
            />
        },
        (None, Some(tint)) => html! { <span class="marker">{ chip(tint) }</span> },
        (None, None) => html! { <span class="marker" /> },
    };
    html! {
        <div
            class={classes!("row", (*depth == 0).then_some("root"), is_hovered.then_some("hovered"))}
            id={row_id(&path)}
            role="treeitem"
            data-path={format!("{prefix}{path}")}
            aria-level={(depth + 1).to_string()}
            aria-posinset={(position + 1).to_string()}
            aria-setsize={siblings.to_string()}
            aria-selected={is_selected.to_string()}
            aria-expanded={expanded.map(|expanded| expanded.to_string())}
            style={format!("--depth: {depth}")}
            onclick={with_path(|target| ViewAction::Select(target, History::Push)).reform(drop)}
            onpointerenter={with_path(|target| ViewAction::Hover(Some(target))).reform(drop)}
            ondblclick={toggle}
        >
            { marker }
            if let Some(index) = node.index {
                <span class="index">{ index }</span>
            }
            if !is_name_redundant {
                <span class="name">{ &node.name }</span>
            }
            if let Some(severity) = severity {
                <span
                    class={classes!("flaw", severity.name())}
                    role="img"
                    aria-label={severity.name()}
                    title={format!("Has a finding: {}", severity.name())}
                />
            }
            { swatch(node.swatch) }
            <span
                class={classes!("label", is_name_redundant.then_some("leading"))}
                title={node.label.clone()}
            >
                { &node.label }
            </span>
            if !node.remark.is_empty() {
                <span class="remark">{ &node.remark }</span>
            }
            if *depth > 0 {
                <span class="offset">{ format!("{:X}", node.offset) }</span>
            }
        </div>
    }
}
