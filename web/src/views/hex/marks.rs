//! Selection and hover, drawn over the rows so that a change to them redraws no row.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use yew::prelude::*;

use super::input::{Gesture, HexInput};
use crate::browser::has_coarse_pointer;

#[derive(Clone, PartialEq)]
pub struct Highlight {
    pub class: &'static str,
    pub bytes: Range<u64>,
}

#[derive(PartialEq, Properties)]
pub struct MarksProps {
    pub marks: Vec<Highlight>,
    /// The bytes that the rows below show.
    pub drawn: Range<u64>,
    pub input: HexInput,
}

#[component]
pub fn Marks(
    MarksProps {
        marks,
        drawn,
        input,
    }: &MarksProps,
) -> Html {
    let shape =
        |Highlight { class, bytes }: &Highlight| {
            let cells = bytes.start.max(drawn.start) - drawn.start
                ..bytes.end.min(drawn.end).saturating_sub(drawn.start);
            rectangles(&cells, input.columns).map(|(columns, rows)| {
            let x = columns.start;
            let width = columns.end - columns.start;
            let y = rows.start;
            let height = rows.end - rows.start;
            html! {
                <div
                    class={format!("mark {class}")}
                    style={format!("--x: {x}; --width: {width}; --y: {y}; --height: {height}")}
                />
            }
        }).collect::<Vec<_>>()
        };
    let shapes: Html = marks.iter().flat_map(shape).collect();
    let gesture = use_mut_ref(Gesture::default);
    gesture.borrow_mut().input = Some(input.clone());
    let layer = |class: &'static str| {
        let on = |handle: fn(&HexInput, &PointerEvent, &Rc<RefCell<Gesture>>)| {
            let input = input.clone();
            let gesture = gesture.clone();
            move |event| handle(&input, &event, &gesture)
        };
        html! {
            <div
                {class}
                onpointerdown={on(HexInput::press)}
                onpointermove={on(HexInput::point)}
                onpointerup={on(HexInput::release)}
                onpointercancel={on(|input, _, gesture| _ = input.cancel(gesture))}
                oncontextmenu={|event: MouseEvent| if has_coarse_pointer() { event.prevent_default() }}
            >
                { shapes.clone() }
            </div>
        }
    };
    html! {
        <div class="hex-row hex-marks">
            <span />
            { layer("digits") }
            { layer("characters") }
        </div>
    }
}

/// The columns and rows of the rectangles that cover `cells`: a part row, whole rows, and a part
/// row.
fn rectangles(cells: &Range<u64>, columns: u64) -> impl Iterator<Item = (Range<u64>, Range<u64>)> {
    let whole_start = cells.start.next_multiple_of(columns).min(cells.end);
    let whole_end = (cells.end - cells.end % columns).max(whole_start);
    [
        cells.start..whole_start,
        whole_start..whole_end,
        whole_end..cells.end,
    ]
    .into_iter()
    .filter(|part| !part.is_empty() && !cells.is_empty())
    .map(move |part| {
        (
            part.start % columns..(part.end - 1) % columns + 1,
            part.start / columns..part.end.div_ceil(columns),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::rectangles;

    #[test]
    fn a_range_is_at_most_three_rectangles() {
        assert_eq!(rectangles(&(3..5), 16).collect::<Vec<_>>(), [(3..5, 0..1)]);
        assert_eq!(
            rectangles(&(16..48), 16).collect::<Vec<_>>(),
            [(0..16, 1..3)]
        );
        assert_eq!(
            rectangles(&(14..50), 16).collect::<Vec<_>>(),
            [(14..16, 0..1), (0..16, 1..3), (0..2, 3..4)]
        );
        assert_eq!(rectangles(&(7..7), 16).count(), 0);
    }
}
