//! The overlay that shows an obfuscated script as a player reads it.

use std::cell::Cell;
use std::ops::Range;

use packlens_cursor::limits::MAX_DEPTH;
use packlens_cursor::{Cursor, Parse};

use super::block::{Effect, ListName, Scope, Script, action, bodies};
use super::constants::Pool;
use super::table::Action;
use crate::context::Context;
use crate::flow::{ABOUT_OVERLAY, Flow, OVERLAY};

const ACTIONS: ListName = [
    "Actions",
    "Each action once, in the order of their offsets.",
];
/// Bodies that lie deeper than this are not nested, so that the overlay never becomes too deep.
const MAX_NESTING: usize = MAX_DEPTH / 4;

/// Adds the overlay for a visitor, or emits its events.
pub(super) fn add(c: &mut Cursor, movie: Context, code: Range<u64>, flow: &Flow) -> Parse {
    if movie.sink.is_some() && c.is_live() {
        c.reread(&c.saved_path(), code.clone(), |c| {
            Reader::new(flow).script(c, movie, &code)
        });
    }
    let start = || Some(code.start);
    c.overlay(OVERLAY, ABOUT_OVERLAY, start, |c| {
        Reader::new(flow).script(c, movie, &code)
    })
}

/// Reads the overlay for the findings of the hidden code.
pub(super) fn check(c: &mut Cursor, movie: Context, code: &Range<u64>, flow: &Flow) -> Parse {
    let reader = Reader {
        is_checking: true,
        ..Reader::new(flow)
    };
    c.entered_overlay(OVERLAY, ABOUT_OVERLAY, code.start, |c| {
        reader.script(c, movie, code)
    })
}

#[derive(Clone, Copy)]
struct Reader<'f> {
    flow: &'f Flow,
    nesting: usize,
    /// Whether only findings are wanted, so that other actions need only be counted.
    is_checking: bool,
}

impl<'f> Reader<'f> {
    fn new(flow: &'f Flow) -> Self {
        Self {
            flow,
            nesting: 0,
            is_checking: false,
        }
    }

    fn script(self, c: &mut Cursor, movie: Context, code: &Range<u64>) -> Parse {
        let script = Script {
            code: code.clone(),
            flow: Some(self.flow),
            is_sweep: false,
        };
        c.at(code.clone(), |c| {
            self.list(c, ACTIONS, Scope::new(movie, &script), code.clone())
        })?;
        c.seek(self.flow.code().end);
        Ok(())
    }

    fn list(self, c: &mut Cursor, name: ListName, scope: Scope, bytes: Range<u64>) -> Parse {
        // An unreachable action shows the constants of the pool that was in force last.
        let pool = Cell::new(scope.pool);
        let end = bytes.end;
        self.flow.list(c, name, bytes, scope.movie.sink, &|c| {
            if self.is_checking && !self.may_have_findings(c) {
                return Ok(c.offset() + 1);
            }
            let mut latest = self.flow.pool_at(c.offset()).unwrap_or(pool.get());
            let next = self.action(c, scope, &mut latest, end);
            pool.set(latest);
            next
        })
    }

    /// Whether the action at the cursor is hidden, or may have children that are.
    fn may_have_findings(self, c: &Cursor) -> bool {
        let start = c.offset();
        self.flow.is_hidden(start)
            || self.flow.exit == Some(start)
            || Action::with_code(c.data()[start as usize]).has_bodies()
    }

    /// Reads an action of a list that ends at `end`, and returns where the list goes on.
    fn action(self, c: &mut Cursor, scope: Scope, pool: &mut Pool, end: u64) -> Parse<u64> {
        let start = c.offset();
        let mut next = start + 1;
        action(c, scope, pool, |c, scope, effect| {
            if self.nests(c, start, effect, end) {
                let inner = Self {
                    nesting: self.nesting + 1,
                    ..self
                };
                bodies(c, scope, effect, &|c, name, scope| {
                    inner.list(c, name, scope, c.offset()..c.frame_end())
                })?;
                next = c.offset();
            }
            if self.flow.exit == Some(start) {
                self.hidden_code(c, scope)?;
            }
            Ok(())
        })?;
        Ok(next)
    }

    /// Whether the bodies of the action at `start` can be its children. Otherwise their actions
    /// follow it in its own list, as must those that hide in its operands.
    fn nests(self, c: &Cursor, start: u64, effect: Effect, list_end: u64) -> bool {
        let end = (c.offset() + effect.body_size()).min(c.frame_end());
        effect.body_size() > 0
            && end <= list_end
            && self.nesting < MAX_NESTING
            && self.flow.first_instruction(start + 1..c.offset()).is_none()
    }

    /// The actions outside the script, under the first one that leads there.
    fn hidden_code(self, c: &mut Cursor, scope: Scope) -> Parse {
        let code = &scope.script.code;
        let size = c.data().len() as u64;
        let parts = [
            ("HiddenCode", 0..code.start, code.end),
            ("LaterHiddenCode", code.end..size, size),
        ];
        for (name, bytes, limit) in parts {
            let Some(first) = self.flow.first_instruction(bytes.clone()) else {
                continue;
            };
            let about = "The actions of this script that are stored in other tags.";
            c.entered_overlay(name, about, first, |c| {
                let end = c.at(first..limit, |c| {
                    self.list(c, ACTIONS, scope, first..bytes.end)
                        .map(|()| c.offset())
                })?;
                c.seek(end);
                Ok(())
            })?;
        }
        Ok(())
    }
}
