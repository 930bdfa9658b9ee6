//! The bitplane viewer: any bytes, seen as a picture.

mod canvas;
mod palette;
mod planes;
mod source;

use std::rc::Rc;

use packlens_base::{Count, printable};
use web_sys::{FileList, HtmlInputElement};
use yew::prelude::*;

use self::canvas::{Canvas, Image};
use self::palette::Palette;
use self::planes::{MAX_PLANES, MAX_SIDE, Order, Planes};
use self::source::{use_bytes, use_file_bytes};
use crate::browser::{self, intake};
use crate::remote::use_remote;
use crate::state::{Caret, FileRef, History, PictureSource, ViewAction};
use crate::widgets::Dialog;
use crate::widgets::controls::{choice, number, offset, offset_of};

const ORDERS: [(Order, &str); 3] = [
    (Order::Plane, "Plane after plane"),
    (Order::Row, "Row by row"),
    (Order::Word, "Word by word"),
];
const PALETTES: [(Palette, &str); 3] = [
    (Palette::Grey, "Grey"),
    (Palette::Words, "0x0RGB words"),
    (Palette::Bytes, "RGB bytes"),
];
const ZOOMS: [(usize, &str); 4] = [(1, "1×"), (2, "2×"), (4, "4×"), (8, "8×")];

#[derive(PartialEq, Properties)]
pub struct PictureProps {
    pub source: PictureSource,
    /// While it is closed, the viewer keeps its settings.
    pub is_open: bool,
    /// The files that came with this one, any of which may be its palette.
    pub others: Rc<[FileRef]>,
    pub file_name: AttrValue,
}

#[component]
pub fn Picture(
    PictureProps {
        source,
        is_open,
        others,
        file_name,
    }: &PictureProps,
) -> Html {
    let PictureSource { space, bytes } = source;
    let act = use_remote().act;
    let layout = use_state(|| Planes::suggested(bytes.end - bytes.start));
    let zoom = use_state(|| 2);
    let skipped = use_state(String::new);
    let palette_offset = use_state(String::new);
    let chosen_palette = use_state(|| None);
    let palette_file = use_state(|| None::<FileRef>);
    let added = use_state(Vec::new);
    let chooser = use_node_ref();

    let start = bytes
        .start
        .saturating_add(offset_of(&skipped))
        .min(bytes.end);
    let data = use_bytes(&space.name, start..bytes.end.min(start + planes::MAX_BYTES));
    let palette_start = offset_of(&palette_offset).min(u32::MAX.into());
    let palette_range = palette_start..palette_start + palette::MAX_BYTES;
    let own_colors = use_bytes(&space.name, palette_range.clone());
    let file_colors = use_file_bytes((*palette_file).clone(), palette_range);
    let colors = if palette_file.is_some() {
        file_colors.clone().unwrap_or_default()
    } else {
        own_colors
    };
    let likely_palette = if palette_file.is_some() {
        Palette::of(&colors)
    } else {
        Palette::Grey
    };
    let palette = chosen_palette.unwrap_or(likely_palette);
    let planes = *layout;

    let on_close = act.reform(|()| ViewAction::ClosePicture);
    let on_offset = Callback::from({
        let space = space.name.clone();
        move |offset| {
            act.emit(ViewAction::ClosePicture);
            act.emit(ViewAction::SetCaret(
                Caret::at(&space, offset),
                History::Push,
            ));
        }
    });
    let on_planes = setting(&layout);
    let on_source = Callback::from({
        let palette_file = palette_file.setter();
        let chosen_palette = chosen_palette.setter();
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
            files.first().cloned()
        }
    });
    let onchange =
        on_added.reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().files());
    let ondrop = on_added.reform(|event: DragEvent| {
        event.prevent_default();
        event.data_transfer().and_then(|transfer| transfer.files())
    });
    let choose = {
        let chooser = chooser.clone();
        move |_| browser::click(&chooser)
    };
    let files = added
        .iter()
        .chain(others.iter())
        .map(|file| (Some(file.clone()), printable(&file.path)));
    let sources = std::iter::once((None, "This data".to_owned()))
        .chain(files)
        .collect();

    html! {
        if *is_open {
            <Dialog label="Picture" {on_close}>
                <div class="picture" {ondrop}>
                    <h1>{ "Picture" }</h1>
                    <p>
                        { format!("{}: {} from 0x{:X}, as bitplanes.", space.title, Count(bytes.end - bytes.start, "byte"), bytes.start) }
                    </p>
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
                    if let Err(failure) = file_colors {
                        <p class="caveat" role="note">
                            { format!("The palette file is not used. {failure}") }
                        </p>
                    }
                    if planes.is_cut_off(bytes.end - start) {
                        <p class="caveat" role="note">
                            { format!("Only the first {} are drawn. Set an offset to see the rest.", Count(MAX_SIDE, "row")) }
                        </p>
                    }
                    <Canvas
                        image={Image { data, planes, colors: palette.colors(&colors, planes.count) }}
                        zoom={*zoom}
                        {start}
                        {file_name}
                        {on_offset}
                    />
                </div>
            </Dialog>
        }
    }
}

fn setting<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let setter = state.setter();
    Callback::from(move |value| setter.set(value))
}
