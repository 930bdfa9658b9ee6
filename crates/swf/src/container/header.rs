//! The fields before the compressed data.

use encoding_rs::WINDOWS_1252;
use packlens_cursor::{Cursor, Parse};
use packlens_format::stream::lzma::LzmaSettings;
use packlens_format::stream::size_beside;

use super::{Compression, Signature};

/// The bytes that every kind of file and the movie itself start with.
pub(crate) const COMMON_SIZE: usize = 8;

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub version: u8,
    pub file_length: u32,
    pub lzma: Option<LzmaHeader>,
    pub size: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct LzmaHeader {
    pub compressed_length: u32,
    pub settings: LzmaSettings,
}

/// The sizes to show beside the declared ones, once they are known.
#[derive(Clone, Copy, Default)]
pub(crate) struct Actual {
    pub movie: Option<usize>,
    pub stream: Option<usize>,
}

pub(crate) fn header(c: &mut Cursor, signature: Signature, actual: Actual) -> Parse<Header> {
    let (version, file_length) = common(c, actual)?;
    let has_lzma = signature.compression == Compression::Lzma && !signature.is_encrypted();
    let lzma = has_lzma.then(|| lzma(c, actual)).transpose()?;
    Ok(Header {
        version,
        file_length,
        lzma,
        size: c.offset() as usize,
    })
}

pub(crate) fn common(c: &mut Cursor, actual: Actual) -> Parse<(u8, u32)> {
    c.field(
        "Signature",
        "FWS is a plain movie, CWS is compressed with zlib, and ZWS with LZMA.",
    )
    .text(3, WINDOWS_1252)?;
    let version = c
        .field(
            "Version",
            "The SWF version, which decides how a player reads the rest.",
        )
        .u8()?;
    let file_length = c
        .field(
            "FileLength",
            "The size of the decompressed movie, its first 8 bytes included.",
        )
        .shown(size_beside(actual.movie))
        .u32()?;
    Ok((version, file_length))
}

fn lzma(c: &mut Cursor, actual: Actual) -> Parse<LzmaHeader> {
    let compressed_length = c
        .field(
            "CompressedLength",
            "The size of the LZMA data after this 17-byte header. Decoding does not rely on it.",
        )
        .shown(size_beside(actual.stream))
        .u32()?;
    Ok(LzmaHeader {
        compressed_length,
        settings: LzmaSettings::read(c)?,
    })
}
