//! Reading the linear sweep again, for the findings in the code that runs.

use std::cell::Cell;

use packlens_cursor::{Cursor, Parse};

use super::{Flow, OVERLAY, SWEPT};
use crate::findings::{FLOW_LIMIT, UNREACHABLE_CODE};
use crate::jumps::{Jump, Jumps};

/// The second reading of one script or method.
pub(crate) struct Recheck<'f> {
    /// `None` if the search met a limit. All code is then taken to run.
    flow: Option<&'f Flow>,
    has_note: Cell<bool>,
}

impl<'f> Recheck<'f> {
    pub fn new(flow: Option<&'f Flow>) -> Self {
        Self {
            flow,
            has_note: Cell::new(false),
        }
    }

    pub fn is_reached(&self, offset: u64) -> bool {
        self.flow.is_none_or(|flow| flow.is_reached(offset))
    }

    /// Reads an instruction of the sweep. If it `runs`, its findings are reported. Those of all
    /// others become one note.
    pub fn instruction(
        &self,
        c: &mut Cursor,
        runs: bool,
        read: impl FnOnce(&mut Cursor) -> Parse,
    ) -> Parse {
        let start = c.offset();
        if runs && let Some(flow) = self.flow {
            flow.set(start, SWEPT);
        }
        c.take_muted();
        c.muted_if(!runs, read)?;
        if c.take_muted() && !self.has_note.replace(true) {
            let mut message =
                "No path reaches this code, so what is wrong or odd in it is not reported."
                    .to_owned();
            if self.flow.is_some_and(Flow::differs_from_sweep) {
                message += &format!(" {OVERLAY} shows the code as a player reads it.");
            }
            c.muted_if(false, |c| c.report_at(start, UNREACHABLE_CODE, || message));
        }
        Ok(())
    }

    /// Reports those of the `jumps` that are fields of the sweep. A jump of hidden code has none.
    pub fn report_jumps(&self, c: &mut Cursor, sweep: &Jumps, jumps: &[Jump]) {
        for jump in jumps {
            if self.flow.is_some_and(|flow| flow.has(jump.start, SWEPT)) {
                c.muted_if(false, |c| sweep.report(c, jump));
            }
        }
    }
}

/// Reports that the search of the code at `start` met a limit.
pub(crate) fn report_limit(c: &mut Cursor, start: u64) {
    c.report_at(start, FLOW_LIMIT, || {
        "The jumps of this code are not followed, because the movie is past a limit on jumps and hidden code. All of its instructions are taken to run, and what it hides is not listed.".to_owned()
    });
}
