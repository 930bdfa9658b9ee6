//! What the page and its worker say to each other, as plain data, and the text forms that people
//! type or keep.
//!
//! This crate knows no format and no browser. All text in a reply is ready to show: control
//! characters from a file are escaped.

pub mod contents;
pub mod conversion;
pub mod diff;
pub mod edit;
pub mod excerpt;
pub mod file_summary;
pub mod offset;
pub mod overview;
pub mod packets;
pub mod path;
pub mod permalink;
pub mod picture;
pub mod query;
pub mod request;
pub mod scripts;
pub mod sizes;
pub mod stage;

mod finding;
mod hex_window;
mod summary;
mod tree;

pub use finding::{FailingStream, Finding, Place, Severity};
pub use hex_window::{HexWindow, Tint};
pub use packlens_base::limits;
pub use request::{Coloring, Move, Request, Target};
pub use summary::{MainList, Section, SpaceSummary, Strip, Summary};
pub use tree::{Block, Detail, Located, Node, Row, Rows};

/// The worker says this first, so that a page can tell a cached worker of another release.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
