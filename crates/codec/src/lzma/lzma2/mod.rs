//! LZMA2: chunks of LZMA data or of stored bytes, each after a header that says what to reset.

mod chunks;
mod decoder;
mod header;
mod replay;

use std::rc::Rc;

pub use self::decoder::Lzma2Decoder;
pub use self::header::{ChunkHeader, Reset};
pub use self::replay::Lzma2Replay;
use crate::trace::Replay;
use crate::{Codec, CodecInfo, Decoder, Trailer};

/// LZMA2's row in the registry.
pub static LZMA2_INFO: CodecInfo = CodecInfo {
    name: "LZMA2",
    trailer: Trailer::None,
    arbitrary: |_| {
        Rc::new(Lzma2Start {
            offset: 0,
            dictionary_size: 0,
        })
    },
    ..super::INFO
};

/// Where an LZMA2 stream starts in its input, and how it is set up.
#[derive(Clone, Copy)]
pub struct Lzma2Start {
    /// The offset of its first chunk.
    pub offset: usize,
    /// How far back a match may reach.
    pub dictionary_size: u32,
}

impl Codec for Lzma2Start {
    fn info(&self) -> &'static CodecInfo {
        &LZMA2_INFO
    }

    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(Lzma2Decoder::new(*self))
    }

    fn replay(&self, _: &[u8]) -> Option<Box<dyn Replay>> {
        Some(Box::new(Lzma2Replay::new(Rc::new([*self]))?))
    }
}
