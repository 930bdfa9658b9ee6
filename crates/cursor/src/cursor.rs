//! The cursor's position, what it may read, and whom it tells.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;

use crate::frame::{CUT_SHORT, TOO_SHORT};
use crate::{Count, Diagnostics, FindingKind, Full, Index, Mode, PathStack, Space, Visitor};

/// Why a parser has to return. Parsers only pass it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The bytes make no sense. The innermost frame ends, and parsing goes on after it.
    Fault,
    /// The window is over, or the bytes have not arrived.
    Paused,
    /// The visitor has had enough.
    Done,
}

/// The result of reading anything.
pub type Parse<T = ()> = Result<T, Stop>;

/// Reads a space from front to back.
pub struct Cursor<'a, P = Full> {
    pub(crate) bytes: &'a [u8],
    pub(crate) position: u64,
    /// The least of all the bounds below, so that a read needs one comparison.
    pub(crate) limit: u64,
    /// One more than that, or 0 while a visitor listens. Reads that end below it need no more than counting.
    pub(crate) quiet_limit: u64,
    /// Where the innermost frame claims to end.
    pub(crate) frame_end: u64,
    pub(crate) window: Range<u64>,
    /// Whether the walk has yet to reach its window.
    pub(crate) seeking: bool,
    /// Whether the visitor has skipped a node that the cursor is in.
    pub(crate) muted: bool,
    /// Whether there is a visitor, and neither of the two above holds.
    pub(crate) listening: bool,
    /// Whether there is an audit, and the walk has reached its window.
    pub(crate) auditing: bool,
    pub(crate) stack: PathStack<'a>,
    pub(crate) leaves: u64,
    pub(crate) nodes_opened: u32,
    pub(crate) fault: Option<(&'static FindingKind, String)>,
    pub(crate) cut_is_reported: bool,
    pub(crate) index: Option<&'a mut Index>,
    pub(crate) audit: Option<&'a mut Diagnostics>,
    pub(crate) visitor: Option<&'a mut dyn Visitor>,
    /// Whether a hasty cursor has met something that needs care.
    pub(crate) has_given_up: Cell<bool>,
    /// Where the item starts that one last gave up.
    pub(crate) needs_care: u64,
    pub(crate) pace: PhantomData<P>,
}

impl<P: Mode> Cursor<'_, P> {
    /// The next bit to be read.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The byte that holds the next bit.
    pub fn offset(&self) -> u64 {
        self.position / 8
    }

    /// Whether a visitor hears of what is read now.
    #[inline(always)]
    pub(crate) fn is_heard(&self) -> bool {
        !P::IS_HASTY && self.listening
    }

    #[inline(always)]
    pub(crate) fn require(&mut self, bits: u64, name: &'static str) -> Parse {
        if self.position + bits <= self.limit { Ok(()) } else { self.careful()?.require_past_limit(bits, name) }
    }

    #[inline]
    pub(crate) fn update_limit(&mut self) {
        let next_event = if self.seeking { self.window.start.min(self.window.end) } else { self.window.end };
        self.limit = self.frame_end.min(self.size()).min(next_event);
        self.quiet_limit = if self.listening { 0 } else { self.limit + 1 };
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
        audit: Option<&'a mut Diagnostics>,
        visitor: Option<&'a mut dyn Visitor>,
    ) -> Self {
        let size = space.bytes.len() as u64 * 8;
        let end = if space.complete && window.end >= size { u64::MAX } else { window.end.min(size) };
        let seeking = window.start > 0;
        let mut cursor = Self {
            bytes: space.bytes,
            position: 0,
            limit: 0,
            quiet_limit: 0,
            frame_end: u64::MAX,
            window: window.start..end,
            seeking,
            muted: false,
            listening: visitor.is_some() && !seeking,
            auditing: audit.is_some() && !seeking,
            stack: PathStack::new(space.name),
            leaves: 0,
            nodes_opened: 0,
            fault: None,
            cut_is_reported: false,
            index,
            audit,
            visitor,
            has_given_up: Cell::new(false),
            needs_care: u64::MAX,
            pace: PhantomData,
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
        let amount = |bits: u64| if bits.is_multiple_of(8) { Count(bits / 8, "byte") } else { Count(bits, "bit") };
        let (needed, left, at) = (amount(bits), amount(end - self.position), self.offset());
        let (kind, what) = if end < self.frame_end { (CUT_SHORT, "data") } else { (TOO_SHORT, "enclosing part") };
        self.fail(kind, format!("{name} at 0x{at:X} needs {needed}, but the {what} ends after {left}."))
    }

    /// The one place where a walk starts, pauses or learns that bits are missing: whether all bits up to `end` exist.
    #[cold]
    pub(crate) fn reach(&mut self, end: u64) -> Parse<bool> {
        if end > self.frame_end {
            return Ok(false);
        }
        if self.seeking && end > self.window.start {
            (self.seeking, self.listening, self.leaves) = (false, self.visitor.is_some(), 0);
            self.auditing = self.audit.is_some();
            self.update_limit();
        }
        if end > self.window.end { Err(Stop::Paused) } else { Ok(end <= self.size()) }
    }

    /// Where the innermost frame really ends.
    #[inline]
    pub(crate) fn end_of_frame(&mut self) -> Parse<u64> {
        if self.frame_end <= self.limit || self.reach(self.frame_end)? { Ok(self.frame_end) } else { Ok(self.size()) }
    }

    pub(crate) fn settle_count(&mut self) {
        if let (false, Some(audit)) = (self.seeking, &mut self.audit) {
            audit.fields += self.leaves;
        }
    }
}
