//! Converting the file: the settings, the size of the result, and saving it.

use packlens_base::Count;
use packlens_protocol::Request;
use packlens_protocol::conversion::{Converting, Format, Recipe};
use yew::prelude::*;

use crate::browser::transfer;
use crate::browser::worker::Worker;
use crate::widgets::{Dialog, controls};

/// A format's name in the menu, and a line on it.
pub fn words(format: Format) -> (&'static str, &'static str) {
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
    pub worker: Worker,
    pub format: Format,
    /// Whether LZMA compresses anew, so that its properties can be chosen.
    pub has_settings: bool,
    /// The file's name without its extension.
    pub stem: String,
    /// That of the file as it is.
    pub size: u64,
    pub on_close: Callback<()>,
}

#[component]
pub fn Converter(ConverterProps { worker, format, has_settings, stem, size, on_close }: &ConverterProps) -> Html {
    let (lzma, answer) = (use_state_eq(|| Recipe::USUAL_LZMA), use_state(|| None::<(Recipe, Converting, u32)>));
    let recipe = Recipe { format: *format, lzma: *lzma };
    let current = answer.as_ref().filter(|(answered, ..)| *answered == recipe).map(|(_, state, _)| state);
    // Each answer asks for the next step, so closing the dialog cancels.
    let (is_busy, round) =
        (matches!(current, None | Some(Converting::Busy(_))), answer.as_ref().map_or(0, |answer| answer.2));
    use_effect_with((recipe, round), {
        let (worker, answer) = (worker.clone(), answer.setter());
        move |_| {
            if is_busy {
                worker.ask_latest("convert", Request::Convert(recipe), move |state| {
                    answer.set(Some((recipe, state, round + 1)));
                });
            }
        }
    });

    let setting = |(place, name): (usize, &str)| {
        let (lzma, options) = (lzma.clone(), (0..=Recipe::MAX_LZMA[place]).map(|bits| (bits, bits)).collect());
        let change = move |bits| lzma.set(std::array::from_fn(|other| if other == place { bits } else { lzma[other] }));
        controls::choice(name, options, &recipe.lzma[place], &change.into())
    };
    let save = |extension: &str| {
        let kind = if matches!(format, Format::Lzma | Format::Pak) {
            String::new()
        } else {
            format!(".{format:?}").to_lowercase()
        };
        let (worker, name) = (worker.clone(), format!("{stem}{kind}.{extension}"));
        move |_| {
            let name = name.clone();
            worker.ask_object(Request::DownloadConverted, move |file| _ = transfer::download(&file, &name));
        }
    };
    let (title, about) = words(*format);
    html! {
        <Dialog label={title} {on_close}>
            <div class="converter">
                <h1>{ title }</h1>
                <p class="aside">{ about }{ "." }</p>
                if *has_settings {
                    <div class="settings">
                        { for ["lc", "lp", "pb"].into_iter().enumerate().map(setting) }
                        <span class="aside">{ "3, 0 and 2 are usual. The stream gets an end marker." }</span>
                    </div>
                    <p class="aside">{ "Literals are coded by lc bits of the byte before and lp bits of the position, and matches by pb bits of the position." }</p>
                }
                <div class="outcome" role="status">
                    { match current {
                        Some(Converting::Done(outcome)) => html! {
                            <><p><strong>{ outcome.to_string() }</strong>{ format!(" The file itself has {}.", Count(size, "byte")) }</p>for remark in &outcome.remarks { <p>{ remark }</p> }</>
                        },
                        Some(Converting::Refused(reason)) => html! { <p>{ format!("Nothing was made: {reason}.") }</p> },
                        Some(Converting::Busy(done)) => html! { <progress value={done.to_string()} aria-label="Converting" /> },
                        None => html! { <progress aria-label="Converting" /> },
                    } }
                </div>
                if let Some(Converting::Done(outcome)) = current {
                    <button class="primary" onclick={save(&outcome.extension)}>{ "Save" }</button>
                } else {
                    <button class="primary" disabled=true>{ "Save" }</button>
                }
            </div>
        </Dialog>
    }
}
