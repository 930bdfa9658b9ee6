//! Questions about a document that are answered at once, from the work that has been done.

mod breakdown;
mod code;
mod code_index;
mod export;
mod fields;
mod items;
mod listing;
mod overview;
mod picture;
mod positions;
mod related;
mod script_tree;
mod sizes;
mod stage;
mod strings;

pub(crate) use code_index::Code;
pub use fields::NoSuchField;
pub use strings::FoundString;
