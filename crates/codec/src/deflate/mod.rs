//! Deflate (RFC 1951) without a wrapper, as in a zip.
//!
//! The zlib-rs library inflates in bulk. Our own tracer reads the stream again only to list its
//! packets or its blocks, or to explain a fault.

mod blocks;
mod code_tables;
mod decoder;
mod fault;
mod header;
mod reader;
mod replay;
mod steps;
mod symbols;
mod tracer;

use std::rc::Rc;

pub use blocks::{Block, blocks};
pub use decoder::DeflateDecoder;
pub use fault::{Alphabet, DeflateFault};
pub use header::{block_type_name, header_elements};
pub use reader::{Element, Role};
pub use replay::{DeflateReplay, NextStream};

use crate::trace::Replay;
use crate::{Codec, CodecInfo, Decoder, Direction, Trailer};

/// Deflate's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "deflate",
    direction: Direction::Forwards,
    trailer: Trailer::None,
    // A match of 258 bytes takes two bits at best.
    max_expansion: 258 * 4,
    has_packets: true,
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

    fn replay(&self, _input: &[u8]) -> Option<Box<dyn Replay>> {
        Some(Box::new(DeflateReplay::new(0)))
    }
}
