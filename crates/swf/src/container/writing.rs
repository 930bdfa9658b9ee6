//! Putting a movie into another container.

use packlens_codec::lzma::Properties;

use super::header::COMMON_SIZE;
use super::{Compression, Container, Signature};

const COMPRESSED_LENGTH: std::ops::Range<usize> = COMMON_SIZE..COMMON_SIZE + 4;

/// The container that a movie is to get. Its version and FileLength stay as they are, so that nothing is lost.
#[derive(Clone, Copy)]
pub struct Rewrapping {
    /// The kind of file.
    pub signature: Signature,
    version: u8,
    file_length: u32,
}

impl Rewrapping {
    /// How many of a movie's first bytes stay outside the stream.
    pub const UNCOMPRESSED: usize = COMMON_SIZE;

    /// `None` if there is no such container for the movie of `container`.
    pub fn new(container: &Container, compression: Compression) -> Option<Self> {
        let signature = container.signature.with(compression)?;
        Some(Self { signature, version: container.version()?, file_length: container.file_length()? })
    }

    /// What comes before the stream. `properties` only count for LZMA.
    pub fn header(self, properties: Properties) -> Vec<u8> {
        let mut header = [self.signature.magic.as_bytes(), &[self.version], &self.file_length.to_le_bytes()].concat();
        if self.signature.compression == Compression::Lzma {
            header
                .extend([0, 0, 0, 0, properties.byte()].into_iter().chain(properties.dictionary_size().to_le_bytes()));
        }
        header
    }

    /// Fills in what the header could not know before the stream was written.
    pub fn finish(self, file: &mut [u8]) {
        if self.signature.compression == Compression::Lzma {
            let length = (file.len() - Container::HEADER_SIZE) as u32;
            file[COMPRESSED_LENGTH].copy_from_slice(&length.to_le_bytes());
        }
    }

    /// Sentences for the user, on what other programs will object to in a movie of `size` bytes.
    pub fn caveats(self, size: usize) -> impl Iterator<Item = String> {
        let (version, magic, since) = (self.version, self.signature.magic, self.signature.compression.since_version());
        let old = (version < since).then(|| {
            format!("The movie keeps its version, {version}. Players expect {since} or later of a {magic} file.")
        });
        let wrong_length = (!self.signature.fits(self.file_length, size)).then(|| {
            "FileLength stays wrong, so other programs may cut or refuse the result. Repair the movie first.".to_owned()
        });
        old.into_iter().chain(wrong_length)
    }
}
