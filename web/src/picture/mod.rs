//! The bitplane viewer: any bytes, seen as a picture.

mod canvas;
mod palette;
mod planes;
mod source;

use std::ops::Range;
use std::rc::Rc;

use packlens_base::{Count, printable};
use packlens_protocol::SpaceSummary;
use web_sys::{File, FileList, HtmlInputElement};
use yew::prelude::*;

use self::canvas::{Canvas, Image};
use self::palette::Palette;
use self::planes::{MAX_PLANES, MAX_SIDE, Order, Planes};
use self::source::{use_bytes, use_file_bytes};
use crate::browser::intake::{self, Named};
use crate::browser::worker::{Engine, Worker};
use crate::widgets::Dialog;
use crate::widgets::controls::{choice, number, offset, offset_of};

const ORDERS: [(Order, &str); 3] =
    [(Order::Plane, "Plane after plane"), (Order::Row, "Row by row"), (Order::Word, "Word by word")];
const PALETTES: [(Palette, &str); 3] =
    [(Palette::Grey, "Grey"), (Palette::Words, "0x0RGB words"), (Palette::Bytes, "RGB bytes")];
const ZOOMS: [(usize, &str); 4] = [(1, "1×"), (2, "2×"), (4, "4×"), (8, "8×")];

/// The bytes that the viewer was opened on.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub space: SpaceSummary,
    pub bytes: Range<u64>,
}

#[derive(PartialEq, Properties)]
pub struct PictureProps {
    pub subject: Subject,
    /// While it is closed, the viewer keeps its settings.
    pub is_open: bool,
    pub worker: Worker,
    pub engine: Engine,
    /// The files that came with this one, any of which may be its palette.
    pub others: Rc<[Named]>,
    pub file_name: AttrValue,
    pub on_offset: Callback<u64>,
    pub on_close: Callback<()>,
}

#[component]
pub fn Picture(props: &PictureProps) -> Html {
    let PictureProps {
        subject: Subject { space, bytes }, worker, engine, others, file_name, on_offset, on_close, ..
    } = props;
    let (layout, zoom) = (use_state(|| Planes::suggested(bytes.end - bytes.start)), use_state(|| 2));
    let (skipped, palette_offset) = (use_state(String::new), use_state(String::new));
    let (chosen_palette, palette_file, added) = (use_state(|| None), use_state(|| None::<File>), use_state(Vec::new));
    let chooser = use_node_ref();

    let start = bytes.start.saturating_add(offset_of(&skipped)).min(bytes.end);
    let data = use_bytes(worker, &space.name, start..bytes.end.min(start + planes::MAX_BYTES));
    let palette_start = offset_of(&palette_offset).min(u32::MAX.into());
    let palette_range = palette_start..palette_start + palette::MAX_BYTES;
    let own_colors = use_bytes(worker, &space.name, palette_range.clone());
    let file_colors = use_file_bytes(engine, (*palette_file).clone(), palette_range);
    let (likely_palette, colors) =
        if palette_file.is_some() { (Palette::of(&file_colors), file_colors) } else { (Palette::Grey, own_colors) };
    let (planes, palette) = (*layout, chosen_palette.unwrap_or(likely_palette));

    let on_planes = setting(&layout);
    let on_source = Callback::from({
        let (palette_file, chosen_palette) = (palette_file.setter(), chosen_palette.setter());
        move |file| {
            palette_file.set(file);
            chosen_palette.set(None);
        }
    });
    let on_added = on_source.reform({
        let added = added.setter();
        move |files: Option<FileList>| {
            let files = intake::files_of(files.as_ref());
            added.set(files.clone());
            files.first().map(|named| named.file.clone())
        }
    });
    let onchange = on_added.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().files());
    let ondrop = on_added.reform(|event: DragEvent| {
        event.prevent_default();
        event.data_transfer().and_then(|transfer| transfer.files())
    });
    let choose = {
        let chooser = chooser.clone();
        move |_| chooser.cast::<HtmlInputElement>().iter().for_each(|chooser| chooser.click())
    };
    let files = added.iter().chain(others.iter()).map(|named| (Some(named.file.clone()), printable(&named.path)));
    let sources = std::iter::once((None, "This data".to_owned())).chain(files).collect();

    html! {
        if props.is_open {
            <Dialog label="Picture" {on_close}>
                <div class="picture" {ondrop}>
                    <h1>{ "Picture" }</h1>
                    <p>{ format!("{}: {} from 0x{:X}, as bitplanes.", space.title, Count(bytes.end - bytes.start, "byte"), bytes.start) }</p>
                    <div class="settings">
                        { number("Width", Some(planes.width), MAX_SIDE, &on_planes.filter_reform(move |width: Option<_>| Some(Planes { width: width?, ..planes }))) }
                        { number("Height", planes.height, MAX_SIDE, &on_planes.reform(move |height| Planes { height, ..planes })) }
                        { number("Planes", Some(planes.count), MAX_PLANES, &on_planes.filter_reform(move |count: Option<_>| Some(Planes { count: count?, ..planes }))) }
                        { choice("Order", ORDERS.into(), &planes.order, &on_planes.reform(move |order| Planes { order, ..planes })) }
                        { offset("Offset", &skipped) }
                        { choice("Zoom", ZOOMS.into(), &zoom, &setting(&zoom)) }
                    </div>
                    <div class="settings">
                        { choice("Colours", PALETTES.into(), &palette, &setting(&chosen_palette).reform(Some)) }
                        { choice("Palette from", sources, &palette_file, &on_source) }
                        { offset("Palette at", &palette_offset) }
                        <input type="file" hidden=true ref={chooser} {onchange} />
                        <button onclick={choose}>{ "Palette file…" }</button>
                    </div>
                    <Canvas image={Image { data, planes, colors: palette.colors(&colors, planes.count) }} zoom={*zoom} {start} {file_name} {on_offset} />
                </div>
            </Dialog>
        }
    }
}

fn setting<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let setter = state.setter();
    Callback::from(move |value| setter.set(value))
}
