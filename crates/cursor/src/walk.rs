//! One run of a parser over a window of a space.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use crate::{Cursor, Findings, Index, Parse, Stop, Visitor};

/// Bytes with offsets of their own: a file, or what was unpacked from one.
#[derive(Clone, Copy)]
pub struct Space<'a> {
    /// The path of its root.
    pub name: &'a str,
    /// The bytes so far.
    pub bytes: &'a [u8],
    /// Whether they are all. Until then, running out of bytes is a pause and never a finding.
    pub complete: bool,
}

impl<'a> Space<'a> {
    /// A space that has all its bytes.
    pub fn whole(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes, complete: true }
    }
}

/// A description of a space's format.
pub type Parser<'p> = dyn Fn(&mut Cursor) -> Parse + 'p;

/// Who a walk is for.
pub enum Observer<'a> {
    /// Reads every field, and only counts.
    Diagnostics(&'a mut Diagnostics),
    /// Reads what the visitor asks for.
    Visitor(&'a mut dyn Visitor),
    /// Reads every field, for a parser that has a listener of its own.
    Nobody,
}

/// The totals of reading every field.
#[derive(Default)]
pub struct Diagnostics {
    /// How many leaves there are.
    pub fields: u64,
    /// How many bits should have had structure and got none.
    pub unparsed_bits: u64,
    /// What is wrong.
    pub findings: Findings,
    /// The spaces that fields have opened, for the caller to unpack and walk.
    pub nested: VecDeque<Nested>,
}

/// A space that a field opens.
#[derive(Clone)]
pub struct Nested {
    /// The path of that field.
    pub path: String,
    /// What its bytes are called.
    pub title: &'static str,
    /// Where its zlib stream lies, in the space of that field.
    pub bytes: Range<usize>,
    /// The description of what the stream holds.
    pub parser: Rc<Parser<'static>>,
}

/// How a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The parser reached the end of the space, or the visitor had enough.
    Finished,
    /// A field that starts at this bit reaches past the window, or past the bytes so far.
    Paused(u64),
}

/// Runs `parser`, and shows `observer` what happens from the first read past `window.start` up to the first read past
/// `window.end`.
///
/// So a bit position is all the bookmark there is: windows that follow each other show exactly what one walk would.
/// A window that reaches the end of a complete space runs the parser to its end.
pub fn walk(space: Space, window: Range<u64>, index: &mut Index, observer: Observer, parser: &Parser) -> Outcome {
    let (audit, visitor) = match observer {
        Observer::Diagnostics(audit) => (Some(audit), None),
        Observer::Visitor(visitor) => (None, Some(visitor as &mut dyn Visitor)),
        Observer::Nobody => (None, None),
    };
    let mut cursor = Cursor::new(space, window, Some(index), audit, visitor);
    let result = cursor.root(parser);
    cursor.settle_count();
    if result == Err(Stop::Paused) { Outcome::Paused(cursor.position()) } else { Outcome::Finished }
}
