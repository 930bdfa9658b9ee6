//! The file as it is stored: a header, and a stream that holds the movie.

mod fields;
pub(crate) mod header;
mod signature;
mod stream;
mod verdict;

use packlens_codec::lzma::Properties;
use packlens_codec::{Ending, Fault, Input, Status};
use packlens_cursor::{Count, Mark};

use self::header::{Actual, Header};
use self::stream::Stream;
pub use header::LZMA_PROPERTIES_PATH;
pub use signature::{Compression, Signature};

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
        let stream = header.and_then(|header| Stream::new(signature, header, size));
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

    /// A ZWS file's valid LZMA settings, with the properties byte and the dictionary size that declare them.
    pub fn lzma_properties(&self) -> Option<(Properties, u8, u32)> {
        let lzma = self.header?.lzma?;
        Some((lzma.properties()?, lzma.byte, lzma.dictionary_size))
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

    /// How an LZMA stream is set up and how it ends, in a few words.
    pub fn stream_description(&self) -> Option<String> {
        let (properties, ..) = self.lzma_properties()?;
        let marker = match self.stream.as_ref()?.ending() {
            Some(Ending::Marked) => ", with an end marker",
            Some(Ending::Unmarked) => ", with no end marker",
            _ => "",
        };
        Some(format!("{properties}{marker}"))
    }

    /// Whether a zlib stream's Adler-32 holds, if it has one.
    pub fn checksum_holds(&self) -> Option<bool> {
        match self.stream.as_ref()?.ending()? {
            Ending::Marked if self.signature.compression == Compression::Zlib => Some(true),
            Ending::Failed(Fault::Checksum { .. }) => Some(false),
            _ => None,
        }
    }

    /// Whether the file is its own movie, and so has no tree of its own.
    pub fn is_plain_movie(&self) -> bool {
        self.signature.compression == Compression::None && !self.signature.is_encrypted() && self.header.is_some()
    }

    /// Unpacks one more slice of the movie. `None` means that there is nothing left to do.
    pub fn unpack(&mut self, file: Input) -> Option<Status> {
        self.stream.as_mut()?.advance(file)
    }

    /// How many bytes of the file have been unpacked, while that is still going on.
    pub fn unpacking_at(&self) -> Option<usize> {
        self.stream.as_ref().filter(|stream| stream.ending().is_none()).map(Stream::end_offset)
    }

    /// The movie so far, as an uncompressed file would hold it. `None` if not a byte of it can be recovered.
    pub fn movie<'a>(&'a self, file: Input<'a>) -> Option<Input<'a>> {
        if self.is_plain_movie() { Some(file) } else { self.stream.as_ref()?.movie() }
    }
}
