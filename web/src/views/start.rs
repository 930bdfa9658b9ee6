//! The screen before a file is open.

use packlens_base::printable;
use yew::prelude::*;

use super::reference::Reference;
use crate::samples::{SAMPLES, Sample};
use crate::state::{Action, PendingLink};

#[derive(PartialEq, Properties)]
pub struct StartProps {
    /// A link that waits for its file.
    pub link: Option<PendingLink>,
    pub banners: Html,
    pub dispatch: Callback<Action>,
}

#[component]
pub fn Start(
    StartProps {
        link,
        banners,
        dispatch,
    }: &StartProps,
) -> Html {
    let sample = |sample: &'static Sample| {
        html! {
            <button
                class="sample"
                onclick={dispatch.reform(|_| Action::OpenFiles(sample.files()))}
            >
                <strong>{ sample.title }</strong>
                <span>{ sample.about }</span>
            </button>
        }
    };
    html! {
        <main class="start" tabindex="-1">
            <h1>{ "Packlens" }</h1>
            <p class="lead">
                { "See what is inside a Flash or Amiga file, down to the bit, without the file leaving your device." }
            </p>
            { banners.clone() }
            <div class="dropzone">
                if let Some(PendingLink { link, .. }) = link {
                    <h2>{ "This link needs its file" }</h2>
                    <p>
                        { "It points to " }
                        if let Some(path) = link.path.as_ref().or(link.inside.as_ref()) {
                            <code class="awaited">{ printable(path) }</code>
                            { " in " }
                        }
                        if let Some(packet) = link.packet {
                            { format!("packet {packet} of ") }
                        }
                        { "the file whose SHA-256 starts with " }
                        <code>{ &link.sha256[..16] }</code>
                        if link.file.is_some() {
                            { ". Drop or choose your copy." }
                        } else {
                            { ". This link does not hold the file itself, so drop or choose your copy." }
                        }
                    </p>
                } else {
                    <h2>{ "Drop a file or a folder anywhere" }</h2>
                    <p>
                        { "Flash, Amiga and compressed files, whole or damaged. Pasting works too." }
                    </p>
                }
                <div class="actions">
                    <button class="primary" onclick={dispatch.reform(|_| Action::ChooseFile)}>
                        { "Choose a file" }
                    </button>
                    <button onclick={dispatch.reform(|_| Action::ChooseFolder)}>
                        { "Choose a folder" }
                    </button>
                    if link.is_some() {
                        <button onclick={dispatch.reform(|_| Action::GoHome)}>
                            { "Go to the start screen" }
                        </button>
                    }
                </div>
            </div>
            if link.is_none() {
                <h2 class="samples-title">{ "Or try a sample" }</h2>
                <div class="samples">{ for SAMPLES.iter().map(sample) }</div>
            }
            <Reference/>
            <p class="aside keys">
                <kbd>{ "Ctrl+K" }</kbd>{ " lists all commands, and " }<kbd>{ "?" }</kbd>{ " all keys." }
            </p>
            // Makes the browser find its monospaced font now, and not on the way to the first rows.
            <code class="unseen" aria-hidden="true">{ "0·" }</code>
        </main>
    }
}
