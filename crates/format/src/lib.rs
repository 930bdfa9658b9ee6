//! The traits that a file format implements, and the data that formats hand out.
//!
//! A format is a [`Probe`] that recognises its files, and a [`Format`] that describes one of them.
//! The format does no work of its own: it declares its streams and members, and the explorer
//! decodes and opens them.

pub mod diff;
pub mod stream;
pub mod table;
pub mod text;
pub mod urls;

mod carver;
mod contents;
mod export;
mod file;
mod format;
mod member;
mod pass;
mod picture;
mod probe;
mod stage;
mod tree;
mod writer;

pub use carver::{Carved, Carver, NewCarver, Verdict};
pub use contents::{
    AssetSummary, CodeIndex, CodePosition, Contents, Function, INVENTORY_FINDINGS, INVENTORY_FULL,
    Listing, Relations, ScriptPath, StringSpan,
};
pub use export::{ExportError, ExportedFile};
pub use file::{File, Output, Region, SpaceId, SpaceInfo};
pub use format::{Fact, Format, MainList, Packing};
pub use member::{Checksum, Member, Storage};
pub use pass::Pass;
pub use picture::export_picture;
pub use probe::{Evidence, Match, Probe};
pub use stage::Stage;
pub use tree::{NodeSummary, Tree, leaf_label, value_text};
pub use writer::{Encoded, Encoding, Plan, Refusal, Repacking, Rewrap, Setting, Writer};
