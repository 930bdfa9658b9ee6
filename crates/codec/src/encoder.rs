//! Compressing with zlib or LZMA, a slice at a time. The work is a library's.

use std::io::{self, Write};

use flate2::write::ZlibEncoder;
use lzma_rust2::{LzmaOptions, LzmaWriter};

use crate::lzma::Properties;

/// xz's default.
const LZMA_PRESET: u32 = 6;

/// What that preset takes for each byte of its dictionary, rounded up.
const MEMORY_FOR_A_BYTE: usize = 13;

/// Appends a stream to the bytes that it was started with.
pub struct Encoder(Kind);

enum Kind {
    Zlib(Box<ZlibEncoder<Vec<u8>>>),
    Lzma(Box<LzmaWriter<Vec<u8>>>),
}

impl Encoder {
    /// A zlib stream after `header`.
    pub fn zlib(header: Vec<u8>) -> Self {
        Self(Kind::Zlib(ZlibEncoder::new(header, flate2::Compression::best()).into()))
    }

    /// An LZMA stream with an end marker after `header`.
    pub fn lzma(header: Vec<u8>, properties: Properties) -> io::Result<Self> {
        let options = LzmaOptions {
            lc: properties.lc().into(),
            lp: properties.lp().into(),
            pb: properties.pb().into(),
            dict_size: properties.dictionary_size(),
            ..LzmaOptions::with_preset(LZMA_PRESET)
        };
        // The library would abort if its tables were refused, so this asks first.
        std::hint::black_box(&mut Vec::<u8>::new())
            .try_reserve_exact(MEMORY_FOR_A_BYTE * options.dict_size as usize)?;
        Ok(Self(Kind::Lzma(LzmaWriter::new_no_header(header, &options, true)?.into())))
    }

    /// Takes the next bytes of the data.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.0 {
            Kind::Zlib(encoder) => encoder.write_all(bytes),
            Kind::Lzma(encoder) => encoder.write_all(bytes),
        }
    }

    /// The header and the whole stream.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        match self.0 {
            Kind::Zlib(encoder) => encoder.finish(),
            Kind::Lzma(encoder) => encoder.finish(),
        }
    }
}
