//! A zlib or LZMA stream in a file: unpacking it, its fields, and what can be wrong with it.
//!
//! SWF's containers build on this. So does [`LzmaFile`], which is a stream behind 13 bytes.

pub mod findings;

mod fields;
mod lzma_file;
mod settings;
mod stream;

pub use fields::size_beside;
pub use lzma_file::LzmaFile;
pub use settings::{LZMA_PROPERTIES_PATH, LzmaSettings};
pub use stream::{Payload, Stream};
