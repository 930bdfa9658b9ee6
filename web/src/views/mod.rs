//! What the user sees. Views draw their properties and emit actions; the workspace holds the state.

mod banner;
mod findings;
mod go_to;
mod help;
mod hex;
mod inspector;
mod start;
mod status_bar;
mod toolbar;
mod tree;
mod tree_row;

pub use banner::Banner;
pub use findings::Findings;
pub use hex::HexView;
pub use inspector::Inspector;
pub use start::Start;
pub use status_bar::StatusBar;
pub use toolbar::Toolbar;
pub use tree::Tree;

use yew::prelude::*;

/// Whether a key was pressed with Ctrl, or with ⌘ as on a Mac.
fn is_command(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.meta_key()
}

fn swatch(color: Option<[u8; 4]>) -> Html {
    html! {
        if let Some(color) = color {
            <span class="swatch" style={format!("--swatch: #{:08x}", u32::from_be_bytes(color))} />
        }
    }
}
