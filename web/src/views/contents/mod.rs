//! What a file holds: its text, its scripts and its assets, and the results of a search.

mod files;
mod gallery;
mod hits;
mod preview;
mod scripts;

pub use files::Files;
pub use gallery::Gallery;
pub use hits::{Results, Strings};
pub use preview::Preview;
pub use scripts::{Listing, Scripts};
