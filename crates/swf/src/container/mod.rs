//! The file as it is stored: a header, and a stream that holds the movie.

mod checks;
mod fields;
pub(crate) mod header;
mod signature;

use std::rc::Rc;

use packlens_codec::lzma::Lzma;
use packlens_codec::zlib::Zlib;
use packlens_codec::{Codec, Stream};
use packlens_cursor::Mark;
use packlens_format::stream::lzma::LzmaSettings;

use self::header::{Actual, COMMON_SIZE, Header};
pub(crate) use signature::SIGNATURES;
pub use signature::{Compression, Signature};

/// The signature and the header of an SWF file.
#[derive(Clone, Copy)]
pub struct Container {
    signature: Signature,
    /// `None` if the file ends inside it.
    header: Option<Header>,
}

impl Container {
    /// The size of the longest header, that of a ZWS file.
    pub(crate) const MAX_HEADER_SIZE: usize = 17;

    /// Reads the `start` of a file. `None` if it has no SWF signature.
    pub fn open(start: &[u8]) -> Option<Self> {
        let signature = Signature::of(start)?;
        let header = Mark::from(start).read(|c| header::header(c, signature, Actual::default()));
        Some(Self { signature, header })
    }

    /// The kind of file.
    pub fn signature(&self) -> Signature {
        self.signature
    }

    /// The SWF version, if the header is whole.
    pub fn version(&self) -> Option<u8> {
        Some(self.header?.version)
    }

    /// The size that the header declares for the movie.
    pub fn file_length(&self) -> Option<u32> {
        Some(self.header?.file_length)
    }

    /// A ZWS file's LZMA settings.
    pub(crate) fn lzma_settings(&self) -> Option<LzmaSettings> {
        Some(self.header?.lzma?.settings)
    }

    /// Whether the movie is older than version 6, so that its text is in the author's locale rather
    /// than UTF-8.
    pub fn has_local_text(&self) -> bool {
        self.version().is_some_and(|version| version < 6)
    }

    /// Whether the file is its own movie, and so has no tree of its own.
    pub(crate) fn is_plain_movie(&self) -> bool {
        self.signature.compression == Compression::None
            && !self.signature.is_encrypted()
            && self.header.is_some()
    }

    /// The name of the format, with its version and compression.
    pub(crate) fn title(&self) -> String {
        let family = if self.signature.is_scaleform() {
            "Scaleform GFx"
        } else {
            "SWF"
        };
        let version = self
            .version()
            .map(|version| format!(" {version}"))
            .unwrap_or_default();
        let packing = if self.signature.is_encrypted() {
            "Harman AIR encryption"
        } else {
            self.signature.compression.name()
        };
        format!("{family}{version} · {packing}")
    }

    /// The first 8 bytes of the same movie in a file with this `magic`.
    pub(crate) fn common_header(&self, magic: &str) -> Option<Vec<u8>> {
        let header = self.header?;
        Some(
            [
                magic.as_bytes(),
                &[header.version],
                &header.file_length.to_le_bytes(),
            ]
            .concat(),
        )
    }

    /// The stream of a file of `size` bytes. `None` if it is not compressed, or its header does not
    /// allow decoding.
    pub(crate) fn stream(&self, size: usize) -> Option<Stream> {
        let header = self.header.filter(|_| !self.signature.is_encrypted())?;
        let declared_size = (header.file_length as usize).checked_sub(COMMON_SIZE);
        let codec: Rc<dyn Codec> = match self.signature.compression {
            Compression::None => return None,
            Compression::Zlib => Rc::new(Zlib { declared_size }),
            Compression::Lzma => Rc::new(Lzma {
                properties: header.lzma?.settings.properties()?,
                declared_size,
            }),
        };
        Some(
            Stream::new(codec, header.size..size)
                .with_prefix(self.common_header(self.signature.plain_magic())?),
        )
    }
}
