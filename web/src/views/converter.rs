//! The dialog that converts the file: its settings, the size of the result, and saving it.

use packlens_base::Count;
use packlens_protocol::conversion::{Converting, Format, Recipe};
use packlens_protocol::request::{Convert, ConvertedFile, Failure};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::remote::{use_progress, use_remote};
use crate::state::ViewAction;
use crate::widgets::{Dialog, controls};

/// A format's title in the menu, and its description.
pub fn title_and_description(format: Format) -> (&'static str, &'static str) {
    match format {
        Format::Fws => ("As FWS", "The movie without compression"),
        Format::Cws => ("As CWS", "The movie, compressed with zlib (Scaleform: CFX)"),
        Format::Zws => ("As ZWS", "The movie, compressed with LZMA"),
        Format::Lzma => ("As .lzma", "An LZMA stream for xz and 7-Zip"),
        Format::Pak => ("As .Pak", "The file, packed with Bytekiller"),
    }
}

#[derive(PartialEq, Properties)]
pub struct ConverterProps {
    pub format: Format,
    /// Whether the data is compressed again with LZMA, so that its properties can be chosen.
    pub has_settings: bool,
    /// The file's name without its extension.
    pub stem: String,
    /// The size of the original file.
    pub size: u64,
}

#[component]
pub fn Converter(ConverterProps { format, has_settings, stem, size }: &ConverterProps) -> Html {
    let remote = use_remote();
    let lzma = use_state_eq(|| Recipe::USUAL_LZMA);
    let recipe = Recipe { format: *format, lzma: *lzma };
    let progress = use_progress(Some(Convert { recipe }), |progress| matches!(progress, Converting::Busy(_)));

    let setting = |(index, name): (usize, &str)| {
        let options = (0..=Recipe::MAX_LZMA[index]).map(|bits| (bits, bits)).collect();
        let lzma = lzma.clone();
        let on_change = Callback::from(move |bits| {
            let mut properties = *lzma;
            properties[index] = bits;
            lzma.set(properties);
        });
        controls::choice(name, options, &recipe.lzma[index], &on_change)
    };
    let save = |extension: &str| {
        let name = file_name(stem, *format, extension);
        let document = remote.document.clone();
        move |_| {
            let name = name.clone();
            let document = document.clone();
            spawn_local(async move {
                if let Err(reason) = document.download(ConvertedFile, |_| name).await {
                    document.report(Failure::Other(reason));
                }
            });
        }
    };
    let outcome = match progress.as_deref() {
        Some(Converting::Done(outcome)) => html! {
            <>
                <p><strong>{ outcome.to_string() }</strong>{ format!(" The file itself has {}.", Count(size, "byte")) }</p>
                for remark in &outcome.remarks {
                    <p class="caveat" role="note">{ remark }</p>
                }
            </>
        },
        Some(Converting::Refused(reason)) => html! { <p class="caveat">{ format!("Nothing was made: {reason}.") }</p> },
        Some(Converting::Busy(done)) => html! { <progress value={done.to_string()} aria-label="Converting" /> },
        None => html! { <progress aria-label="Converting" /> },
    };
    let (title, description) = title_and_description(*format);
    html! {
        <Dialog label={title} on_close={remote.act.reform(|()| ViewAction::CloseConverter)}>
            <div class="converter">
                <h1>{ title }</h1>
                <p class="aside">{ description }{ "." }</p>
                if *has_settings {
                    <div class="settings">
                        { for ["lc", "lp", "pb"].into_iter().enumerate().map(setting) }
                        <span class="aside">{ "3, 0 and 2 are usual. The stream gets an end marker." }</span>
                    </div>
                    <p class="aside">{ "Literals are coded by lc bits of the byte before and lp bits of the position, and matches by pb bits of the position." }</p>
                }
                <div class="outcome" role="status">{ outcome }</div>
                if let Some(Converting::Done(outcome)) = progress.as_deref() {
                    <button class="primary" onclick={save(&outcome.extension)}>{ "Save" }</button>
                } else {
                    <button class="primary" disabled=true>{ "Save" }</button>
                }
            </div>
        </Dialog>
    }
}

/// A movie's name has its signature too, since all three kinds share their extension.
fn file_name(stem: &str, format: Format, extension: &str) -> String {
    match format {
        Format::Fws => format!("{stem}.fws.{extension}"),
        Format::Cws => format!("{stem}.cws.{extension}"),
        Format::Zws => format!("{stem}.zws.{extension}"),
        Format::Lzma | Format::Pak => format!("{stem}.{extension}"),
    }
}
