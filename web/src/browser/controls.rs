//! The controls that are on screen, so that the palette reaches each without a list of them.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// Rows and tiles are left out: they are data, and the search finds them.
const SELECTOR: &str = ":is(main, .banners, .jobs, .reference) :is(button, select, input):enabled\
    :not(dialog *, tbody *, [role=tree] *, [role=listbox] *, .gallery *, .tile, .finding, .panel-bar *)";

/// Each control that can be seen, with its name.
pub fn on_screen() -> Vec<(String, HtmlElement)> {
    let found =
        web_sys::window().and_then(|window| window.document()?.query_selector_all(SELECTOR).ok());
    let nodes = found
        .iter()
        .flat_map(|nodes| (0..nodes.length()).filter_map(|index| nodes.get(index)));
    nodes
        .map(JsCast::unchecked_into::<HtmlElement>)
        .filter(|control| control.offset_width() > 0)
        .filter_map(|control| Some((name(&control)?, control)))
        .collect()
}

fn name(control: &HtmlElement) -> Option<String> {
    let of_label = || {
        control
            .closest("label")
            .ok()??
            .first_child()?
            .text_content()
    };
    let name = control
        .get_attribute("aria-label")
        .or_else(of_label)
        .or_else(|| control.text_content())?;
    (!name.trim().is_empty()).then_some(name)
}
