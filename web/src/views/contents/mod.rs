//! What a file holds: its text, its scripts and its assets, and the results of a search.

mod files;
mod gallery;
mod hits;
mod listing;
mod position;
mod preview;
mod results;
mod scripts;

pub use files::Files;
pub use gallery::Gallery;
pub use hits::{Strings, row as hit_row};
pub use listing::Listing;
pub use preview::Preview;
pub use results::Results;
pub use scripts::Scripts;
