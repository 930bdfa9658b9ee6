//! Carving: finding a format's data at any offset of other data.

use std::ops::Range;
use std::rc::Rc;

use packlens_cursor::{FindingKind, Parser};

use crate::Storage;

/// Makes a [`Carver`] for one file.
pub type NewCarver = fn() -> Box<dyn Carver>;

/// Finds one format in two stages: a quick test for candidates, and then a thorough one of each.
pub trait Carver {
    /// The first of `offsets` at which `bytes` may have this format.
    fn next_candidate(&self, bytes: &[u8], offsets: Range<usize>) -> Option<usize>;

    /// Tests the candidate at `offset`, and adds to `effort` how many bytes that has gone through.
    fn verify(&mut self, bytes: &[u8], offset: usize, effort: &mut usize) -> Verdict;
}

/// The result of testing a candidate.
pub enum Verdict {
    /// The test needs another call, with the same arguments.
    Pending,
    /// The candidate was chance.
    Rejected,
    /// The candidate is real.
    Found(Carved),
}

/// Data that a carver has found.
pub struct Carved {
    /// Where it lies.
    pub bytes: Range<usize>,
    /// How it is stored. `None` if Packlens only names it, so that it is not worth opening.
    pub storage: Option<Storage>,
    /// Its format and sizes, in a few words.
    pub about: String,
    /// The name to save it under.
    pub file_name: &'static str,
    /// The note that tells of it, and what that calls it, such as `a movie`.
    pub note: (&'static FindingKind, &'static str),
    /// For a stream, its name under `file/Found`, and the parser of its fields.
    pub fields: Option<(&'static str, Rc<Parser<'static>>)>,
    /// Whether the first release did not find its kind. Links count what is found, so it comes last.
    pub is_listed_last: bool,
}
