//! The file as it is stored: a header, and a stream that holds the movie.

mod fields;
pub(crate) mod header;
mod signature;
mod verdict;
mod writing;

use packlens_codec::Input;
use packlens_cursor::{Count, Mark};
use packlens_stream::{LzmaSettings, Payload, Stream};

use self::header::{Actual, COMMON_SIZE, Header};
pub use signature::{Compression, Signature};
pub use writing::Rewrapping;

/// An SWF file, and as much of its movie as has been unpacked.
pub struct Container {
    signature: Signature,
    /// `None` if the file ends inside it.
    header: Option<Header>,
    /// `None` if the file is not compressed, or its header does not allow decoding.
    stream: Option<Stream>,
}

impl Container {
    /// How much of a file [`Self::open`] needs, unless the file is shorter.
    pub const HEADER_SIZE: usize = 17;

    /// Recognises a file of `size` bytes by its `start`.
    pub fn open(start: &[u8], size: usize) -> Option<Self> {
        let signature = Signature::of(start)?;
        let header = Mark::from(start).read(|c| header::header(c, signature, Actual::default()));
        let stream = header.and_then(|header| stream(signature, header, size));
        Some(Self { signature, header, stream })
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
    pub fn lzma_settings(&self) -> Option<LzmaSettings> {
        Some(self.header?.lzma?.settings)
    }

    /// The stream that holds the movie.
    pub fn stream(&self) -> Option<&Stream> {
        self.stream.as_ref()
    }

    /// Whether the movie is older than version 6, so that its text is in the author's locale rather than UTF-8.
    pub fn has_local_text(&self) -> bool {
        self.version().is_some_and(|version| version < 6)
    }

    /// The format and the sizes of a file of `size` bytes, in a line.
    pub fn description(&self, file: Input, size: usize) -> String {
        let family = if self.signature.is_scaleform() { "Scaleform GFx" } else { "SWF" };
        let version = self.version().map(|version| format!(" {version}")).unwrap_or_default();
        let packing = if self.signature.is_encrypted() { "encrypted" } else { self.signature.compression.name() };
        let sizes = match self.movie(file).filter(|_| !self.is_plain_movie()) {
            Some(movie) => format!("{} → {}", Count(size, ""), Count(movie.bytes.len(), "byte")),
            None => Count(size, "byte").to_string(),
        };
        format!("{family}{version} · {packing} · {sizes}")
    }

    /// Whether the file is its own movie, and so has no tree of its own.
    pub fn is_plain_movie(&self) -> bool {
        self.signature.compression == Compression::None && !self.signature.is_encrypted() && self.header.is_some()
    }

    /// Unpacks one more slice of the movie, and says whether that got anywhere.
    pub fn unpack(&mut self, file: Input) -> bool {
        self.stream.as_mut().is_some_and(|stream| stream.advance(file))
    }

    /// The movie so far, as an uncompressed file would hold it. `None` if not a byte of it can be recovered.
    pub fn movie<'a>(&'a self, file: Input<'a>) -> Option<Input<'a>> {
        if self.is_plain_movie() { Some(file) } else { self.stream.as_ref()?.output() }
    }
}

fn stream(signature: Signature, header: Header, file_size: usize) -> Option<Stream> {
    let lzma = match signature.compression {
        _ if signature.is_encrypted() => return None,
        Compression::None => return None,
        Compression::Zlib => None,
        Compression::Lzma => Some(header.lzma?.settings.properties()?),
    };
    let prefix = [signature.plain_magic().as_bytes(), &[header.version], &header.file_length.to_le_bytes()].concat();
    let declared_size = (header.file_length as usize).checked_sub(COMMON_SIZE);
    Some(Stream::new(lzma, header.size..file_size, Payload { space: "movie", noun: "movie", prefix, declared_size }))
}
