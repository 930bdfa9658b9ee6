//! One open file.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use encoding_rs::Encoding;
use packlens_cursor::limits::MAX_BYTES;
use packlens_cursor::{Diagnostics, Index};

use crate::content::Content;
use crate::embedded::Prospector;
use crate::holdings::Holdings;
use crate::nested::NestedSpaces;
use crate::scan::Scan;
use crate::source::Source;
use crate::study::Study;

/// Bytes hashed in one step. Hashing is faster than unpacking, so links are ready first.
const HASH_SLICE: usize = 128 * 1024;

/// A file, and all that has been worked out about it so far.
pub struct Document {
    pub(crate) source: Source,
    pub(crate) content: Content,
    pub(crate) scan: Scan,
    pub(crate) holdings: Holdings,
    pub(crate) prospector: Prospector,
    pub(crate) study: Study,
    pub(crate) nested: NestedSpaces,
    pub(crate) container_index: Index,
    /// Kept once the container's tree has stopped changing.
    pub(crate) container_audit: OnceCell<Rc<Diagnostics>>,
    /// For the findings that only know their offset.
    pub(crate) paths_by_offset: HashMap<u64, String>,
}

impl Document {
    /// A file whose `size` bytes will come through [`Self::feed`].
    pub fn with_size(size: u64) -> Self {
        let mut bytes = Vec::new();
        if size > MAX_BYTES as u64 || bytes.try_reserve_exact(size as usize).is_err() {
            return Self::refused(size);
        }
        Self::new(Source::new(bytes, size as usize))
    }

    /// A file that is already in memory.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        let size = bytes.len();
        if size > MAX_BYTES { Self::refused(size as u64) } else { Self::new(Source::new(bytes, size)) }
    }

    fn new(source: Source) -> Self {
        Self {
            content: Content::detect(&source),
            source,
            scan: Scan::default(),
            holdings: Holdings::default(),
            prospector: Prospector::default(),
            study: Study::default(),
            nested: NestedSpaces::default(),
            container_index: Index::default(),
            container_audit: OnceCell::new(),
            paths_by_offset: HashMap::new(),
        }
    }

    /// A file of `size` bytes that is too large to be taken in. All it has is a finding that says so.
    pub fn refused(size: u64) -> Self {
        Self { content: Content::Refused(size), ..Self::new(Source::new(Vec::new(), 0)) }
    }

    /// The offsets of the bytes that have yet to be fed.
    pub fn missing(&self) -> Range<usize> {
        self.source.input().bytes.len()..self.source.size()
    }

    /// Takes the next `length` bytes of the file, which `fill` writes in place.
    pub fn feed(&mut self, length: usize, fill: impl FnOnce(&mut [u8])) {
        self.source.append(length, fill);
        if matches!(self.content, Content::Undetected) {
            self.content = Content::detect(&self.source);
        }
    }

    /// Unpacks, reads and hashes for a millisecond or so. Returns `false` if there is nothing to do with the bytes fed.
    pub fn step(&mut self) -> bool {
        self.step_reading() | self.source.hash(HASH_SLICE)
    }

    /// Like [`Self::step`], for a caller that has no use for the hash.
    pub fn step_reading(&mut self) -> bool {
        let unpacked = self.step_unpacking();
        let Some(tree) = self.content.payload(&self.source) else {
            return unpacked || self.is_prospecting() && self.prospector.step(&self.content, &self.source, &[]);
        };
        self.nested.step(tree.space.bytes, &mut self.scan.audit) || self.scan.step(&tree) || unpacked
    }

    /// Like [`Self::step`], for a caller that only wants the decompressed data.
    pub fn step_unpacking(&mut self) -> bool {
        self.content.unpack(&self.source)
    }

    /// How much of the work is done, from 0 to 1. `None` when all is.
    pub fn progress(&self) -> Option<f32> {
        let share = |done: usize, all: usize| done as f32 / all.max(1) as f32;
        let size = self.source.size();
        let unscanned = self
            .content
            .payload(&self.source)
            .filter(|_| !self.scan.pass.is_finished() || self.nested.is_busy(&self.scan.audit));
        match (self.content.unpacking_at(), unscanned) {
            (Some(offset), _) => Some(share(offset, size)),
            (None, Some(tree)) => Some(share(
                (self.scan.pass.frontier / 8).min(tree.space.bytes.len() as u64) as usize,
                size.max(tree.space.bytes.len()),
            )),
            (None, None) => {
                (self.source.sha256().is_none() || self.is_prospecting()).then(|| share(self.missing().start, size))
            }
        }
    }

    /// What is inside a file of unknown format is all that there is to say of it, so that is part of reading it.
    fn is_prospecting(&self) -> bool {
        matches!(self.content, Content::Unknown(_)) && !self.prospector.is_finished()
    }

    /// The format's name for scripts, such as `zws`, or `unknown`.
    pub fn format(&self) -> &'static str {
        self.content.format()
    }

    /// Whether it is an SWF file of any kind.
    pub fn is_movie(&self) -> bool {
        matches!(self.content, Content::Swf(..))
    }

    /// The format and the sizes, in a line.
    pub fn description(&self) -> String {
        self.content.description(&self.source)
    }

    /// The file's bytes, as far as they have been fed.
    pub fn bytes(&self) -> &[u8] {
        self.source.input().bytes
    }

    /// The size of the file.
    pub fn size(&self) -> u64 {
        if let Content::Refused(size) = self.content { size } else { self.source.size() as u64 }
    }

    /// The file's SHA-256 in hex, once [`Self::step`] has seen all of it.
    pub fn sha256(&self) -> Option<String> {
        self.source.sha256().filter(|_| !matches!(self.content, Content::Refused(_)))
    }

    /// The size of the decompressed data, or else what another packer declares it to be.
    pub fn unpacked_size(&self) -> Option<u64> {
        self.unpacked().map(|(bytes, _)| bytes.len() as u64).or(self.content.foreign_size())
    }

    /// The decompressed data and the extension that suits it, once all that can be recovered is there.
    pub fn unpacked(&self) -> Option<(&[u8], &'static str)> {
        let (data, extension) = self.content.unpacked(&self.source)?;
        data.complete.then_some((data.bytes, extension))
    }

    /// What there is to say of a whole stream's set-up, end or checksum, in a few words.
    pub fn stream_description(&self) -> Option<String> {
        self.content.stream_description(&self.source)
    }

    /// The encoding that a label such as `shift_jis` names, if a movie's strings can be in it.
    pub fn locale_named(label: &str) -> Option<&'static Encoding> {
        // A string ends with a zero byte, which rules out UTF-16.
        Encoding::for_label_no_replacement(label.as_bytes()).filter(|encoding| encoding.output_encoding() == *encoding)
    }

    /// Sets the encoding of text in a movie before version 6, which does not record it. It starts as Windows-1252.
    pub fn set_locale(&mut self, locale: &'static Encoding) {
        self.source.locale = locale;
        self.holdings.forget_text();
    }
}
