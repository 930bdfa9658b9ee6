//! The pointer and the keys in the hex view.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::callback::Interval;
use packlens_protocol::{SpaceSummary, Target};
use web_sys::Element;
use yew::prelude::*;

use crate::views::is_command;
use crate::widgets::{Viewport, capture, is_dragging};
use crate::workspace::{Action, Caret, Copied, History};

/// A finger that moves further than this was scrolling, not tapping.
const TAP_PIXELS: i32 = 8;
const REPEAT_MILLISECONDS: u32 = 50;

/// What an event needs to be turned into an action.
#[derive(Clone, PartialEq)]
pub struct Input {
    pub space: SpaceSummary,
    pub caret: Option<Caret>,
    pub columns: u64,
    /// The offset of the first byte that is drawn.
    pub first: u64,
    pub viewport: Viewport,
    pub act: Callback<Action>,
}

/// What a press of the pointer has led to so far.
#[derive(Default)]
pub struct Gesture {
    /// That of the latest render.
    pub input: Option<Input>,
    pressed_at: i32,
    /// Repeats a drag's last move, so that a pointer that rests beyond an edge keeps scrolling.
    repeater: Option<Interval>,
}

impl Input {
    pub fn press(&self, event: &PointerEvent, gesture: &Rc<RefCell<Gesture>>) {
        gesture.borrow_mut().pressed_at = event.client_y();
        if event.button() == 0 && event.pointer_type() != "touch" {
            capture(event);
            self.move_caret(self.offset_at(event), event.shift_key(), History::Push);
        }
    }

    pub fn point(&self, event: &PointerEvent, gesture: &Rc<RefCell<Gesture>>) {
        if event.pointer_type() == "touch" {
            return;
        }
        if !is_dragging(event) {
            let target = Target::Byte { space: self.space.name.clone(), offset: self.offset_at(event) };
            return self.act.emit(Action::Hover(Some(target)));
        }
        self.drag(event);
        let (event, latest) = (event.clone(), Rc::downgrade(gesture));
        gesture.borrow_mut().repeater = Some(Interval::new(REPEAT_MILLISECONDS, move || {
            let input = latest.upgrade().and_then(|gesture| gesture.borrow().input.clone());
            input.filter(|_| is_dragging(&event)).iter().for_each(|input| input.drag(&event));
        }));
    }

    pub fn release(&self, event: &PointerEvent, gesture: &Rc<RefCell<Gesture>>) {
        gesture.borrow_mut().repeater = None;
        if event.pointer_type() == "touch" && (event.client_y() - gesture.borrow().pressed_at).abs() < TAP_PIXELS {
            self.move_caret(self.offset_at(event), false, History::Push);
        }
    }

    fn drag(&self, event: &PointerEvent) {
        let offset = self.offset_at(event).min(self.space.size.saturating_sub(1));
        if self.caret.as_ref().is_some_and(|caret| caret.offset != offset) {
            self.move_caret(offset, true, History::Replace);
        }
    }

    pub fn key(&self, event: &KeyboardEvent) {
        let (columns, command) = (self.columns, is_command(event));
        let page = (self.viewport.page() as u64).saturating_sub(1).max(1) * columns;
        let first_in_view = self.viewport.top().ceil() as u64 * columns;
        let now = self.caret.as_ref().map_or(first_in_view, |caret| caret.offset);
        let offset = match event.key().as_str() {
            _ if event.alt_key() => return,
            "c" if command => return self.claim(event, Action::Copy(Copied::Hex)),
            "a" if command => {
                let all = Caret::over(&self.space.name, &(0..self.space.size));
                return self.claim(event, Action::MoveCaret(all, History::Replace));
            }
            "Home" if command => 0,
            "End" if command => u64::MAX,
            _ if command => return,
            "ArrowLeft" | "ArrowRight" | "ArrowUp" | "ArrowDown" if self.caret.is_none() => now,
            "ArrowLeft" => now.saturating_sub(1),
            "ArrowRight" => now + 1,
            "ArrowUp" => now.checked_sub(columns).unwrap_or(now),
            "ArrowDown" => now + columns,
            "PageUp" => now.checked_sub(page).unwrap_or(now % columns),
            "PageDown" => now + page,
            "Home" => now - now % columns,
            "End" => now - now % columns + columns - 1,
            _ => return,
        };
        event.prevent_default();
        self.move_caret(offset, event.shift_key(), History::Replace);
    }

    fn claim(&self, event: &KeyboardEvent, action: Action) {
        event.prevent_default();
        self.act.emit(action);
    }

    fn move_caret(&self, offset: u64, extends: bool, history: History) {
        let Some(last) = self.space.size.checked_sub(1) else { return };
        let caret = Caret::at(&self.space.name, offset.min(last));
        let anchor = self.caret.as_ref().filter(|_| extends).unwrap_or(&caret).anchor;
        self.act.emit(Action::MoveCaret(Caret { anchor, ..caret }, history));
    }

    /// The event's target is a layer that is exactly as large as the drawn cells.
    fn offset_at(&self, event: &PointerEvent) -> u64 {
        let layer = event.target_unchecked_into::<Element>().get_bounding_client_rect();
        let column = (f64::from(event.client_x()) - layer.left()) / layer.width() * self.columns as f64;
        let row = (f64::from(event.client_y()) - layer.top()) / self.viewport.row_height;
        let row = ((self.first / self.columns) as f64 + row) as u64;
        row * self.columns + (column as u64).min(self.columns - 1)
    }
}
