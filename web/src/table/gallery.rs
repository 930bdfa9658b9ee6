//! The pictures and movies among the rows as tiles, of which only those in view are drawn.

use yew::prelude::*;

use super::TableRow;
use super::thumbnail::{Opener, Thumbnail};
use crate::state::Action;
use crate::widgets::{RowHeight, Scroller, use_viewport};

const ROW_HEIGHT: RowHeight = RowHeight {
    mouse: 170.0,
    finger: 140.0,
};
const MIN_TILE_WIDTH: f64 = 170.0;
/// Enough for a tile on a dense screen.
const TILE_PIXELS: f64 = 480.0;

#[derive(PartialEq, Properties)]
pub struct GalleryProps {
    pub pictures: Vec<TableRow>,
    pub opener: Opener,
    pub dispatch: Callback<Action>,
}

#[component]
pub fn Gallery(
    GalleryProps {
        pictures,
        opener,
        dispatch,
    }: &GalleryProps,
) -> Html {
    let viewport = use_viewport(ROW_HEIGHT);
    let columns = ((viewport.width() / MIN_TILE_WIDTH) as u64).max(1);
    let count = (pictures.len() as u64).div_ceil(columns);
    viewport.set_rows(count);
    // A row beyond each edge lets Tab move on, which then scrolls.
    let end = ((viewport.top() + viewport.page()) as u64 + 2).min(count);
    let rows = (viewport.top() as u64).saturating_sub(1).min(end)..end;
    let tile = |(place, TableRow { file, summary }): (u64, &TableRow)| {
        let (file, inside) = (*file, summary.inside.clone());
        let open = if summary.is_picture {
            Action::OpenPictureFromTable
        } else {
            Action::OpenFromTable
        };
        let viewport = viewport.clone();
        let title = summary.cell("Name");
        html! {
            <button
                key={format!("{file} {inside:?}")}
                title={title.clone()}
                onclick={dispatch.reform(move |_| open(file, inside.clone()))}
                onkeyup={move |_| viewport.reveal(place / columns..place / columns + 1)}
            >
                <Thumbnail {file} inside={summary.inside.clone()} opener={opener.clone()} max_side={TILE_PIXELS} />
                <span class="text">{ title.rsplit('/').next() }</span>
            </button>
        }
    };
    let shown = (0..)
        .zip(pictures)
        .take((rows.end * columns) as usize)
        .skip((rows.start * columns) as usize);
    html! {
        <Scroller viewport={viewport.clone()} drawn={rows}>
            <div class="gallery" style={format!("--columns: {columns}")}>{ for shown.map(tile) }</div>
        </Scroller>
    }
}
