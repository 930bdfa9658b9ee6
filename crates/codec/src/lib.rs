//! Compression codecs. Their decoders can pause at any point, and keep all output up to a fault.
//!
//! Each codec is a module that implements [`Codec`], and a row in [`CODECS`]. A [`Stream`] drives
//! any of them, and [`trace`] finds the packets of any that has a [`Replay`](trace::Replay). This
//! crate knows no file format.

pub mod bytekiller;
pub mod chunks;
pub mod crunchers;
pub mod deflate;
pub mod delta;
pub mod dms;
pub mod lha;
pub mod lzma;
pub mod lzx;
pub mod prefilter;
pub mod trace;
pub mod xpk;
pub mod zlib;

mod codec;
mod decoder;
mod encoder;
mod ending;
mod extents;
mod huffman;
mod library;
mod memory;
mod stream;
mod window;

pub use codec::{Codec, CodecInfo, Direction, Trailer};
pub use decoder::{Decoder, Input, SLICE, Status};
pub use encoder::Encoder;
pub use ending::{Ending, Fault};
pub use extents::Extents;
pub use memory::reserve;
pub use stream::Stream;

/// The registry of codecs. The invariant checks and the fuzzer run on each row.
pub static CODECS: &[&CodecInfo] = &[
    &bytekiller::INFO,
    &chunks::INFO,
    &crunchers::byte_run::INFO,
    &crunchers::crunch_mania::INFO,
    &crunchers::imploder::INFO,
    &crunchers::pack_ice::INFO,
    &crunchers::powerpacker::INFO,
    &crunchers::rnc::INFO,
    &crunchers::stonecracker::BACKWARDS_INFO,
    &crunchers::stonecracker::FORWARDS_INFO,
    &crunchers::turbo_packer::INFO,
    &deflate::INFO,
    &dms::INFO,
    &lha::INFO,
    &lzma::INFO,
    &lzma::LZMA2_INFO,
    &lzx::INFO,
    &zlib::INFO,
];
