//! Questions about a document that are answered at once, from the work that has been done.

mod breakdown;
mod code;
mod export;
mod fields;
mod items;
mod overview;
mod picture;
mod positions;
mod related;
mod sizes;
mod stage;
mod strings;

pub use fields::NoSuchField;
pub use strings::FoundString;
