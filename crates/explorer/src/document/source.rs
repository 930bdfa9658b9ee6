//! The file's bytes as they arrive, their hash and their entropy.

use encoding_rs::{Encoding, WINDOWS_1252};
use packlens_codec::Input;
use packlens_format::{File, Output};
use sha2::{Digest, Sha256};

use super::entropy::Entropy;

pub(crate) struct Source {
    bytes: Vec<u8>,
    size: usize,
    hasher: Sha256,
    pub entropy: Entropy,
    hashed: usize,
    /// The encoding of text that does not say what its encoding is.
    pub locale: &'static Encoding,
}

impl Source {
    /// A file of `size` bytes, of which `bytes` has the first and room for the rest.
    pub fn new(bytes: Vec<u8>, size: usize) -> Self {
        Self {
            bytes,
            size,
            hasher: Sha256::new(),
            entropy: Entropy::for_size(size),
            hashed: 0,
            locale: WINDOWS_1252,
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn input(&self) -> Input<'_> {
        Input {
            bytes: &self.bytes,
            complete: self.bytes.len() == self.size,
        }
    }

    /// The file as its format sees it.
    pub fn view<'a>(&'a self, outputs: &'a [Output]) -> File<'a> {
        File {
            input: self.input(),
            size: self.size,
            outputs,
            locale: self.locale,
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Appends up to `length` bytes, which `fill` writes in place.
    pub fn append(&mut self, length: usize, fill: impl FnOnce(&mut [u8])) {
        let start = self.bytes.len();
        self.bytes.resize(self.size.min(start + length), 0);
        fill(&mut self.bytes[start..]);
    }

    /// Hashes and counts up to `budget` more bytes, and returns whether there were any.
    pub fn hash(&mut self, budget: usize) -> bool {
        let slice = &self.bytes[self.hashed..];
        let slice = &slice[..slice.len().min(budget)];
        self.hasher.update(slice);
        self.entropy.feed(slice);
        self.hashed += slice.len();
        !slice.is_empty()
    }

    pub fn is_hashed(&self) -> bool {
        self.hashed == self.size
    }

    pub fn sha256(&self) -> Option<String> {
        self.is_hashed()
            .then(|| hex::encode(self.hasher.clone().finalize()))
    }
}
