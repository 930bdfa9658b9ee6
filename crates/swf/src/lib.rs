//! The SWF format. Each part is described once, as a function that reads like the specification's table.
//!
//! A compressed file has two spaces. [`Container`] describes the file and unpacks it; [`Movie`] describes what that
//! gives. An uncompressed file is its own movie.

pub mod findings;

mod container;
mod movie;
mod records;
mod tags;

pub use container::{Compression, Container, LZMA_PROPERTIES_PATH, Signature};
pub use movie::Movie;
