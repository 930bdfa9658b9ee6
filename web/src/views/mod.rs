//! What the user sees. Views draw their properties and emit actions; they hold only what is local,
//! such as scroll positions.

mod banner;
mod code;
mod contents;
mod converter;
mod findings;
mod health;
mod help;
mod hex;
mod inspector;
mod jobs;
mod limit_notes;
mod mapping;
mod overview;
mod packets;
mod palette;
mod reference;
mod search_box;
mod searches;
mod sizes;
mod start;
mod status_bar;
mod suggestions;
mod toolbar;
mod tree;
mod tree_bar;
mod tree_row;

pub use banner::Banner;
pub use code::Code;
pub use contents::{Files, Gallery, Listing, Results, Scripts, Strings, hit_row};
pub use converter::Converter;
pub use findings::Findings;
pub use health::Health;
pub use help::Help;
pub use hex::HexView;
pub use inspector::Inspector;
pub use jobs::Jobs;
pub use limit_notes::LimitNotes;
pub use overview::Overview;
pub use packets::{PacketInspector, PacketList};
pub use palette::Palette;
pub use sizes::SizesView;
pub use start::Start;
pub use status_bar::StatusBar;
pub use toolbar::{Toolbar, commands_button, home_button};
pub use tree::Tree;

use std::ops::Range;

use packlens_base::Count;
use packlens_protocol::{Severity, Target, Tint};
use yew::prelude::*;

use self::mapping::use_mapping;
use crate::state::{Caret, History, ViewAction};

fn severity_badge(severity: Severity) -> Html {
    html! { <span class={classes!("severity", severity.name())}>{ severity.name() }</span> }
}

fn chip(tint: Tint) -> Html {
    html! { <span class={format!("chip tint-{}", tint.0)} /> }
}

/// Formats a cost in bits, which may be fractional.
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
        length => format!(
            "0x{:X} – 0x{:X} · {}",
            bytes.start,
            bytes.end - 1,
            Count(length, "byte")
        ),
    }
}

/// A button that looks like a link.
pub fn link(act: &Callback<ViewAction>, text: impl Into<AttrValue>, action: ViewAction) -> Html {
    button(act, "link", text.into(), action)
}

pub fn button(
    act: &Callback<ViewAction>,
    class: &'static str,
    text: AttrValue,
    action: ViewAction,
) -> Html {
    html! { <button {class} onclick={act.reform(move |_| action.clone())}>{ text }</button> }
}

/// A link that selects the field at `path`.
fn field_link(act: &Callback<ViewAction>, text: &str, path: &str) -> Html {
    link(
        act,
        text.to_owned(),
        ViewAction::Select(Target::Path(path.to_owned()), History::Push),
    )
}

/// A link that selects these bytes.
fn bytes_link(act: &Callback<ViewAction>, space: &str, bytes: &Range<u64>) -> Html {
    let caret = Caret::over(space, bytes);
    let onclick = act.reform(move |_| ViewAction::SetCaret(caret.clone(), History::Push));
    html! { <button class="link" disabled={bytes.is_empty()} {onclick}>{ extent(bytes) }</button> }
}

fn swatch(color: Option<[u8; 4]>) -> Html {
    html! {
        if let Some(color) = color {
            <span class="swatch" style={format!("--swatch: #{:08x}", u32::from_be_bytes(color))} />
        }
    }
}
