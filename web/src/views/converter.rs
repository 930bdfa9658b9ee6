//! The dialog that converts the file: its settings, the size of the result, and saving it.

use packlens_base::Count;
use packlens_protocol::conversion::{ConversionOptions, ConversionTarget, Converting, Setting};
use packlens_protocol::request::{Convert, ConvertedFile, Failure};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::remote::{use_progress, use_remote};
use crate::state::ViewAction;
use crate::widgets::{Dialog, controls};

#[derive(PartialEq, Properties)]
pub struct ConverterProps {
    pub target: ConversionTarget,
    /// The file's name without its extension.
    pub stem: String,
    /// The size of the original file.
    pub size: u64,
}

#[component]
pub fn Converter(ConverterProps { target, stem, size }: &ConverterProps) -> Html {
    let remote = use_remote();
    let values = use_state_eq(|| {
        target
            .settings
            .iter()
            .map(|setting| setting.default)
            .collect::<Vec<_>>()
    });
    let names = target.settings.iter().map(|setting| setting.name.clone());
    let options = ConversionOptions {
        target: target.id.clone(),
        settings: names.zip(values.to_vec()).collect(),
    };
    let progress = use_progress(Some(Convert { options }), |progress| {
        matches!(progress, Converting::Busy(_))
    });

    let choice = |(index, setting): (usize, &Setting)| {
        let options = (0..=setting.max).map(|value| (value, value)).collect();
        let chosen = values[index];
        let values = values.clone();
        let on_change = Callback::from(move |value| {
            let mut changed = values.to_vec();
            changed[index] = value;
            values.set(changed);
        });
        controls::choice(&setting.name, options, &chosen, &on_change)
    };
    let save = |extension: &str| {
        let name = format!("{stem}.{extension}");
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
                <p>
                    <strong>{ outcome.to_string() }</strong>
                    { format!(" The file itself has {}.", Count(size, "byte")) }
                </p>
                for remark in &outcome.remarks {
                    <p class="caveat" role="note">{ remark }</p>
                }
            </>
        },
        Some(Converting::Refused(reason)) => {
            html! { <p class="caveat">{ format!("Nothing was made: {reason}.") }</p> }
        }
        Some(Converting::Busy(done)) => {
            html! { <p><progress value={done.to_string()} aria-label="Converting" />{ format!(" {:.0}%", (100.0 * done).floor()) }</p> }
        }
        None => html! { <progress aria-label="Converting" /> },
    };
    let title = format!("As {}", target.title);
    html! {
        <Dialog
            label={title.clone()}
            on_close={remote.act.reform(|()| ViewAction::CloseConverter)}
        >
            <div class="converter">
                <h1>{ title }</h1>
                <p class="aside">{ &target.about }{ "." }</p>
                if !target.settings.is_empty() {
                    <div class="settings">
                        { for target.settings.iter().enumerate().map(choice) }
                    </div>
                    <dl class="facts aside">
                        for Setting { name, about, default, .. } in &target.settings {
                            <dt>{ name }</dt>
                            <dd>{ format!("{about} The usual value is {default}.") }</dd>
                        }
                    </dl>
                }
                <div
                    class="outcome"
                    role="status"
                >
                    { outcome }
                </div>
                if let Some(Converting::Done(outcome)) = progress.as_deref() {
                    <button class="primary" onclick={save(&outcome.extension)}>{ "Save" }</button>
                } else {
                    <button onclick={remote.act.reform(|_| ViewAction::CloseConverter)}>{ "Cancel" }</button>
                }
            </div>
        </Dialog>
    }
}
