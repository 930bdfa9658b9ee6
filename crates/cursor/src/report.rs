//! Findings and faults. Only the audit hears of them, and of each just once.

use crate::frame::INVALID;
use crate::stack::Children;
use crate::{Cursor, FindingKind, Mode, Parse, Place, Stop};

impl<P: Mode> Cursor<'_, P> {
    /// Whether this is the one time that the audit passes this point, and so the time to take note of something.
    #[inline]
    pub fn is_auditing(&self) -> bool {
        self.auditing
    }

    /// Whether the walk is inside its window, and no visitor has skipped this point. Haste is never live.
    #[inline]
    pub fn is_live(&self) -> bool {
        !P::IS_HASTY && !self.seeking && !self.muted
    }

    /// A finding about the innermost open node. Parsing goes on.
    #[cold]
    pub fn report(&mut self, kind: &'static FindingKind, message: impl FnOnce() -> String) {
        if let Ok(Cursor { seeking: false, audit: Some(audit), stack, .. }) = self.careful() {
            let offset = stack.steps.last().map_or(0, |step| step.start / 8);
            audit.findings.add(kind, || Place { path: stack.to_string(), offset, message: message() });
        }
    }

    /// A finding about the child `name` of the innermost open node, which starts at bit `start`.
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
        self.stack.steps.pop();
    }

    /// A finding about whichever field holds the byte at `offset`, however long ago it was read.
    #[cold]
    pub fn report_at(&mut self, offset: u64, kind: &'static FindingKind, message: impl FnOnce() -> String) {
        if let Ok(Cursor { seeking: false, audit: Some(audit), .. }) = self.careful() {
            audit.findings.add(kind, || Place { path: String::new(), offset, message: message() });
        }
    }

    /// A fault: `what` has a `value` that the format does not have, so nothing says how to read on.
    #[cold]
    pub fn invalid<T>(&mut self, what: &str, value: impl Into<u64>) -> Parse<T> {
        let (value, offset) = (value.into(), self.offset());
        self.fail(
            INVALID,
            format!("{what} cannot be {value} (0x{value:X}), so what follows at 0x{offset:X} cannot be read."),
        )
    }

    /// A finding that ends the innermost frame, whose remaining bytes become one unreadable field.
    #[cold]
    pub fn fail<T>(&mut self, kind: &'static FindingKind, message: String) -> Parse<T> {
        self.careful()?.fault = Some((kind, message));
        Err(Stop::Fault)
    }

    /// Puts a sentence before the message of the fault that is being passed up, if there is one.
    pub fn explain_fault(&mut self, sentence: &str) {
        if let Some((_, message)) = &mut self.fault {
            *message = format!("{sentence} {message}");
        }
    }
}
