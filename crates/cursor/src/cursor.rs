//! The cursor: its position, its bounds and its observers.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;

use crate::frame::{CUT_SHORT, TOO_SHORT};
use crate::{Count, Diagnostics, FindingKind, Full, Index, Mode, PathStack, Space, Visitor};

/// The reason that a parser stops early. Parsers only propagate it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The bytes are invalid. The innermost frame ends, and parsing continues after it.
    Fault,
    /// The walk has reached the end of its window, or of the bytes that have arrived.
    Paused,
    /// The visitor has ended the walk.
    Done,
}

/// The result of a parser.
pub type Parse<T = ()> = Result<T, Stop>;

/// A reader of one space, from front to back. It reports each field that it reads.
pub struct Cursor<'a, M = Full> {
    pub(crate) bytes: &'a [u8],
    pub(crate) position: u64,
    /// The least of the frame's end, the space's end and the window's next edge, so that a read
    /// needs one comparison.
    pub(crate) limit: u64,
    /// `limit + 1`, or 0 while nodes are being visited. A read that ends below it only has to be
    /// counted.
    pub(crate) unvisited_limit: u64,
    /// The declared end of the innermost frame, in bits.
    pub(crate) frame_end: u64,
    pub(crate) window: Range<u64>,
    /// Whether the walk has yet to reach its window.
    pub(crate) is_seeking: bool,
    /// Whether the visitor has skipped a node that the cursor is in.
    pub(crate) is_skipping: bool,
    /// Whether there is a visitor, and the cursor is neither seeking nor skipping.
    pub(crate) is_visiting: bool,
    /// Whether diagnostics are being collected, and the walk has reached its window.
    pub(crate) is_validating: bool,
    /// Whether findings are left out, and only noted in the diagnostics.
    pub(crate) is_muted: bool,
    pub(crate) stack: PathStack<'a>,
    pub(crate) leaves: u64,
    pub(crate) nodes_opened: u32,
    pub(crate) fault: Option<(&'static FindingKind, String)>,
    pub(crate) cut_is_reported: bool,
    pub(crate) index: Option<&'a mut Index>,
    pub(crate) diagnostics: Option<&'a mut Diagnostics>,
    pub(crate) visitor: Option<&'a mut dyn Visitor>,
    /// Whether a fast cursor has met something that needs the full one.
    pub(crate) is_aborted: Cell<bool>,
    /// The start of the last item that the fast path aborted, so that it is not tried again.
    pub(crate) aborted_at: u64,
    pub(crate) mode: PhantomData<M>,
}

impl<M: Mode> Cursor<'_, M> {
    /// The position of the next bit to be read.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The offset of the byte that holds the next bit.
    pub fn offset(&self) -> u64 {
        self.position / 8
    }

    /// Whether the nodes that are read now go to a visitor.
    #[inline(always)]
    pub(crate) fn is_visited(&self) -> bool {
        !M::IS_FAST && self.is_visiting
    }

    #[inline(always)]
    pub(crate) fn require(&mut self, bits: u64, name: &'static str) -> Parse {
        if self.position + bits <= self.limit {
            Ok(())
        } else {
            self.full()?.require_past_limit(bits, name)
        }
    }

    #[inline]
    pub(crate) fn update_limit(&mut self) {
        let next_event = if self.is_seeking {
            self.window.start.min(self.window.end)
        } else {
            self.window.end
        };
        self.limit = self.frame_end.min(self.size()).min(next_event);
        self.unvisited_limit = if self.is_visiting { 0 } else { self.limit + 1 };
    }

    pub(crate) fn size(&self) -> u64 {
        self.bytes.len() as u64 * 8
    }
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(
        space: Space<'a>,
        window: Range<u64>,
        index: Option<&'a mut Index>,
        diagnostics: Option<&'a mut Diagnostics>,
        visitor: Option<&'a mut dyn Visitor>,
    ) -> Self {
        let size = space.bytes.len() as u64 * 8;
        let end = if space.complete && window.end >= size {
            u64::MAX
        } else {
            window.end.min(size)
        };
        let is_seeking = window.start > 0;
        let mut cursor = Self {
            bytes: space.bytes,
            position: 0,
            limit: 0,
            unvisited_limit: 0,
            frame_end: u64::MAX,
            window: window.start..end,
            is_seeking,
            is_skipping: false,
            is_visiting: visitor.is_some() && !is_seeking,
            is_validating: diagnostics.is_some() && !is_seeking,
            is_muted: false,
            stack: PathStack::new(space.name),
            leaves: 0,
            nodes_opened: 0,
            fault: None,
            cut_is_reported: false,
            index,
            diagnostics,
            visitor,
            is_aborted: Cell::new(false),
            aborted_at: u64::MAX,
            mode: PhantomData,
        };
        cursor.update_limit();
        cursor
    }

    #[cold]
    fn require_past_limit(&mut self, bits: u64, name: &'static str) -> Parse {
        if self.reach(self.position + bits)? {
            return Ok(());
        }
        let end = self.end_of_frame()?;
        let amount = |bits: u64| {
            if bits.is_multiple_of(8) {
                Count(bits / 8, "byte")
            } else {
                Count(bits, "bit")
            }
        };
        let needed = amount(bits);
        let left = amount(end - self.position);
        let at = self.offset();
        let (kind, what) = if end < self.frame_end {
            (CUT_SHORT, "data")
        } else {
            (TOO_SHORT, "enclosing part")
        };
        self.fail(
            kind,
            format!("{name} at 0x{at:X} needs {needed}, but the {what} ends after {left}."),
        )
    }

    /// Returns whether all bits up to `end` exist. This is the only place where a walk enters its
    /// window or pauses.
    #[cold]
    pub(crate) fn reach(&mut self, end: u64) -> Parse<bool> {
        if end > self.frame_end {
            return Ok(false);
        }
        if self.is_seeking && end > self.window.start {
            self.is_seeking = false;
            self.is_visiting = self.visitor.is_some();
            self.leaves = 0;
            self.is_validating = self.diagnostics.is_some();
            self.update_limit();
        }
        if end > self.window.end {
            Err(Stop::Paused)
        } else {
            Ok(end <= self.size())
        }
    }

    /// The actual end of the innermost frame, which is early if the data is cut short.
    #[inline]
    pub(crate) fn end_of_frame(&mut self) -> Parse<u64> {
        if self.frame_end <= self.limit || self.reach(self.frame_end)? {
            Ok(self.frame_end)
        } else {
            Ok(self.size())
        }
    }

    pub(crate) fn add_field_count(&mut self) {
        let leaves = self.leaves;
        if let Some(diagnostics) = self.active_diagnostics() {
            diagnostics.fields += leaves;
        }
    }

    /// The diagnostics, if there are any and the walk has reached its window.
    pub(crate) fn active_diagnostics(&mut self) -> Option<&mut Diagnostics> {
        if self.is_seeking {
            None
        } else {
            self.diagnostics.as_deref_mut()
        }
    }
}
