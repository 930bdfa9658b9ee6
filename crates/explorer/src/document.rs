//! One open file.

use std::ops::{ControlFlow, Range};

use packlens_cursor::limits::MAX_BYTES;
use packlens_cursor::{Audit, Index, Leaf, Observer, Place, Severity, walk};
use packlens_protocol::{self as protocol, path};
use packlens_words::printable;

use crate::content::{Content, FILE};
use crate::query::{Entry, Reader};
use crate::scan::Scan;
use crate::source::Source;
use crate::unknown;

/// Bytes hashed in one step. Hashing is faster than unpacking, so links are ready first.
const HASH_SLICE: usize = 128 * 1024;

/// A file, and all that has been worked out about it so far.
pub struct Document {
    pub(crate) source: Source,
    pub(crate) content: Content,
    scan: Scan,
    /// The container's tree is short and changes while it is unpacked, so this stays empty.
    container_index: Index,
}

/// What reading every field adds up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totals {
    /// How many leaves all spaces have.
    pub fields: u64,
    /// How many bytes should have had structure and got none.
    pub unparsed_bytes: u64,
}

/// A path that the file does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoSuchField {
    /// The last node on the way that does exist.
    pub nearest: Option<String>,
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
        Self { content: Content::detect(&source), source, scan: Scan::default(), container_index: Index::default() }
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
        let unpacked = self.step_unpacking();
        let scanned = self.content.payload(&self.source).is_some_and(|tree| self.scan.step(&tree));
        self.source.hash(HASH_SLICE) | unpacked | scanned
    }

    /// Like [`Self::step`], for a caller that only wants the decompressed data.
    pub fn step_unpacking(&mut self) -> bool {
        self.content.unpack(&self.source)
    }

    /// How much of the work is done, from 0 to 1. `None` when all is.
    pub fn progress(&self) -> Option<f32> {
        let share = |done: usize, all: usize| done as f32 / all.max(1) as f32;
        let size = self.source.size();
        let unscanned = self.content.payload(&self.source).filter(|_| !self.scan.is_finished());
        match (self.content.unpacking_at(), unscanned) {
            (Some(offset), _) => Some(share(offset, size)),
            (None, Some(tree)) => Some(share((self.scan.frontier / 8) as usize, size.max(tree.space.bytes.len()))),
            (None, None) => self.source.sha256().is_none().then(|| share(self.missing().start, size)),
        }
    }

    /// The format's name for scripts, such as `zws`, or `unknown`.
    pub fn format(&self) -> &'static str {
        self.content.format()
    }

    /// The format and the sizes, in a line.
    pub fn description(&self) -> String {
        self.content.description(&self.source)
    }

    /// The size of the file.
    pub fn size(&self) -> u64 {
        if let Content::Refused(size) = self.content { size } else { self.source.size() as u64 }
    }

    /// The file's SHA-256 in hex, once [`Self::step`] has seen all of it.
    pub fn sha256(&self) -> Option<String> {
        self.source.sha256().filter(|_| !matches!(self.content, Content::Refused(_)))
    }

    /// The decompressed data and the extension that suits it, once all that can be recovered is there.
    pub fn unpacked(&self) -> Option<(&[u8], &'static str)> {
        let (data, extension) = self.content.unpacked(&self.source)?;
        data.complete.then_some((data.bytes, extension))
    }

    /// The findings so far, worst first. Without [`Self::step`], those of the container and its stream alone.
    pub fn findings(&self) -> Vec<protocol::Finding> {
        let container = self.audit_container().findings;
        let mut findings: Vec<protocol::Finding> = Vec::new();
        for finding in container.iter().chain(self.scan.audit.findings.iter()) {
            let places = finding.places.iter().map(|Place { path, offset, message }| protocol::Place {
                path: path.clone(),
                offset: *offset,
                message: printable(message),
            });
            let severity = match finding.kind.severity {
                Severity::Error => protocol::Severity::Error,
                Severity::Warning => protocol::Severity::Warning,
                Severity::Note => protocol::Severity::Note,
            };
            let code = finding.kind.code.to_owned();
            findings.push(protocol::Finding { code, severity, count: finding.count, places: places.collect() });
        }
        findings.sort_by_key(|finding| finding.severity);
        findings
    }

    /// How many findings there are so far.
    pub fn finding_count(&self) -> u64 {
        self.audit_container().findings.iter().chain(self.scan.audit.findings.iter()).map(|finding| finding.count).sum()
    }

    /// The totals of all fields read so far.
    pub fn totals(&self) -> Totals {
        let shows_container = self.content.trees(&self.source).any(|tree| tree.space.name == FILE);
        let container = if shows_container { self.audit_container() } else { Audit::default() };
        Totals {
            fields: container.fields + self.scan.audit.fields,
            unparsed_bytes: (container.unparsed_bits + self.scan.audit.unparsed_bits).div_ceil(8),
        }
    }

    /// The paths of the trees' roots.
    pub fn roots(&self) -> Vec<String> {
        self.content.trees(&self.source).map(|tree| tree.space.name.to_owned()).collect()
    }

    /// Shows `visit` the path, the space and the contents of each leaf under `path`, in order, until it breaks.
    pub fn leaves(
        &mut self,
        path: &str,
        mut visit: impl FnMut(&str, &str, &Leaf) -> ControlFlow<()>,
    ) -> Result<(), NoSuchField> {
        self.reader(path).ok_or(NoSuchField { nearest: None })?.leaves(path, &mut visit)
    }

    /// Shows `visit` the node at `path` and each one under it, parents first, until it breaks.
    pub fn entries(&mut self, path: &str, mut visit: impl FnMut(&Entry) -> ControlFlow<()>) -> Result<(), NoSuchField> {
        self.reader(path).ok_or(NoSuchField { nearest: None })?.dump(path, &mut visit)
    }

    /// Answers queries about the space that `path` lies in.
    pub(crate) fn reader(&mut self, path: &str) -> Option<Reader<'_>> {
        let root = path::segments(path).next()?;
        let tree = self.content.trees(&self.source).find(|tree| tree.space.name.eq_ignore_ascii_case(root))?;
        Some(match tree.space.name {
            FILE => Reader { tree, horizon: u64::MAX, index: &mut self.container_index },
            _ => Reader { tree, horizon: self.scan.frontier, index: &mut self.scan.index },
        })
    }

    fn audit_container(&self) -> Audit {
        let mut audit = Audit::default();
        if let Content::Refused(size) = self.content {
            let (kind, message) = unknown::refusal(size);
            audit.findings.add(kind, || Place { path: String::new(), offset: 0, message });
        } else if let Some(tree) = self.content.container(&self.source) {
            walk(tree.space, 0..u64::MAX, &mut Index::default(), Observer::Audit(&mut audit), &*tree.parser);
        }
        audit
    }
}
