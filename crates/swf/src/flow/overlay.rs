//! Code as a player reads it: each instruction once, in the order of their offsets.

use std::ops::Range;

use packlens_cursor::{Cursor, Item, Parse};

use super::{Flow, JUNK};
use crate::events::{Event, EventSink, emit, just_read};

pub(crate) const OVERLAY: &str = "ControlFlow";
pub(crate) const ABOUT_OVERLAY: &str =
    "The code as a player reads it, found by following its jumps. Junk is set apart.";

/// The remark on an instruction, which is empty if it can run.
pub(crate) fn remark(is_unreachable: bool) -> String {
    if is_unreachable { "unreachable" } else { "" }.to_owned()
}

impl Flow {
    /// Reads the items of the list `name`: the instructions that start in `bytes`, and the junk
    /// between them. Only those that run, and that the sweep has not checked, report findings.
    ///
    /// `instruction` reads one, and returns the offset from which the list goes on.
    pub fn list(
        &self,
        c: &mut Cursor,
        [name, about]: [&'static str; 2],
        bytes: Range<u64>,
        sink: Option<&EventSink>,
        instruction: &dyn Fn(&mut Cursor) -> Parse<u64>,
    ) -> Parse {
        let end = bytes.end.min(c.data().len() as u64);
        let read_item = |c: &mut Cursor, _: &mut ()| {
            let rest = c.offset()..end;
            let start = self.first_instruction(rest.clone());
            let before = rest.start..start.unwrap_or(end).min(self.code().end);
            let junk = (before.start.max(self.start)..before.end).find(|&at| self.has(at, JUNK));
            if let Some(junk) = junk {
                c.seek(junk);
                let about = "Bytes that no path reaches, and that are not valid code.";
                let bytes = c.field("Unreachable", about).unparsed_to(before.end)?;
                emit(sink, c, || Event::Opaque(just_read(c, bytes)));
            } else if let Some(start) = start {
                c.seek(start);
                let next = c.muted_if(!self.is_hidden(start), instruction)?;
                c.seek(next);
            } else {
                c.seek(end);
                return Ok(Item::None);
            }
            Ok(Item::More)
        };
        c.seek(bytes.start);
        c.list(name, about, (), read_item).map(drop)
    }
}
