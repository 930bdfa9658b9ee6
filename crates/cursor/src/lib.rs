//! Reads fields and reports them. Knows no format.
//!
//! A parser is a pure function of the bytes, written against [`Cursor`]. Nothing that it reads is stored. Each question
//! [`walk`]s the parser again with another [`Sink`], and a sparse [`Index`] keeps each walk short.
//!
//! ```
//! use packlens_cursor::{Audit, Cursor, Index, Observer, Parse, Space, walk};
//!
//! fn point(c: &mut Cursor) -> Parse {
//!     let bits = c.field("Nbits", "How many bits each coordinate takes.").ub(4)?;
//!     c.field("X", "How far to the right.").sb(bits)?;
//!     c.field("Y", "How far down.").sb(bits)?;
//!     c.align()
//! }
//!
//! let mut audit = Audit::default();
//! walk(Space::whole("point", &[0x53, 0x40]), 0..u64::MAX, &mut Index::default(), Observer::Audit(&mut audit), &point);
//! assert_eq!(audit.fields, 4);
//! ```

mod cursor;
mod detour;
mod field;
mod findings;
mod frame;
mod haste;
mod index;
mod leaf;
mod list;
mod node;
mod peek;
mod plain;
mod report;
mod scalar;
mod sink;
mod trail;
mod value;
mod walk;

pub use cursor::{Cursor, Parse, Stop};
pub use detour::Mark;
pub use field::{Field, Word};
pub use findings::{Finding, FindingKind, Findings, Place, Severity};
pub use frame::FRAME_FINDINGS;
pub use haste::{Careful, Hasty, Pace};
pub use index::Index;
pub use list::{Item, Listed};
pub use packlens_limits as limits;
pub use packlens_words::Count;
pub use plain::Plain;
pub use sink::{Exit, Leaf, Node, Shape, Sink, Visit};
pub use trail::{Segment, Trail};
pub use value::{Bits, Class, Link, Meaning, Text, Type, Value};
pub use walk::{Audit, Nested, Observer, Outcome, Parser, Space, walk};
