//! Opens files and answers questions about them. Knows no browser, clock or I/O.
//!
//! A [`Document`] is one file: it is fed bytes, works in short steps, and lists its fields and findings. A [`Session`]
//! adds what a page needs: a tree that folds, and replies in the words of `packlens_protocol`.

mod carrier;
mod content;
mod conversion;
mod document;
mod embedded;
mod entropy;
mod extraction;
mod findings;
mod holdings;
mod ledger;
mod lookup;
mod nested;
mod query;
mod scan;
mod search;
mod session;
mod source;
mod study;
mod survey;
mod tour;
mod tree;
mod unknown;

pub use conversion::{Conversion, Converted, Refusal};
pub use document::Document;
pub use encoding_rs::Encoding;
pub use extraction::{Extracted, Extraction};
pub use findings::Totals;
pub use holdings::{ExportedFile, Text};
pub use lookup::NoSuchField;
pub use packlens_cursor::limits;
pub use packlens_cursor::{Class, FindingKind, Leaf, Value};
pub use packlens_trace::{Packets, Stream};
pub use query::{Entry, FieldLine, LeafEntry};
pub use search::Search;
pub use session::{Session, server};
pub use tour::{Tour, Visited};

/// Every kind of finding that a file can get.
pub fn finding_kinds() -> impl Iterator<Item = &'static FindingKind> {
    [
        unknown::FILE_FINDINGS,
        packlens_cursor::FRAME_FINDINGS,
        packlens_stream::findings::STREAM_FINDINGS,
        packlens_swf::findings::SWF_FINDINGS,
        nested::NESTED_FINDINGS,
        embedded::EMBEDDED_FINDINGS,
        holdings::HOLDINGS_FINDINGS,
        packlens_amiga::findings::AMIGA_FINDINGS,
    ]
    .concat()
    .into_iter()
}
