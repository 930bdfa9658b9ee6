//! The assets as tiles, of which only those in view exist.

use std::rc::Rc;

use packlens_base::Count;
use packlens_protocol::contents::{AssetKind, InventoryItem, ListName};
use packlens_protocol::{Summary, Target, path, request};
use yew::prelude::*;

use super::Preview;
use super::position::use_position;
use crate::remote::{use_remote, use_reply};
use crate::state::{Selection, ViewAction};
use crate::widgets::{RowHeight, Scroller, controls, use_viewport};

const ROW_HEIGHT: RowHeight = RowHeight {
    mouse: 136.0,
    finger: 116.0,
};
const MIN_TILE_WIDTH: f64 = 120.0;

#[derive(PartialEq, Properties)]
pub struct GalleryProps {
    pub summary: Rc<Summary>,
    pub kind: Option<AssetKind>,
    pub selection: Selection,
    /// Whether the zip of all assets is being made.
    pub is_saving: bool,
}

#[component]
pub fn Gallery(
    GalleryProps {
        summary,
        kind,
        selection,
        is_saving,
    }: &GalleryProps,
) -> Html {
    let remote = use_remote();
    let viewport = use_viewport(ROW_HEIGHT);
    let columns = ((viewport.width() / MIN_TILE_WIDTH) as u64).max(1);
    // A row beyond each edge lets Tab move on, which then scrolls.
    let rows =
        (viewport.top() as u64).saturating_sub(1)..(viewport.top() + viewport.page()) as u64 + 2;
    let request = request::Assets {
        kind: *kind,
        numbers: rows.start * columns..rows.end * columns,
    };
    let page = use_reply(request, remote.revision).unwrap_or_default();
    viewport.set_rows(page.total.div_ceil(columns));
    use_effect_with(*kind, {
        let viewport = viewport.clone();
        move |_| viewport.scroll_to(0.0)
    });

    let current = use_position(ListName::Assets(*kind), selection);
    use_effect_with((current, columns), {
        let viewport = viewport.clone();
        move |&(current, columns)| {
            if let Some(row) = current.map(|position| position / columns) {
                viewport.reveal(row..row + 1);
            }
        }
    });

    let counts = summary
        .inventory
        .iter()
        .flat_map(|inventory| &inventory.assets);
    let all = (
        None,
        Count(counts.clone().map(|(_, count)| count).sum::<u64>(), "asset"),
    );
    let kinds = [all]
        .into_iter()
        .chain(counts.map(|&(kind, count)| (Some(kind), Count(count, kind.noun()))))
        .collect();
    let tile = |(place, asset): (u64, &InventoryItem)| {
        let target = Target::Path(asset.path.clone());
        let viewport = viewport.clone();
        let is_selected = selection
            .field
            .as_ref()
            .is_some_and(|field| path::is_within(&field.node.path, &asset.path));
        html! {
            <button
                key={asset.number}
                title={asset.title.clone()}
                aria-pressed={is_selected.to_string()}
                onclick={remote.act.reform(move |_| ViewAction::Inspect(target.clone()))}
                onkeyup={move |_| viewport.reveal(place / columns..place / columns + 1)}
            >
                <Preview asset={asset.clone()} is_tile=true />
                <span class="text">
                    // A sprite often looks just like its shape.
                    if kind.is_none() && asset.kind != Some(AssetKind::Data) {
                        <span class="aside">{ asset.kind.map(AssetKind::noun) }{ " " }</span>
                    }
                    { &asset.title }
                </span>
            </button>
        }
    };
    html! {
        <>
            <div class="list-tools">
                { controls::choice("Show", kinds, kind, &remote.act.reform(ViewAction::ShowAssets)) }
                <button
                    title="Every asset, listing and embedded file"
                    disabled={*is_saving}
                    onclick={remote.act.reform(|_| ViewAction::SaveAll)}
                >
                    { "Save all as zip" }
                </button>
            </div>
            <Scroller
                viewport={viewport.clone()}
                drawn={page.first / columns..(page.first + page.items.len() as u64).div_ceil(columns)}
            >
                <div class="gallery" style={format!("--columns: {columns}")}>
                    { for (page.first..).zip(&page.items).map(tile) }
                </div>
            </Scroller>
        </>
    }
}
