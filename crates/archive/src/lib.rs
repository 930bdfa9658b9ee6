//! General-purpose archives, disc images and compressed files. Each folder is one format.

pub mod gzip;
pub mod iso;
pub mod lha;
pub mod lzma;
pub mod png;
pub mod xz;
pub mod zip;
pub mod zlib;
