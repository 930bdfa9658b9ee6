//! Compression, by other people's encoders.

use std::io::Write;

use flate2::write::ZlibEncoder;
use lzma_rust2::{LzmaOptions, LzmaWriter};

use crate::Writer;

/// How to compress with LZMA.
#[derive(Clone, Copy, Debug)]
pub struct Lzma {
    /// The properties byte.
    pub properties: u8,
    /// The dictionary size.
    pub dictionary: u32,
    /// Whether to write an end marker.
    pub marker: bool,
    /// From 0, the fastest, to 9.
    pub effort: u32,
}

impl Default for Lzma {
    fn default() -> Self {
        Self { properties: 0x5D, dictionary: 2 << 20, marker: true, effort: 6 }
    }
}

impl Lzma {
    /// `data` as a bare stream.
    pub fn stream(self, data: &[u8]) -> Vec<u8> {
        let mut options = LzmaOptions::with_preset(self.effort);
        let byte = u32::from(self.properties);
        (options.lc, options.lp, options.pb, options.dict_size) = (byte % 9, byte / 9 % 5, byte / 45, self.dictionary);
        let mut encoder = LzmaWriter::new_no_header(Vec::new(), &options, self.marker).expect("valid options");
        encoder.write_all(data).and_then(|()| encoder.finish()).expect("writing to memory")
    }

    /// An uncompressed movie as a ZWS file.
    pub fn zws(self, movie: &[u8]) -> Vec<u8> {
        let stream = self.stream(&movie[8..]);
        let header = Writer::new().bytes("Z").bytes(&movie[1..8]).u32(stream.len() as u32);
        header.u8(self.properties).u32(self.dictionary).bytes(stream).into()
    }
}

/// `data` as a zlib stream.
pub fn zlib(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(data).and_then(|()| encoder.finish()).expect("writing to memory")
}

/// An uncompressed movie as a CWS file.
pub fn cws(movie: &[u8]) -> Vec<u8> {
    [b"C", &movie[1..8], &zlib(&movie[8..])].concat()
}
