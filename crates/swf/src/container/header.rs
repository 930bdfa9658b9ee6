//! The fields before the compressed data.

use encoding_rs::WINDOWS_1252;
use packlens_codec::lzma::Properties;
use packlens_cursor::{Count, Cursor, Parse, Value};

use super::{Compression, Signature, verdict};

/// The path of the group that holds a ZWS file's LZMA settings.
pub const LZMA_PROPERTIES_PATH: &str = "file/LzmaProperties";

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
    pub byte: u8,
    pub dictionary_size: u32,
}

impl LzmaHeader {
    pub fn properties(self) -> Option<Properties> {
        Properties::new(self.byte, self.dictionary_size)
    }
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
    Ok(Header { version, file_length, lzma, size: c.offset() as usize })
}

pub(crate) fn common(c: &mut Cursor, actual: Actual) -> Parse<(u8, u32)> {
    c.field("Signature", "FWS is a plain movie, CWS is compressed with zlib, and ZWS with LZMA.")
        .text(3, WINDOWS_1252)?;
    let version = c.field("Version", "The SWF version, which decides how a player reads the rest.").u8()?;
    let file_length = c
        .field("FileLength", "The size of the decompressed movie, its first 8 bytes included.")
        .shown(beside(actual.movie))
        .u32()?;
    Ok((version, file_length))
}

fn lzma(c: &mut Cursor, actual: Actual) -> Parse<LzmaHeader> {
    let compressed_length = c
        .field("CompressedLength", "The size of the LZMA data after this 17-byte header. Decoding does not rely on it.")
        .shown(beside(actual.stream))
        .u32()?;
    c.group("LzmaProperties", "The five bytes that set up the LZMA decoder.", |c| {
        let [byte] = c.peek("Properties")?;
        let properties = Properties::new(byte, 0);
        c.field("Properties", "Three numbers in one byte: lc + 9 × (lp + 5 × pb).")
            .shown(|byte| {
                format!("0x{byte:02X}{}", if properties.is_some() { "" } else { ": not valid, as it is above 224" })
            })
            .packed(1, "UI8", Value::Integer(byte.into()), |c| properties.map_or(Ok(()), |valid| parts(c, valid)))?;
        let dictionary_size = c
            .field("DictionarySize", "How far back in the output a match may reach. Below 4,096 it counts as 4,096.")
            .shown(|size| dictionary(size as u32))
            .u32()?;
        c.label(|| properties.map_or_else(|| "not valid".to_owned(), |valid| valid.to_string()));
        let header = LzmaHeader { compressed_length, byte, dictionary_size };
        verdict::on_lzma_properties(c, header);
        Ok(header)
    })
}

fn parts(c: &mut Cursor, properties: Properties) -> Parse {
    c.field("lc", "How many high bits of the previous byte choose the literal coder.").derived(properties.lc())?;
    c.field("lp", "How many low bits of the position choose the literal coder.").derived(properties.lp())?;
    c.field("pb", "How many low bits of the position make the position state.").derived(properties.pb())
}

fn beside(actual: Option<usize>) -> impl Fn(i64) -> String {
    move |declared| match actual {
        None => Count(declared, "").to_string(),
        Some(actual) if actual as i64 == declared => format!("{} ✓", Count(declared, "")),
        Some(actual) => format!("{} declared, {} actual", Count(declared, ""), Count(actual, "")),
    }
}

fn dictionary(size: u32) -> String {
    match size.trailing_zeros() {
        _ if size < Properties::MIN_DICTIONARY => format!("{}, counts as 4,096", Count(size, "byte")),
        20.. => format!("{} MiB", Count(size >> 20, "")),
        10.. => format!("{} KiB", Count(size >> 10, "")),
        _ => Count(size, "byte").to_string(),
    }
}
