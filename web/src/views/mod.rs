//! What the user sees. Views draw their properties and emit actions; the workspace holds the state.

mod banner;
mod entropy;
mod findings;
mod go_to;
mod help;
mod hex;
mod inspector;
mod reference;
mod start;
mod status_bar;
mod toolbar;
mod tree;
mod tree_bar;
mod tree_row;

pub use banner::Banner;
pub use entropy::Entropy;
pub use findings::Findings;
pub use hex::HexView;
pub use inspector::Inspector;
pub use start::Start;
pub use status_bar::StatusBar;
pub use toolbar::Toolbar;
pub use tree::Tree;
pub use tree_bar::ENCODINGS;

use packlens_protocol::Severity;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::browser::document;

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

fn swatch(color: Option<[u8; 4]>) -> Html {
    html! {
        if let Some(color) = color {
            <span class="swatch" style={format!("--swatch: #{:08x}", u32::from_be_bytes(color))} />
        }
    }
}
