//! The screen before a file is open.

use packlens_base::printable;
use packlens_protocol::permalink::Permalink;
use yew::prelude::*;

use super::reference::Reference;
use crate::browser::intake::Named;
use crate::samples::{SAMPLES, Sample};

#[derive(PartialEq, Properties)]
pub struct StartProps {
    /// A link that waits for its file.
    pub link: Option<Permalink>,
    pub notice: Html,
    pub on_choose: Callback<()>,
    pub on_choose_folder: Callback<()>,
    pub on_sample: Callback<Vec<Named>>,
}

#[component]
pub fn Start(StartProps { link, notice, on_choose, on_choose_folder, on_sample }: &StartProps) -> Html {
    let sample = |sample: &'static Sample| {
        html! {
            <button class="sample" onclick={on_sample.reform(|_| sample.files())}>
                <strong>{ sample.title }</strong>
                <span>{ sample.about }</span>
            </button>
        }
    };
    html! {
        <main class="start">
            <h1>{ "Packlens" }</h1>
            <p class="lead">{ "See what is inside a Flash or Amiga file, down to the bit, without the file leaving your device." }</p>
            { notice.clone() }
            <div class="dropzone">
                if let Some(link) = link {
                    <h2>{ "This link needs its file" }</h2>
                    <p>
                        { "It points to " }
                        if let Some(path) = &link.path {
                            <code class="awaited">{ printable(path) }</code>{ " in " }
                        }
                        if let Some(packet) = link.packet {
                            { format!("packet {packet} of ") }
                        }
                        { "the file whose SHA-256 starts with " }<code>{ &link.sha256[..16] }</code>
                        { ". This link does not hold the file itself, so drop or choose your copy." }
                    </p>
                } else {
                    <h2>{ "Drop a file or a folder anywhere" }</h2>
                    <p>{ "SWF, SWC, projector, .lzma, Bytekiller or hunk files, whole or damaged. Pasting works too." }</p>
                }
                <div class="actions">
                    <button class="primary" onclick={on_choose.reform(drop)}>{ "Choose a file" }</button>
                    if link.is_none() {
                        <button onclick={on_choose_folder.reform(drop)}>{ "Choose a folder" }</button>
                    }
                </div>
            </div>
            if link.as_ref().is_none_or(|link| link.path.is_none() && link.packet.is_none()) {
                <h2 class="samples-title">{ "Or try a sample" }</h2>
                <div class="samples">{ for SAMPLES.iter().map(sample) }</div>
            }
            <Reference />
            // Has the browser find its monospaced font now, and not on the way to the first rows.
            <code class="unseen" aria-hidden="true">{ "0·" }</code>
        </main>
    }
}
