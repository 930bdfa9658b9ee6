//! The tree of fields: a flat list of rows, of which only those in view exist.

use std::rc::Rc;

use packlens_protocol::{Move, Row, Rows, Summary, Target, path, request};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::tree_bar::TreeBar;
use super::tree_row::{TreeRow, row_id};
use crate::browser::keys;
use crate::remote::{use_remote, use_reply};
use crate::state::{Copied, History, Selection, ViewAction};
use crate::widgets::{RowHeight, Scroller, filter_map_event, rows_moved, use_viewport};

#[derive(PartialEq, Properties)]
pub struct TreeProps {
    pub summary: Rc<Summary>,
    pub encoding: Option<String>,
    pub folds: u32,
    pub selection: Selection,
    pub hovered_path: Option<AttrValue>,
}

#[component]
pub fn Tree(
    TreeProps {
        summary,
        encoding,
        folds,
        selection,
        hovered_path,
    }: &TreeProps,
) -> Html {
    let remote = use_remote();
    let element = use_node_ref();
    let viewport = use_viewport(RowHeight::LINE);
    let wanted = viewport.wanted();
    let request = request::Rows {
        rows: wanted.start as u32..wanted.end as u32,
    };
    let first_rows = use_mut_ref(Rc::<Rows>::default);
    if summary.first_rows.total > 0 {
        first_rows.replace(summary.first_rows.clone().into());
    }
    let rows = use_reply(request, remote.revision + folds);
    let rows = rows.unwrap_or_else(|| first_rows.borrow().clone());
    let redraw = use_force_update();
    use_effect_with(rows.total, {
        let viewport = viewport.clone();
        move |&total| {
            viewport.set_rows(total.into());
            redraw.force_update();
        }
    });

    let field = selection.field.as_deref();
    let selected = rows
        .rows
        .iter()
        .find(|row| field.is_some_and(|field| field.node.path == row.node.path));
    use_effect_with(selection.serial, {
        let viewport = viewport.clone();
        let row = field.and_then(|field| field.row).map(u64::from);
        move |_| {
            if let Some(row) = row {
                viewport.reveal(row..row + 1);
            }
        }
    });
    use_effect_with(element.clone(), |element| {
        if let Some(element) = element.cast::<HtmlElement>() {
            _ = element.focus();
        }
    });

    let page = viewport.page().max(2.0) as i64 - 1;
    let onkeydown = filter_map_event(&remote.act, move |event| {
        action(&event, page).inspect(|_| event.prevent_default())
    });

    // A field that is folded away lights up the row that hides it.
    let is_hovered = |row: &Row| {
        hovered_path.as_ref().is_some_and(|hovered| {
            **hovered == row.node.path
                || row.expanded == Some(false) && path::is_within(hovered, &row.node.path)
        })
    };
    let first = u64::from(rows.first);
    html! {
        <>
            <TreeBar
                {summary}
                filter={rows.filter.clone()}
                encoding={encoding.clone()}
                act={&remote.act}
            />
            <div
                class="tree"
                role="tree"
                aria-label="Fields"
                tabindex="0"
                aria-activedescendant={selected.map(|row| row_id(&row.node.path))}
                ref={element}
                onpointerleave={remote.act.reform(|_| ViewAction::Hover(None))}
                {onkeydown}
            >
                <Scroller
                    viewport={viewport.clone()}
                    drawn={first..first + rows.rows.len() as u64}
                >
                    for row in &rows.rows {
                        <TreeRow
                            key={row.node.path.as_str()}
                            row={row.clone()}
                            is_selected={selected.is_some_and(|selected| selected.node.path == row.node.path)}
                            is_hovered={is_hovered(row)}
                            prefix={&remote.prefix}
                            act={&remote.act}
                        />
                    }
                </Scroller>
            </div>
        </>
    }
}

fn action(event: &KeyboardEvent, page: i64) -> Option<ViewAction> {
    let step = match keys::name(event).as_str() {
        "Ctrl+C" => return Some(ViewAction::Copy(Copied::Hex)),
        "ArrowRight" => Move::In,
        "ArrowLeft" => Move::Out,
        "Enter" | " " => Move::Toggle,
        _ => Move::By(rows_moved(event, page)?.clamp(i32::MIN.into(), i32::MAX.into()) as i32),
    };
    Some(ViewAction::Select(Target::Move(step), History::Replace))
}
