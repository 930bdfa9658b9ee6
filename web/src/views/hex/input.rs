//! The pointer and the keys in the hex view.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::{Interval, Timeout};
use packlens_protocol::{SpaceSummary, Target};
use web_sys::Element;
use yew::prelude::*;

use crate::browser::keys::{self, has_ctrl};
use crate::state::{Caret, CaretMove, Copied, History, Motion, ViewAction};
use crate::widgets::{Viewport, capture, is_dragging};

/// A finger that moves further than this was scrolling, not tapping.
const TAP_PIXELS: i32 = 8;
const HOLD_MILLISECONDS: u32 = 350;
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
    /// Runs while a finger rests where it went down. Lifting it before the end is a tap.
    hold: Option<Timeout>,
    /// Whether a finger has been held, so that its moves select and do not scroll.
    is_held: bool,
    /// Repeats a drag's last move, so that a pointer that rests beyond an edge keeps scrolling.
    repeater: Option<Interval>,
}

impl HexInput {
    pub fn press(&self, event: &PointerEvent, gesture: &Rc<RefCell<Gesture>>) {
        let motion = Motion::To(self.offset_at(event));
        if event.pointer_type() == "touch" {
            let input = self.clone();
            let held = Rc::downgrade(gesture);
            let mut gesture = gesture.borrow_mut();
            gesture.pressed_at = event.client_y();
            gesture.is_held = false;
            gesture.hold = Some(Timeout::new(HOLD_MILLISECONDS, move || {
                if let Some(gesture) = held.upgrade() {
                    gesture.borrow_mut().is_held = true;
                    input.move_caret(motion, false, History::Push);
                }
            }));
        } else if event.button() == 0 {
            capture(event);
            self.move_caret(motion, event.shift_key(), History::Push);
        }
    }

    pub fn point(&self, event: &PointerEvent, gesture: &Rc<RefCell<Gesture>>) {
        if event.pointer_type() == "touch" {
            let mut gesture = gesture.borrow_mut();
            if !gesture.is_held {
                let has_moved = (event.client_y() - gesture.pressed_at).abs() >= TAP_PIXELS;
                gesture.hold.take_if(|_| has_moved);
                return;
            }
            event.stop_propagation();
        } else if !is_dragging(event) {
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
        let Gesture { hold, is_held, .. } = self.cancel(gesture);
        if hold.is_some() && !is_held {
            self.move_caret(Motion::To(self.offset_at(event)), false, History::Push);
        }
    }

    /// Ends the gesture, and returns it.
    pub fn cancel(&self, gesture: &Rc<RefCell<Gesture>>) -> Gesture {
        gesture.replace(Gesture {
            input: Some(self.clone()),
            ..Gesture::default()
        })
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
            _ if keys::name(event) == "Ctrl+C" => return Some(ViewAction::Copy(Copied::Hex)),
            _ if keys::name(event) == "Ctrl+A" => {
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
