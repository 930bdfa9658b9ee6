//! A button that drops a list of commands.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, Node};
use yew::prelude::*;

use super::Command;

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub label: &'static str,
    pub items: Vec<Command>,
    #[prop_or_default]
    pub class: &'static str,
}

#[component]
pub fn Menu(
    MenuProps {
        label,
        items,
        class,
    }: &MenuProps,
) -> Html {
    let element = use_node_ref();
    let is_open = use_state_eq(|| false);
    let opener = use_node_ref();
    // The button that has the focus is about to go.
    let close = {
        let opener = opener.clone();
        let is_open = is_open.setter();
        Callback::from(move |()| {
            if let Some(opener) = opener.cast::<HtmlElement>() {
                _ = opener.focus();
            }
            is_open.set(false);
        })
    };
    let onkeydown = {
        let element = element.clone();
        let close = close.clone();
        move |event: KeyboardEvent| match event.key().as_str() {
            "Escape" => close.emit(()),
            key @ ("ArrowDown" | "ArrowUp") => {
                event.prevent_default();
                if let Some(menu) = element.cast() {
                    move_focus(&menu, key == "ArrowDown");
                }
            }
            _ => {}
        }
    };
    let onfocusout = {
        let element = element.clone();
        let is_open = is_open.setter();
        move |event: FocusEvent| {
            let next = event.related_target().map(JsCast::unchecked_into::<Node>);
            if element
                .get()
                .is_none_or(|menu| !menu.contains(next.as_ref()))
            {
                is_open.set(false);
            }
        }
    };
    let toggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    html! {
        <div class="menu" ref={&element} {onkeydown} {onfocusout}>
            <button
                ref={opener}
                class={*class}
                aria-label={*label}
                title={*label}
                disabled={items.is_empty()}
                aria-expanded={is_open.to_string()}
                onclick={toggle}
            />
            if *is_open {
                // Safari gives a clicked button no focus, which would close the list before the
                // click.
                <ul
                    class="dropped"
                    onmousedown={|event: MouseEvent| event.prevent_default()}
                    onclick={close.reform(drop)}
                >
                    for item in items {
                        <li>
                            <button
                                aria-disabled={item.run.is_none().then_some("true")}
                                onclick={item.onclick()}
                            >
                                <strong>{ &item.title }</strong>
                                <span>{ &item.about }</span>
                            </button>
                        </li>
                    }
                </ul>
            }
        </div>
    }
}

/// Moves the focus to the next or the previous command, and wraps at the ends.
fn move_focus(menu: &Element, is_down: bool) -> Option<()> {
    let (next, first) = if is_down {
        ("li:focus-within + li button", "li:first-child button")
    } else {
        ("li:has(+ li:focus-within) button", "li:last-child button")
    };
    let button = [next, first]
        .into_iter()
        .find_map(|selector| menu.query_selector(selector).ok()?)?;
    button.unchecked_into::<HtmlElement>().focus().ok()
}
