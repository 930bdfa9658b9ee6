//! The overlay that shows an obfuscated method as a player reads it.

use packlens_cursor::{Cursor, Parse};

use super::Abc;
use super::code::Sweep;
use super::opcodes::Opcode;
use crate::flow::{ABOUT_OVERLAY, Flow, OVERLAY};
use crate::jumps::Bounds;

impl Abc<'_> {
    /// Reads the linear sweep of a method, and adds the overlay. The events come from the overlay,
    /// which has the hidden code and not the junk.
    #[cold]
    pub(super) fn obfuscated_code(&self, c: &mut Cursor, flow: &Flow) -> Parse {
        let (start, end) = (c.offset(), c.frame_end());
        let silent = Abc {
            sink: None,
            ..*self
        };
        silent.sweep(c)?;
        if self.sink.is_some() && c.is_live() {
            c.reread(&c.saved_path(), start..end, |c| {
                self.read_overlay(c, (start, end), flow)
            });
        }
        c.overlay(
            OVERLAY,
            ABOUT_OVERLAY,
            || Some(start),
            |c| self.instructions(c, (start, end), flow),
        )
    }

    /// Reads the overlay without a visitor, for its findings or its events.
    pub(super) fn read_overlay(&self, c: &mut Cursor, bounds: Bounds, flow: &Flow) -> Parse {
        c.entered_overlay(OVERLAY, ABOUT_OVERLAY, bounds.0, |c| {
            self.instructions(c, bounds, flow)
        })
    }

    fn instructions(&self, c: &mut Cursor, bounds: Bounds, flow: &Flow) -> Parse {
        let instruction = |c: &mut Cursor| {
            let start = c.offset();
            let [code] = c.peek("opcode")?;
            // What follows a byte that is no opcode has lines of its own.
            let end = Opcode::with_code(code, self.has_floats).map_or(start + 1, |_| bounds.1);
            let mut sweep = Sweep::NONE;
            c.at(start..end, |c| self.instruction(c, bounds, &mut sweep))?;
            Ok(start + 1)
        };
        let about = "Each instruction once, in the order of their offsets.";
        c.at(bounds.0..bounds.1, |c| {
            flow.list(c, ["code", about], flow.code(), self.sink, &instruction)
        })?;
        c.seek(flow.code().end);
        Ok(())
    }
}
