//! One run of a parser over a window of a space.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use crate::{Cursor, Findings, Index, Parse, Stop, Visitor};

/// An address space: the bytes of a file, or of something decompressed from one.
#[derive(Clone, Copy)]
pub struct Space<'a> {
    /// The path of its root.
    pub name: &'a str,
    /// The bytes that have arrived.
    pub bytes: &'a [u8],
    /// Whether all bytes have arrived. Until then, running out of bytes pauses the walk and is no
    /// finding.
    pub complete: bool,
}

impl<'a> Space<'a> {
    /// A space that has all its bytes.
    pub fn whole(name: &'a str, bytes: &'a [u8]) -> Self {
        Self {
            name,
            bytes,
            complete: true,
        }
    }
}

/// The parser of a whole space.
pub type Parser<'p> = dyn Fn(&mut Cursor) -> Parse + 'p;

/// The receiver of a walk's results.
pub enum Observer<'a> {
    /// Validates every field, and collects totals and findings.
    Diagnostics(&'a mut Diagnostics),
    /// Reads the nodes that the visitor enters.
    Visitor(&'a mut dyn Visitor),
    /// Reads every field and collects nothing, for a parser that emits events of its own.
    None,
}

/// The totals and findings of a validating walk.
#[derive(Default)]
pub struct Diagnostics {
    /// How many leaves there are.
    pub fields: u64,
    /// How many bits could not be parsed.
    pub unparsed_bits: u64,
    /// The findings.
    pub findings: Findings,
    /// The nested spaces, for the caller to decompress and walk.
    pub compressed_fields: VecDeque<CompressedField>,
    /// Whether a finding has been muted since the parser last asked. It outlasts a pause.
    pub(crate) has_muted: bool,
}

/// A nested space: what a field's zlib stream decompresses to.
#[derive(Clone)]
pub struct CompressedField {
    /// The path of that field.
    pub path: String,
    /// The title of the space.
    pub title: &'static str,
    /// Where its zlib stream lies, in the space of that field.
    pub bytes: Range<usize>,
    /// The parser of the decompressed bytes.
    pub parser: Rc<Parser<'static>>,
}

/// How a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The parser reached the end of the space, or the visitor ended the walk.
    Finished,
    /// A field that starts at this bit reaches past the window, or past the bytes so far.
    Paused(u64),
}

/// Runs `parser`, and reports to `observer` from the first read past `window.start` up to the first
/// read past `window.end`.
///
/// Consecutive windows report exactly what one walk would, so a bit position is enough to resume. A
/// window that reaches the end of a complete space runs the parser to its end.
pub fn walk(
    space: Space,
    window: Range<u64>,
    index: &mut Index,
    observer: Observer,
    parser: &Parser,
) -> Outcome {
    let (diagnostics, visitor) = match observer {
        Observer::Diagnostics(diagnostics) => (Some(diagnostics), None),
        Observer::Visitor(visitor) => (None, Some(visitor as &mut dyn Visitor)),
        Observer::None => (None, None),
    };
    let mut cursor = Cursor::new(space, window, Some(index), diagnostics, visitor);
    let result = cursor.root(parser);
    cursor.add_field_count();
    if result == Err(Stop::Paused) {
        Outcome::Paused(cursor.position())
    } else {
        Outcome::Finished
    }
}
