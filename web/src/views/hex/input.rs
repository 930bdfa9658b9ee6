//! The pointer and the keys in the hex view.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Interval;
use packlens_protocol::{SpaceSummary, Target};
use web_sys::Element;
use yew::prelude::*;

use crate::state::{Caret, CaretMove, Copied, History, Motion, ViewAction};
use crate::views::has_ctrl;
use crate::widgets::{Viewport, capture, is_dragging};

/// A finger that moves further than this was scrolling, not tapping.
const TAP_PIXELS: i32 = 8;
const REPEAT_MILLISECONDS: u32 = 50;

/// What an event needs to be turned into an action.
#[derive(Clone, PartialEq)]
pub struct HexInput {
    pub space: SpaceSummary,
    pub caret: Option<Caret>,
    pub columns: u64,
    /// The offset of the first byte that is drawn.
    pub first: u64,
    pub viewport: Viewport,
    pub act: Callback<ViewAction>,
}

/// What a press of the pointer has led to so far.
#[derive(Default)]
pub struct Gesture {
    /// The input of the latest render.
    pub input: Option<HexInput>,
    pressed_at: i32,
    /// Repeats a drag's last move, so that a pointer that rests beyond an edge keeps scrolling.
    repeater: Option<Interval>,
}

impl HexInput {
    pub fn press(&self, event: &PointerEvent, gesture: &Rc<RefCell<Gesture>>) {
        gesture.borrow_mut().pressed_at = event.client_y();
        if event.button() == 0 && event.pointer_type() != "touch" {
            capture(event);
            self.move_caret(
                Motion::To(self.offset_at(event)),
                event.shift_key(),
                History::Push,
            );
        }
    }

    pub fn point(&self, event: &PointerEvent, gesture: &Rc<RefCell<Gesture>>) {
        if event.pointer_type() == "touch" {
            return;
        }
        if !is_dragging(event) {
            let target = Target::Byte {
                space: self.space.name.clone(),
                offset: self.offset_at(event),
            };
            return self.act.emit(ViewAction::Hover(Some(target)));
        }
        self.drag(event);
        let event = event.clone();
        let latest = Rc::downgrade(gesture);
        gesture.borrow_mut().repeater = Some(Interval::new(REPEAT_MILLISECONDS, move || {
            let input = latest
                .upgrade()
                .and_then(|gesture| gesture.borrow().input.clone());
            if let Some(input) = input
                && is_dragging(&event)
            {
                input.drag(&event);
            }
        }));
    }

    pub fn release(&self, event: &PointerEvent, gesture: &Rc<RefCell<Gesture>>) {
        gesture.borrow_mut().repeater = None;
        if event.pointer_type() == "touch"
            && (event.client_y() - gesture.borrow().pressed_at).abs() < TAP_PIXELS
        {
            self.move_caret(Motion::To(self.offset_at(event)), false, History::Push);
        }
    }

    fn drag(&self, event: &PointerEvent) {
        let offset = self.offset_at(event).min(self.space.size.saturating_sub(1));
        if self
            .caret
            .as_ref()
            .is_some_and(|caret| caret.offset != offset)
        {
            self.move_caret(Motion::To(offset), true, History::Replace);
        }
    }

    pub fn key(&self, event: &KeyboardEvent) {
        if let Some(action) = self.key_action(event) {
            event.prevent_default();
            self.act.emit(action);
        }
    }

    fn key_action(&self, event: &KeyboardEvent) -> Option<ViewAction> {
        let page = (self.viewport.page() as u64).saturating_sub(1).max(1);
        let ctrl = has_ctrl(event);
        let motion = match event.key().as_str() {
            _ if event.alt_key() => return None,
            "c" if ctrl => return Some(ViewAction::Copy(Copied::Hex)),
            "a" if ctrl => {
                let all = Caret::over(&self.space.name, &(0..self.space.size));
                return Some(ViewAction::SetCaret(all, History::Replace));
            }
            "Home" if ctrl => Motion::To(0),
            "End" if ctrl => Motion::To(u64::MAX),
            _ if ctrl => return None,
            "ArrowLeft" => Motion::Left,
            "ArrowRight" => Motion::Right,
            "ArrowUp" => Motion::Up,
            "ArrowDown" => Motion::Down,
            "PageUp" => Motion::PageUp(page),
            "PageDown" => Motion::PageDown(page),
            "Home" => Motion::RowStart,
            "End" => Motion::RowEnd,
            _ => return None,
        };
        Some(ViewAction::MoveCaret(
            self.caret_move(motion, event.shift_key()),
            History::Replace,
        ))
    }

    fn move_caret(&self, motion: Motion, extends: bool, history: History) {
        self.act.emit(ViewAction::MoveCaret(
            self.caret_move(motion, extends),
            history,
        ));
    }

    fn caret_move(&self, motion: Motion, extends: bool) -> CaretMove {
        let first_visible = self.viewport.top().ceil() as u64 * self.columns;
        CaretMove {
            space: self.space.clone(),
            motion,
            extends,
            columns: self.columns,
            first_visible,
        }
    }

    /// The event's target is a layer that is exactly as large as the drawn cells.
    fn offset_at(&self, event: &PointerEvent) -> u64 {
        let layer = event
            .target_unchecked_into::<Element>()
            .get_bounding_client_rect();
        let column =
            (f64::from(event.client_x()) - layer.left()) / layer.width() * self.columns as f64;
        let row = (f64::from(event.client_y()) - layer.top()) / self.viewport.row_height;
        let row = ((self.first / self.columns) as f64 + row) as u64;
        row * self.columns + (column as u64).min(self.columns - 1)
    }
}
