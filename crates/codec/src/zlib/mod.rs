//! zlib (RFC 1950): deflate between a two-byte header and an Adler-32.

mod decoder;

use std::io::{self, Write};
use std::rc::Rc;

pub use decoder::{HEADER_SIZE, ZlibDecoder, has_header};
use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::deflate::DeflateReplay;
use crate::trace::Replay;
use crate::{Codec, CodecInfo, Decoder, Encoder, Trailer, deflate};

const CHECKSUM: &str = "Adler-32";

/// zlib's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "zlib",
    trailer: Trailer::Checksum(CHECKSUM),
    arbitrary: |_| Rc::new(Zlib::default()),
    ..deflate::INFO
};

/// The parameters of a zlib stream.
#[derive(Clone, Copy, Default)]
pub struct Zlib {
    /// The size that the file declares for the output. It is only a hint.
    pub declared_size: Option<usize>,
}

impl Codec for Zlib {
    fn info(&self) -> &'static CodecInfo {
        &INFO
    }

    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(ZlibDecoder::default())
    }

    fn declared_size(&self) -> Option<usize> {
        self.declared_size
    }

    fn replay(&self, input: &[u8]) -> Option<Box<dyn Replay>> {
        has_header(input).then(|| Box::new(DeflateReplay::new(HEADER_SIZE)) as _)
    }
}

/// An encoder that writes `header`, and then a zlib stream.
pub fn encoder(header: Vec<u8>) -> Box<dyn Encoder> {
    Box::new(ZlibEncoder::new(header, Compression::best()))
}

impl Encoder for ZlibEncoder<Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes)
    }

    fn finish(self: Box<Self>) -> io::Result<Vec<u8>> {
        (*self).finish()
    }
}
