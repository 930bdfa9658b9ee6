//! Reads fields and reports them. Knows no format.
//!
//! A parser is a pure function of the bytes, written against [`Cursor`]. Nothing that it reads is
//! stored. Each query [`walk`]s the parser again with another [`Visitor`], and a sparse [`Index`]
//! keeps each walk short.
//!
//! ```
//! use packlens_cursor::{Diagnostics, Cursor, Index, Observer, Parse, Space, walk};
//!
//! fn point(c: &mut Cursor) -> Parse {
//!     let bits = c.field("Nbits", "How many bits each coordinate takes.").ub(4)?;
//!     c.field("X", "How far to the right.").sb(bits)?;
//!     c.field("Y", "How far down.").sb(bits)?;
//!     c.align()
//! }
//!
//! let mut diagnostics = Diagnostics::default();
//! let space = Space::whole("point", &[0x53, 0x40]);
//! let observer = Observer::Diagnostics(&mut diagnostics);
//! walk(space, 0..u64::MAX, &mut Index::default(), observer, &point);
//! assert_eq!(diagnostics.fields, 4);
//! ```

mod cursor;
mod field;
mod findings;
mod frame;
mod index;
mod leaf;
mod list;
mod mode;
mod node;
mod overlay;
mod peek;
mod relation;
mod report;
mod reread;
mod scalar;
mod stack;
mod value;
mod visitor;
mod walk;

pub use cursor::{Cursor, Parse, Stop};
pub use field::{Field, Word};
pub use findings::{Finding, FindingKind, Findings, Place, Severity};
pub use frame::FRAME_FINDINGS;
pub use index::Index;
pub use list::{Item, ListResult};
pub use mode::{Fast, Full, Mode};
pub use overlay::Mark;
pub use packlens_base::Count;
pub use packlens_base::limits;
pub use relation::Relation;
pub use reread::SavedPath;
pub use stack::{PathStack, Segment};
pub use value::{Bits, Class, Link, Meaning, Text, Type, Unit, Value};
pub use visitor::{Exit, Leaf, Node, NodeKind, Visit, Visitor};
pub use walk::{CompressedField, Diagnostics, Observer, Outcome, Parser, Space, walk};
