//! What the user sees. Views draw their properties and emit actions; the workspace holds the state.

mod banner;
mod contents;
mod converter;
mod findings;
mod help;
mod hex;
mod inspector;
mod mapping;
mod offers;
mod packets;
mod reference;
mod search_box;
mod sizes;
mod start;
mod status_bar;
mod toolbar;
mod tree;
mod tree_bar;
mod tree_row;

pub use banner::Banner;
pub use contents::{Gallery, Listing, Results, Scripts, Strings};
pub use converter::Converter;
pub use findings::Findings;
pub use hex::HexView;
pub use inspector::Inspector;
pub use packets::{PacketInspector, PacketList};
pub use sizes::SizesView;
pub use start::Start;
pub use status_bar::StatusBar;
pub use toolbar::Toolbar;
pub use tree::Tree;
pub use tree_bar::ENCODINGS;

use std::ops::Range;

use packlens_base::Count;
use packlens_protocol::{Severity, Target, Tint};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use self::mapping::use_mapping;
use crate::browser::document;
use crate::workspace::{Action, Caret, History};

/// Whether a key was pressed with Ctrl, or with ⌘ as on a Mac.
fn is_command(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.meta_key()
}

/// Puts the keyboard's focus on the pane or the control that `selector` finds.
fn focus(selector: &str) {
    let element = document().query_selector(selector).ok().flatten();
    _ = element.map(|element| element.unchecked_into::<HtmlElement>().focus());
}

fn severity_badge(severity: Severity) -> Html {
    html! { <span class={classes!("severity", severity.name())}>{ severity.name() }</span> }
}

fn chip(tint: Tint) -> Html {
    html! { <span class={format!("chip tint-{}", tint.0)} /> }
}

/// A cost, which need not be whole.
fn bits(cost: f64) -> String {
    if cost.fract() == 0.0 || cost >= 1000.0 {
        Count(cost.round(), "bit").to_string()
    } else {
        format!("{cost:.2} bits")
    }
}

/// The offsets of some bytes, and how many they are.
fn extent(bytes: &Range<u64>) -> String {
    match bytes.end - bytes.start {
        length @ (0 | 1) => format!("0x{:X} · {}", bytes.start, Count(length, "byte")),
        length => format!("0x{:X} – 0x{:X} · {}", bytes.start, bytes.end - 1, Count(length, "byte")),
    }
}

/// Text that does something on a click.
fn link(act: &Callback<Action>, text: impl Into<AttrValue>, action: Action) -> Html {
    button(act, "link", text.into(), action)
}

fn button(act: &Callback<Action>, class: &'static str, text: AttrValue, action: Action) -> Html {
    html! { <button {class} onclick={act.reform(move |_| action.clone())}>{ text }</button> }
}

/// Selects the field with this path on a click.
fn field_link(act: &Callback<Action>, text: &str, path: &str) -> Html {
    link(act, text.to_owned(), Action::Select(Target::Path(path.to_owned()), History::Push))
}

/// Selects these bytes on a click.
fn bytes_link(act: &Callback<Action>, space: &str, bytes: &Range<u64>) -> Html {
    let caret = Caret::over(space, bytes);
    let onclick = act.reform(move |_| Action::MoveCaret(caret.clone(), History::Push));
    html! { <button class="link" disabled={bytes.is_empty()} {onclick}>{ extent(bytes) }</button> }
}

fn swatch(color: Option<[u8; 4]>) -> Html {
    html! {
        if let Some(color) = color {
            <span class="swatch" style={format!("--swatch: #{:08x}", u32::from_be_bytes(color))} />
        }
    }
}
