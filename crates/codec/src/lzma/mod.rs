//! LZMA, as in ZWS and `.lzma` files, and LZMA2, as in `.xz`.
//!
//! A stream is a row of packets: a literal byte, or a copy of earlier output. Each packet is a few
//! yes-or-no decisions, and a range coder stores each decision in less than a bit when it was
//! likely.
//!
//! The output is the dictionary, so a large declared dictionary costs nothing.

mod codec;
mod decisions;
mod decoder;
mod encoder;
mod lzma2;
mod model;
mod packets;
mod properties;
mod range;
mod replay;
mod steps;
mod tracer;

pub use codec::{INFO, Lzma};
pub use decoder::LzmaDecoder;
pub use encoder::encoder;
pub use lzma2::{ChunkHeader, LZMA2_INFO, Lzma2Decoder, Lzma2Replay, Lzma2Start, Reset};
pub use properties::Properties;
