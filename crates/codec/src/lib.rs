//! Compression codecs. Their decoders can pause at any point, and keep all output up to a fault.
//!
//! Each codec is a folder that implements [`Codec`], and a row in [`CODECS`]. A [`Stream`] drives
//! any of them, and [`trace`] finds the packets of any that has a [`Replay`](trace::Replay). This
//! crate knows no file format.

pub mod bytekiller;
pub mod deflate;
pub mod lzma;
pub mod prefilter;
pub mod trace;
pub mod zlib;

mod codec;
mod decoder;
mod encoder;
mod ending;
mod huffman;
mod memory;
mod stream;
mod window;

pub use codec::{Codec, CodecInfo, Direction, Trailer};
pub use decoder::{Decoder, Input, SLICE, Status};
pub use encoder::Encoder;
pub use ending::{Ending, Fault};
pub use memory::reserve;
pub use stream::Stream;

/// The registry of codecs. The invariant checks and the fuzzer run on each row.
pub static CODECS: &[&CodecInfo] = &[&bytekiller::INFO, &deflate::INFO, &lzma::INFO, &zlib::INFO];
