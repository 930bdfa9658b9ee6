//! The scroll position of a list of any length.
//!
//! Browsers cap an element's height, so the position is a row number of ours and never an element's
//! `scrollTop`.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

use crate::browser::has_coarse_pointer;

/// Rows fetched beyond each edge, so that slow scrolling never waits for the worker.
const MARGIN: u64 = 4;

/// The height of a row in pixels, for each kind of pointer.
#[derive(Clone, Copy)]
pub struct RowHeight {
    pub mouse: f64,
    pub finger: f64,
}

impl RowHeight {
    /// That of one line of text.
    pub const LINE: Self = Self {
        mouse: 24.0,
        finger: 40.0,
    };
}

/// A handle that stays current: what a callback reads through it is never from an older render.
#[derive(Clone)]
pub struct Viewport {
    pub element: NodeRef,
    pub row_height: f64,
    state: Rc<State>,
    redraw: UseForceUpdateHandle,
}

#[derive(Default)]
struct State {
    top: Cell<f64>,
    rows: Cell<u64>,
    size: Cell<(f64, f64)>,
    /// The rows that were revealed last. They stay in sight until the user scrolls.
    followed: RefCell<Option<Range<u64>>>,
}

#[hook]
pub fn use_viewport(row_height: RowHeight) -> Viewport {
    let state = use_memo((), |()| State::default());
    let viewport = Viewport {
        element: use_node_ref(),
        row_height: if has_coarse_pointer() {
            row_height.finger
        } else {
            row_height.mouse
        },
        state,
        redraw: use_force_update(),
    };
    let observed = viewport.clone();
    use_effect_with((), move |()| {
        let element: Element = observed.element.cast().unwrap_throw();
        observed.measure();
        let on_resize = Closure::<dyn Fn()>::new(move || observed.measure());
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).unwrap_throw();
        observer.observe(&element);
        move || {
            observer.disconnect();
            drop(on_resize);
        }
    });
    viewport
}

impl Viewport {
    /// Sets the length of the list. If that moves the view, the owner is drawn again, so that it
    /// fetches other rows.
    pub fn set_rows(&self, rows: u64) {
        let top = self.top();
        self.state.rows.set(rows);
        if self.top() != top {
            self.redraw.force_update();
        }
    }

    pub fn rows(&self) -> u64 {
        self.state.rows.get()
    }

    pub fn width(&self) -> f64 {
        self.state.size.get().0
    }

    /// How many rows fit.
    pub fn page(&self) -> f64 {
        self.state.size.get().1 / self.row_height
    }

    pub fn max_top(&self) -> f64 {
        (self.rows() as f64 - self.page()).max(0.0)
    }

    /// The row at the top edge, with a fraction if it is partly hidden.
    pub fn top(&self) -> f64 {
        self.state.top.get().min(self.max_top())
    }

    /// The rows to fetch.
    pub fn wanted(&self) -> Range<u64> {
        let first = self.top() as u64 / MARGIN * MARGIN;
        first.saturating_sub(MARGIN)..first + self.page() as u64 + 2 * MARGIN + 2
    }

    /// How far to move `drawn` rows so that they sit right. Rows from before a jump stay in view
    /// until new ones come.
    pub fn shift(&self, drawn: &Range<u64>) -> f64 {
        let last_top = (drawn.end as f64 - self.page()).max(drawn.start as f64);
        ((drawn.start as f64 - self.top().clamp(drawn.start as f64, last_top)) * self.row_height)
            .round()
    }

    pub fn scroll_to(&self, top: f64) {
        self.state.followed.take();
        self.set_top(top.clamp(0.0, self.max_top()));
    }

    /// Scrolls as little as shows `rows`, or their start. After a jump, some rows before them show
    /// too.
    ///
    /// The rows may be ones that have only just come to exist.
    pub fn reveal(&self, rows: Range<u64>) {
        self.state.followed.replace(Some(rows.clone()));
        let top = self.top();
        let page = self.page();
        if page == 0.0 {
            return;
        }
        let start = rows.start as f64;
        let end = (rows.end as f64).min(start + page.floor().max(1.0));
        if start + 2.0 < top || start > top + page + 1.0 {
            self.set_top(
                (start - (page / 3.0).min(page - (end - start)).floor().max(0.0)).max(0.0),
            );
        } else {
            self.set_top(top.max(end - page).min(start));
        }
    }

    /// Whether the last move was to reveal some rows.
    pub fn is_following(&self) -> bool {
        self.state.followed.borrow().is_some()
    }

    fn set_top(&self, top: f64) {
        if self.state.top.replace(top) != top {
            self.redraw.force_update();
        }
    }

    fn measure(&self) {
        let Some(element) = self.element.cast::<Element>() else {
            return;
        };
        let size = (
            f64::from(element.client_width()),
            f64::from(element.client_height()),
        );
        if self.state.size.replace(size) != size {
            if let Some(rows) = self.state.followed.take() {
                self.reveal(rows);
            }
            self.redraw.force_update();
        }
    }
}

/// Never equal, since the state behind a handle changes. A component that has one is drawn whenever
/// its parent is.
impl PartialEq for Viewport {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}
