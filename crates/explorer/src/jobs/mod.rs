//! Tasks that take many steps. Each is a value that is given the same document again and again, and
//! is dropped to cancel.

mod conversion;
mod extraction;
mod search;

pub(crate) use conversion::stream_damage;
pub use conversion::{Conversion, Converted};
pub(crate) use extraction::EXTRACTION_FINDINGS;
pub use extraction::{Extracted, Extraction, ExtractionScope};
pub use search::Search;
