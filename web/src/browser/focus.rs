//! Moving the keyboard's focus between panes, and keeping it when its element goes.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{FocusEvent, HtmlElement, MutationObserver, MutationObserverInit};
use yew::TargetCast;

use super::{document, find, listen};

/// What takes the keys in a pane. A pane that has none of these takes them itself.
const WIDGETS: &str =
    "[role=tree], [role=listbox], [role=application], .gallery [aria-pressed=true], .finding";
const FALLBACKS: [&str; 3] = [".pane-view", ".collection:not([hidden]) main", ".start"];

/// Puts the focus on the control or into the pane that `selector` finds.
pub fn on(selector: &str) {
    if let Some(element) = find(selector) {
        enter(&element);
    }
}

fn enter(element: &HtmlElement) {
    let widget = element.query_selector(WIDGETS).ok().flatten();
    _ = widget
        .as_ref()
        .map_or(element, JsCast::unchecked_ref)
        .focus();
}

fn is_shown(element: &HtmlElement) -> bool {
    element.offset_height() > 0
}

/// Goes to the next pane that is shown, or to the previous.
pub fn cycle_panes(is_forwards: bool) {
    let all = document().query_selector_all(".pane").unwrap_throw();
    let all = (0..all.length()).filter_map(|index| Some(all.get(index)?.unchecked_into()));
    let mut panes: Vec<HtmlElement> = all.filter(is_shown).collect();
    if !is_forwards {
        panes.reverse();
    }
    let current = panes
        .iter()
        .position(|pane| pane.matches(":focus-within") == Ok(true));
    if let Some(next) = panes.get(current.map_or(0, |index| (index + 1) % panes.len())) {
        enter(next);
    }
}

/// Gives the focus to the pane around an element that had it and has gone, until this is dropped.
/// A browser would give it to the body, and the next key would do nothing.
pub struct Keeper {
    observer: MutationObserver,
    _on_change: Closure<dyn Fn()>,
    _listener: EventListener,
}

impl Keeper {
    pub fn start() -> Self {
        let last = Rc::new(RefCell::new(None::<(HtmlElement, Option<HtmlElement>)>));
        let listener = listen("focusin", {
            let last = last.clone();
            move |event: &FocusEvent| {
                let element = event.target_dyn_into::<HtmlElement>();
                last.replace(element.map(|element| {
                    let pane = element.closest(".pane").ok().flatten();
                    (element, pane.map(JsCast::unchecked_into))
                }));
            }
        });
        let on_change = Closure::<dyn Fn()>::new(move || {
            let gone = last
                .borrow_mut()
                .take_if(|(element, _)| !element.is_connected());
            let is_lost = || {
                document()
                    .active_element()
                    .is_none_or(|active| active.tag_name() == "BODY")
            };
            if let Some((_, pane)) = gone
                && is_lost()
                && let Some(heir) = pane
                    .into_iter()
                    .chain(FALLBACKS.into_iter().filter_map(find))
                    .find(is_shown)
            {
                enter(&heir);
            }
        });
        let observer = MutationObserver::new(on_change.as_ref().unchecked_ref()).unwrap_throw();
        let options = MutationObserverInit::new();
        options.set_child_list(true);
        options.set_subtree(true);
        _ = observer.observe_with_options(&document(), &options);
        Self {
            observer,
            _on_change: on_change,
            _listener: listener,
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
