//! What the page and its worker say to each other, as plain data, and the text forms that people type or keep.
//!
//! This crate knows no format and no browser.

pub mod contents;
pub mod conversion;
pub mod excerpt;
pub mod offset;
pub mod packets;
pub mod path;
pub mod permalink;
pub mod query;
pub mod sizes;
pub mod survey;

mod reply;
mod request;

pub use packlens_limits as limits;
pub use reply::*;
pub use request::{Coloring, Move, Request, Target};

/// The worker says this first, so that a page can tell a cached worker of another release.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
