//! What lies beside the stage: how it falls short, what was clicked, and the frame's depths.

use packlens_base::Count;
use packlens_protocol::Target;
use packlens_protocol::stage::{Frame, FrameId, Picked, PlacedObject};
use yew::prelude::*;

use crate::state::{History, ViewAction};
use crate::views::link;

pub fn view(
    frame: &Frame,
    picked: Option<&Picked>,
    selected: Option<u64>,
    act: &Callback<ViewAction>,
) -> Html {
    // What was clicked is listed for as long as the selection is one of its tags.
    let is_current = |picked: &&Picked| {
        selected == Some(picked.offset)
            || picked
                .chain
                .iter()
                .any(|object| is_selected(object, selected))
    };
    let row = |object| row(object, selected, act);
    let more = frame.object_count as usize - frame.objects.len();
    html! {
        <div class="picture-settings stage-objects">
            <section aria-label="Clicked object">
                if let Some(picked) = picked.filter(is_current) {
                    <h2>{ "Clicked, inside out" }</h2>
                    <ul>{ for picked.chain.iter().rev().map(row) }</ul>
                } else {
                    <p class="aside">{ "Click anything to select it. No script runs, so this is what the tags say." }</p>
                }
            </section>
            <>
                for remark in &frame.remarks {
                    <p class="caveat" role="note">{ remark }</p>
                }
            </>
            <section aria-label="Depths">
                <h2>{ if frame.objects.is_empty() { "This frame is empty" } else { "Depths, from the front" } }</h2>
                <ul>{ for frame.objects.iter().map(row) }</ul>
                if more > 0 {
                    <p class="aside">{ format!("and {} behind these", Count(more, "")) }</p>
                }
            </section>
        </div>
    }
}

fn is_selected(object: &PlacedObject, selected: Option<u64>) -> bool {
    selected.is_some()
        && [Some(object.defined_by), object.placed_by, object.changed_by].contains(&selected)
}

fn row(object: &PlacedObject, selected: Option<u64>, act: &Callback<ViewAction>) -> Html {
    let select = |text: String, offset| link(act, text, ViewAction::Inspect(Target::Item(offset)));
    let enter = ViewAction::ShowFrame(FrameId::first_of(Some(object.character)), History::Push);
    html! {
        <li aria-current={is_selected(object, selected).then_some("true")}>
            { select(object.title.clone(), object.defined_by) }
            <p>
                { for object.placed_by.map(|offset| select(format!("placed at depth {}", object.depth), offset)) }
                { for object.changed_by.map(|offset| select("changed".to_owned(), offset)) }
                if object.has_frames {
                    { link(act, "its frames", enter) }
                }
            </p>
        </li>
    }
}
