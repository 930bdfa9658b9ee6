//! A modal dialog.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub label: AttrValue,
    pub on_close: Callback<()>,
    pub children: Html,
}

/// It is open for as long as it is drawn.
#[component]
pub fn Dialog(
    DialogProps {
        label,
        on_close,
        children,
    }: &DialogProps,
) -> Html {
    let element = use_node_ref();
    use_effect_with(element.clone(), |element| {
        if let Some(dialog) = element.cast::<HtmlDialogElement>() {
            _ = dialog.show_modal();
        }
    });
    // Closed by the browser's own means, so that the focus returns to where it was.
    let close = {
        let element = element.clone();
        move |_| {
            if let Some(dialog) = element.cast::<HtmlDialogElement>() {
                dialog.close();
            }
        }
    };
    html! {
        <dialog ref={element} aria-label={label} closedby="any" onclose={on_close.reform(drop)}>
            <button class="quiet close" aria-label="Close" onclick={close}>{ "✕" }</button>
            <article>{ children.clone() }</article>
        </dialog>
    }
}
