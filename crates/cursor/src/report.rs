//! Reporting findings and faults. Each reaches the diagnostics exactly once.

use crate::frame::{CUT_SHORT, INVALID};
use crate::stack::Children;
use crate::{Cursor, Diagnostics, FindingKind, Mode, Parse, Place, Stop};

impl Diagnostics {
    fn add(&mut self, is_muted: bool, kind: &'static FindingKind, place: impl FnOnce() -> Place) {
        // A cut is damage to the file, whichever part it falls in.
        if is_muted && kind != CUT_SHORT {
            self.has_muted = true;
        } else {
            self.findings.add(kind, place);
        }
    }
}

impl<M: Mode> Cursor<'_, M> {
    /// Whether this is the validating walk, inside its window. That happens once for each point of
    /// a space, so a parser updates its catalog then.
    #[inline]
    pub fn is_validating(&self) -> bool {
        self.is_validating
    }

    /// Whether the walk is inside its window and outside any skipped node. It is always `false` on
    /// the fast path.
    #[inline]
    pub fn is_live(&self) -> bool {
        !M::IS_FAST && !self.is_seeking && !self.is_skipping
    }

    /// Reports a finding about the innermost open node. Parsing continues.
    #[cold]
    pub fn report(&mut self, kind: &'static FindingKind, message: impl FnOnce() -> String) {
        if let Ok(Cursor {
            is_seeking: false,
            diagnostics: Some(diagnostics),
            is_muted,
            stack,
            ..
        }) = self.full()
        {
            let offset = stack.levels.last().map_or(0, |level| level.start / 8);
            diagnostics.add(*is_muted, kind, || Place {
                path: stack.to_string(),
                offset,
                message: message(),
            });
        }
    }

    /// Reports a finding about the child `name` of the innermost open node, which starts at bit
    /// `start`.
    #[cold]
    pub fn report_on(
        &mut self,
        name: &'static str,
        start: u64,
        kind: &'static FindingKind,
        message: impl FnOnce() -> String,
    ) {
        self.stack.push(name, start, Children::Named);
        self.report(kind, message);
        self.stack.levels.pop();
    }

    /// Reports a finding about the field that holds the byte at `offset`, which may have been read
    /// earlier.
    #[cold]
    pub fn report_at(
        &mut self,
        offset: u64,
        kind: &'static FindingKind,
        message: impl FnOnce() -> String,
    ) {
        if let Ok(Cursor {
            is_seeking: false,
            diagnostics: Some(diagnostics),
            is_muted,
            ..
        }) = self.full()
        {
            diagnostics.add(*is_muted, kind, || Place {
                path: String::new(),
                offset,
                message: message(),
            });
        }
    }

    /// Fails because `what` has a `value` that the format does not define, so the layout of what
    /// follows is unknown.
    #[cold]
    pub fn invalid<T>(&mut self, what: &str, value: impl Into<u64>) -> Parse<T> {
        let value = value.into();
        let offset = self.offset();
        self.fail(
            INVALID,
            format!("{what} cannot be {value} (0x{value:X}), so what follows at 0x{offset:X} cannot be read."),
        )
    }

    /// Fails with a finding. That ends the innermost frame, whose remaining bytes become one
    /// unreadable field.
    #[cold]
    pub fn fail<T>(&mut self, kind: &'static FindingKind, message: String) -> Parse<T> {
        self.full()?.fault = Some((kind, message));
        Err(Stop::Fault)
    }

    /// Puts a sentence before the message of the pending fault, if there is one.
    pub fn explain_fault(&mut self, sentence: &str) {
        if let Some((_, message)) = &mut self.fault {
            *message = format!("{sentence} {message}");
        }
    }
}
