//! A button that drops a list of commands.

use wasm_bindgen::JsCast;
use web_sys::Node;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct MenuItem {
    pub title: &'static str,
    pub about: &'static str,
    pub on_choose: Callback<()>,
}

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub label: &'static str,
    pub items: Vec<MenuItem>,
    #[prop_or_default]
    pub class: &'static str,
}

#[component]
pub fn Menu(MenuProps { label, items, class }: &MenuProps) -> Html {
    let (element, is_open) = (use_node_ref(), use_state_eq(|| false));
    let close_if = |is_due: fn(&Event, &NodeRef) -> bool| {
        let (element, is_open) = (element.clone(), is_open.setter());
        Callback::from(move |event: Event| {
            if is_due(&event, &element) {
                is_open.set(false);
            }
        })
    };
    let onkeydown = close_if(|event, _| event.unchecked_ref::<KeyboardEvent>().key() == "Escape").reform(Event::from);
    let onfocusout = close_if(|event, element| {
        let next = event.unchecked_ref::<FocusEvent>().related_target().map(JsCast::unchecked_into::<Node>);
        element.get().is_none_or(|menu| !menu.contains(next.as_ref()))
    });
    let toggle = {
        let is_open = is_open.clone();
        move |_| is_open.set(!*is_open)
    };
    html! {
        <div class="menu" ref={&element} {onkeydown} onfocusout={onfocusout.reform(Event::from)}>
            <button class={*class} aria-label={*label} title={*label} disabled={items.is_empty()} aria-expanded={is_open.to_string()} onclick={toggle} />
            if *is_open {
                // Safari gives a clicked button no focus, which would close the list before the click.
                <ul class="dropped" onmousedown={|event: MouseEvent| event.prevent_default()} onclick={close_if(|_, _| true).reform(Event::from)}>
                    for item in items {
                        <li><button onclick={item.on_choose.reform(drop)}><strong>{ item.title }</strong><span>{ item.about }</span></button></li>
                    }
                </ul>
            }
        </div>
    }
}
