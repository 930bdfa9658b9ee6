//! Findings that depend on later bytes, such as those in code that may never run. A parser mutes
//! them, and reads the part again once it knows which of them count.

use std::ops::Range;

use crate::stack::Level;
use crate::{Cursor, Diagnostics, Mode, Parse, Space};

/// The path of a node, for reading its children again.
pub struct SavedPath(Vec<Level>);

impl<M: Mode> Cursor<'_, M> {
    /// Runs `body` with its findings muted or not, whatever the caller's are. `cut-short` is never
    /// muted.
    #[inline(always)]
    pub fn muted_if<T>(&mut self, is_muted: bool, body: impl FnOnce(&mut Self) -> T) -> T {
        if M::IS_FAST {
            return body(self);
        }
        let was_muted = std::mem::replace(&mut self.is_muted, is_muted);
        let result = body(self);
        self.is_muted = was_muted;
        result
    }
}

impl<'a> Cursor<'a> {
    /// Whether a finding has been muted since the last call.
    pub fn take_muted(&mut self) -> bool {
        self.active_diagnostics()
            .is_some_and(|diagnostics| std::mem::take(&mut diagnostics.has_muted))
    }

    /// The path of the innermost open node.
    pub fn saved_path(&self) -> SavedPath {
        SavedPath(self.stack.levels.clone())
    }

    /// Runs `parser` over `bytes`, as children of the node at `path`. Its findings are reported,
    /// but it adds to no total, meets no visitor and never pauses.
    pub fn reread(
        &mut self,
        path: &SavedPath,
        bytes: Range<u64>,
        parser: impl FnOnce(&mut Cursor) -> Parse,
    ) {
        let space = Space::whole(self.stack.space, self.bytes);
        let mut own = Diagnostics::default();
        let swap_findings = |c: &mut Self, own: &mut Diagnostics| {
            if let Some(diagnostics) = c.active_diagnostics() {
                std::mem::swap(&mut diagnostics.findings, &mut own.findings);
            }
        };
        swap_findings(self, &mut own);
        let diagnostics = self.is_validating.then_some(&mut own);
        let mut cursor = Cursor::new(space, 0..u64::MAX, None, diagnostics, None);
        cursor.stack.levels.clone_from(&path.0);
        cursor.is_validating = false;
        // The first reading has reported the cut, and any fault that ends the whole part.
        cursor.cut_is_reported = true;
        _ = cursor.at(bytes, parser);
        swap_findings(self, &mut own);
    }
}
