//! Deflate (RFC 1951) without a wrapper, as in a zip.

mod decoder;

use std::rc::Rc;

pub use decoder::DeflateDecoder;

use crate::{Codec, CodecInfo, Decoder, Direction, Trailer};

/// Deflate's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "deflate",
    direction: Direction::Forwards,
    trailer: Trailer::None,
    // A match of 258 bytes takes two bits at best.
    max_expansion: 258 * 4,
    has_packets: false,
    approximation: None,
    arbitrary: |_| Rc::new(Deflate::default()),
};

/// The parameters of a deflate stream.
#[derive(Clone, Copy, Default)]
pub struct Deflate {
    /// The size that the file declares for the output. It is only a hint.
    pub declared_size: Option<usize>,
}

impl Codec for Deflate {
    fn info(&self) -> &'static CodecInfo {
        &INFO
    }

    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(DeflateDecoder::default())
    }

    fn declared_size(&self) -> Option<usize> {
        self.declared_size
    }
}
