//! The assets as tiles, of which only those in view exist.

use std::rc::Rc;

use packlens_base::Count;
use packlens_protocol::contents::{AssetKind, InventoryItem, Page};
use packlens_protocol::{Request, Summary, Target, path};
use yew::prelude::*;

use super::Preview;
use crate::widgets::{Scroller, controls, use_answer, use_viewport};
use crate::workspace::{Action, Remote};

const ROW_HEIGHT: f64 = 116.0;
const MIN_TILE_WIDTH: f64 = 104.0;

#[derive(PartialEq, Properties)]
pub struct GalleryProps {
    pub remote: Remote,
    pub summary: Rc<Summary>,
    pub kind: Option<AssetKind>,
    /// The path of the selection.
    pub selected: Option<String>,
    /// How many files the zip has, while one is being made.
    pub extracted: Option<u64>,
}

#[component]
pub fn Gallery(GalleryProps { remote, summary, kind, selected, extracted }: &GalleryProps) -> Html {
    let viewport = use_viewport(ROW_HEIGHT);
    let columns = ((viewport.width() / MIN_TILE_WIDTH) as u64).max(1);
    // A row beyond each edge lets Tab move on, which then scrolls.
    let rows = (viewport.top() as u64).saturating_sub(1)..(viewport.top() + viewport.page()) as u64 + 2;
    let request = Request::Assets(*kind, rows.start * columns..rows.end * columns);
    let page =
        use_answer::<Page<InventoryItem>>(&remote.worker, "assets", request, remote.revision).unwrap_or_default();
    viewport.set_rows(page.total.div_ceil(columns));

    let counts = summary.inventory.iter().flat_map(|holdings| &holdings.assets);
    let all = (None, Count(counts.clone().map(|(_, count)| count).sum::<u64>(), "asset"));
    let kinds = [all].into_iter().chain(counts.map(|&(kind, count)| (Some(kind), Count(count, kind.noun())))).collect();
    let tile = |(place, asset): (u64, &InventoryItem)| {
        let (target, viewport) = (Target::Path(asset.path.clone()), viewport.clone());
        let is_selected = selected.as_ref().is_some_and(|selected| path::is_within(selected, &asset.path));
        html! {
            <button
                key={asset.number}
                title={asset.title.clone()}
                aria-pressed={is_selected.to_string()}
                onclick={remote.act.reform(move |_| Action::Inspect(target.clone()))}
                onkeyup={move |_| viewport.reveal(place / columns..place / columns + 1)}
            >
                <Preview remote={remote.clone()} asset={asset.clone()} is_tile=true />
                <span class="text">{ &asset.title }</span>
            </button>
        }
    };
    html! {
        <>
            <div class="list-tools">
                { controls::choice("Show", kinds, kind, &remote.act.reform(Action::ShowAssets)) }
                <button title="Every asset, listing and embedded file" disabled={extracted.is_some()} onclick={remote.act.reform(|_| Action::SaveAll)}>
                    { extracted.map_or("Save all as zip".to_owned(), |files| format!("{}…", Count(files, "file"))) }
                </button>
            </div>
            <Scroller viewport={viewport.clone()} drawn={page.first / columns..(page.first + page.items.len() as u64).div_ceil(columns)}>
                <div class="gallery" style={format!("--columns: {columns}")}>{ for (page.first..).zip(&page.items).map(tile) }</div>
            </Scroller>
        </>
    }
}
