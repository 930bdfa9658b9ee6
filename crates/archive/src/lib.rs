//! General-purpose archives and compressed files. Each folder is one format.

pub mod gzip;
pub mod lzma;
pub mod zip;
pub mod zlib;
