//! Opens files and answers questions about them. It has no browser, clock or I/O, and names formats
//! only in [`registry`].
//!
//! The modules are layers, and each uses only those above it:
//!
//! - `tree` walks the fields of one space.
//! - `document` is one file. It is fed bytes, and works towards a [`Goal`] in short steps.
//! - `query` answers questions about a document at once.
//! - `jobs` are the longer tasks: searching, extracting and converting.
//! - `session` adds what a page needs: a tree that folds, and replies in the protocol's terms.

pub mod diff;
pub mod edit;
pub mod registry;

mod document;
mod jobs;
mod query;
mod session;
mod tree;

pub use document::{Document, EmbeddedWalker, Goal, Progress, Totals, Visited};
pub use encoding_rs::Encoding;
pub use jobs::{Conversion, Converted, Extracted, Extraction, ExtractionScope, Search};
pub use packlens_base::limits;
pub use packlens_codec::trace::{DecodedStream, Packets};
pub use packlens_cursor::{Class, FindingKind, Leaf, Value};
pub use packlens_format::{ExportError, ExportedFile, Refusal};
pub use query::{FoundString, NoSuchField};
pub use session::{Session, server};
pub use tree::{Entry, FieldLine, LeafEntry};

/// Every kind of finding that a file can get.
pub fn finding_kinds() -> impl Iterator<Item = &'static FindingKind> {
    let shared = [
        packlens_cursor::FRAME_FINDINGS,
        packlens_format::INVENTORY_FINDINGS,
        packlens_format::stream::findings::STREAM_FINDINGS,
        jobs::EXTRACTION_FINDINGS,
    ];
    let of_formats = registry::FORMATS.iter().map(|probe| probe.findings);
    shared
        .into_iter()
        .chain(document::FINDINGS.iter().copied())
        .chain(of_formats)
        .flatten()
        .copied()
}
