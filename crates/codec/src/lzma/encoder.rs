//! Compressing with LZMA, which the lzma-rust2 library does.

use std::hint::black_box;
use std::io::{self, Write};

use lzma_rust2::{LzmaOptions, LzmaWriter};

use super::Properties;
use crate::Encoder;

/// xz's default.
const PRESET: u32 = 6;
/// The memory that this preset takes for each byte of its dictionary, rounded up.
const MEMORY_PER_BYTE: usize = 13;

/// An encoder that writes `header`, and then a stream with an end marker.
pub fn encoder(header: Vec<u8>, properties: Properties) -> io::Result<Box<dyn Encoder>> {
    let options = LzmaOptions {
        lc: properties.lc().into(),
        lp: properties.lp().into(),
        pb: properties.pb().into(),
        dict_size: properties.dictionary_size(),
        ..LzmaOptions::with_preset(PRESET)
    };
    // The library would abort if its tables were refused, so this asks first.
    black_box(&mut Vec::<u8>::new())
        .try_reserve_exact(MEMORY_PER_BYTE * options.dict_size as usize)?;
    Ok(Box::new(LzmaWriter::new_no_header(header, &options, true)?))
}

impl Encoder for LzmaWriter<Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes)
    }

    fn finish(self: Box<Self>) -> io::Result<Vec<u8>> {
        (*self).finish()
    }
}
