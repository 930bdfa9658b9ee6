//! The first three bytes.

use super::header::COMMON_SIZE;

/// How a file stores its movie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    /// As it is.
    None,
    /// As a zlib stream.
    Zlib,
    /// As an LZMA stream.
    Lzma,
}

impl Compression {
    /// Its usual name.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "uncompressed",
            Self::Zlib => "zlib",
            Self::Lzma => "LZMA",
        }
    }

    /// The first SWF version whose players know it.
    pub(crate) fn since_version(self) -> u8 {
        match self {
            Self::None => 0,
            Self::Zlib => 6,
            Self::Lzma => 13,
        }
    }
}

/// A kind of SWF file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    /// What the file starts with.
    pub magic: &'static str,
    /// Its name for scripts.
    pub format: &'static str,
    /// How it stores its movie.
    pub compression: Compression,
}

pub(crate) const SIGNATURES: [Signature; 8] = [
    Signature {
        magic: "FWS",
        format: "fws",
        compression: Compression::None,
    },
    Signature {
        magic: "CWS",
        format: "cws",
        compression: Compression::Zlib,
    },
    Signature {
        magic: "ZWS",
        format: "zws",
        compression: Compression::Lzma,
    },
    Signature {
        magic: "GFX",
        format: "gfx",
        compression: Compression::None,
    },
    Signature {
        magic: "CFX",
        format: "cfx",
        compression: Compression::Zlib,
    },
    Signature {
        magic: "fWS",
        format: "harman",
        compression: Compression::None,
    },
    Signature {
        magic: "cWS",
        format: "harman",
        compression: Compression::Zlib,
    },
    Signature {
        magic: "zWS",
        format: "harman",
        compression: Compression::Lzma,
    },
];

impl Signature {
    /// The signature that `file` starts with.
    pub fn of(file: &[u8]) -> Option<Self> {
        SIGNATURES
            .into_iter()
            .find(|signature| file.starts_with(signature.magic.as_bytes()))
    }

    /// Whether this is Scaleform's variant of the format.
    pub fn is_scaleform(self) -> bool {
        self.magic.ends_with("FX")
    }

    /// Whether Harman's AIR SDK has encrypted all that follows the header.
    pub fn is_encrypted(self) -> bool {
        self.magic.starts_with(char::is_lowercase)
    }

    /// Whether `file_length` is right for a movie of `size` bytes. Scaleform's exporters before 2.0
    /// leave the header out.
    pub(crate) fn fits(self, file_length: u32, size: usize) -> bool {
        size == file_length as usize
            || self.is_scaleform() && size - COMMON_SIZE == file_length as usize
    }

    /// The kind of file that holds the same movie with another `compression`. Scaleform has none
    /// for LZMA.
    pub(crate) fn with(self, compression: Compression) -> Option<Self> {
        SIGNATURES.into_iter().find(|other| {
            other.compression == compression
                && other.is_scaleform() == self.is_scaleform()
                && !other.is_encrypted()
        })
    }

    /// What the movie starts with once it is decompressed.
    pub(crate) fn plain_magic(self) -> &'static str {
        if self.is_scaleform() { "GFX" } else { "FWS" }
    }
}
