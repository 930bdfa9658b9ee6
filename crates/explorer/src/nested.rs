//! Spaces that fields open, such as a bitmap's pixels. The scan unpacks each once and drops it; a query unpacks it again.

use std::collections::{BTreeMap, VecDeque};

use packlens_codec::zlib::ZlibDecoder;
use packlens_codec::{Decoder, Ending, Fault, Input, SLICE, Status};
use packlens_cursor::limits::{MAX_BITMAPS, MAX_BYTES};
use packlens_cursor::{Count, Diagnostics, Index, Nested, Observer, Place, Space, walk};
use packlens_protocol::path;

use crate::tree::Tree;

packlens_cursor::finding_kinds! {
    /// The findings about the zlib streams inside a movie.
    NESTED_FINDINGS {
        NESTED_DAMAGED = Error "inner-stream-damaged" "The zlib data of a bitmap is cut short or invalid, or fails its checksum.";
        NESTED_TOO_LARGE = Error "inner-stream-too-large" "The movie and its bitmaps together unpack to more than the limit, or it has too many.";
        NESTED_UNCHECKED = Warning "inner-checksum-missing" "The zlib data of a bitmap lacks its Adler-32.";
        AFTER_NESTED = Note "after-inner-stream" "Bytes follow the zlib data of a bitmap.";
    }
}

/// Beyond the space in use, this many bytes of others stay unpacked.
const CACHE_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(crate) struct NestedSpaces {
    /// Those that the scan has been through, by their paths, each with its size.
    known: BTreeMap<String, (Nested, usize)>,
    unpacking: Option<Unpacking>,
    total_size: usize,
    /// The last one used is at the front.
    cache: VecDeque<Unpacked>,
}

struct Unpacking {
    nested: Nested,
    decoder: ZlibDecoder,
    bytes: Vec<u8>,
}

struct Unpacked {
    nested: Nested,
    bytes: Vec<u8>,
    index: Index,
}

impl NestedSpaces {
    pub fn is_busy(&self, audit: &Diagnostics) -> bool {
        self.unpacking.is_some() || !audit.nested.is_empty()
    }

    /// Unpacks a slice of the next space that `audit` has met in `outer`, and audits it at its end.
    pub fn step(&mut self, outer: &[u8], audit: &mut Diagnostics) -> bool {
        let Some(mut job) = self.unpacking.take().or_else(|| audit.nested.pop_front().map(Unpacking::new)) else {
            return false;
        };
        if self.known.len() >= MAX_BITMAPS {
            for Nested { path, bytes, .. } in [job.nested].into_iter().chain(audit.nested.drain(..)) {
                let message = format!("Only the first {} are unpacked.", Count(MAX_BITMAPS, "bitmap"));
                audit.findings.add(NESTED_TOO_LARGE, || Place { path, offset: bytes.start as u64, message });
            }
            return true;
        }
        let room = MAX_BYTES.saturating_sub(outer.len() + self.total_size);
        let ending = match job.advance(outer, room + 1) {
            _ if job.bytes.len() > room => Ending::Failed(Fault::OutOfMemory),
            Some(ending) => ending,
            None => {
                self.unpacking = Some(job);
                return true;
            }
        };
        job.bytes.truncate(room);
        job.judge(ending, audit);
        self.total_size += job.bytes.len();
        if ending == Ending::Failed(Fault::OutOfMemory) {
            // Its fields would only seem to be cut short.
            return true;
        }
        walk(
            Space::whole(&job.nested.path, &job.bytes),
            0..u64::MAX,
            &mut Index::default(),
            Observer::Diagnostics(audit),
            &*job.nested.parser,
        );
        self.known.insert(job.nested.path.clone(), (job.nested, job.bytes.len()));
        true
    }

    /// The name of the space that the field at `path` opens or lies in. `path` is as a walk spells it.
    pub fn around<'p>(&self, path: &'p str) -> Option<&'p str> {
        let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
        ends.map(|end| &path[..end]).find(|name| self.known.contains_key(*name))
    }

    /// The names of the spaces that are opened under `path`, in file order.
    pub fn under(&self, path: &str) -> Vec<String> {
        let after = self.known.range(path.to_owned()..).take_while(|(name, _)| name.starts_with(path));
        let mut spaces: Vec<_> =
            after.filter(|(name, _)| path::is_within(name, path)).map(|(_, (nested, _))| nested).collect();
        spaces.sort_by_key(|nested| nested.bytes.start);
        spaces.into_iter().map(|nested| nested.path.clone()).collect()
    }

    /// The tree of the space `name`, whose stream lies in `outer`, and its index.
    pub fn open(&mut self, name: &str, outer: &[u8]) -> Option<(Tree<'_>, &mut Index)> {
        let unpacked = match self.cache.iter().position(|unpacked| unpacked.nested.path == name) {
            Some(place) => self.cache.remove(place)?,
            None => self.unpack_again(name, outer)?,
        };
        self.cache.push_front(unpacked);
        let Unpacked { nested, bytes, index } = self.cache.front_mut()?;
        let (space, title, parser) = (Space::whole(&nested.path, bytes), nested.title, nested.parser.clone());
        let about = "What the field unpacks to. Its offsets count from its own first byte.";
        Some((
            Tree {
                space,
                name: title,
                title,
                about,
                remark: "offsets in the unpacked data",
                declared_size: None,
                parser,
            },
            index,
        ))
    }

    fn unpack_again(&mut self, name: &str, outer: &[u8]) -> Option<Unpacked> {
        let (nested, size) = self.known.get(name)?.clone();
        let mut kept = 0;
        self.cache.retain(|unpacked| {
            kept += unpacked.bytes.capacity();
            kept <= CACHE_BYTES
        });
        let mut job = Unpacking::new(nested);
        packlens_codec::reserve(&mut job.bytes, size);
        while job.bytes.len() < size && job.advance(outer, size).is_none() {}
        Some(Unpacked { nested: job.nested, bytes: job.bytes, index: Index::default() })
    }
}

impl Unpacking {
    fn new(nested: Nested) -> Self {
        Self { nested, decoder: ZlibDecoder::default(), bytes: Vec::new() }
    }

    /// Unpacks a slice, but no further than to `size` bytes in all.
    fn advance(&mut self, outer: &[u8], size: usize) -> Option<Ending> {
        let budget = size.saturating_sub(self.bytes.len()).min(SLICE);
        match self.decoder.decode(Input::whole(&outer[self.nested.bytes.clone()]), &mut self.bytes, budget) {
            Status::Ended(ending) => Some(ending),
            Status::Paused | Status::NeedsInput => None,
        }
    }

    fn judge(&self, ending: Ending, audit: &mut Diagnostics) {
        let (stream, kept) = (&self.nested.bytes, Count(self.bytes.len(), "byte"));
        let end = stream.start + self.decoder.consumed();
        let (kind, message) = match ending {
            Ending::Marked | Ending::Unmarked if end == stream.end => return,
            Ending::Marked | Ending::Unmarked => {
                (AFTER_NESTED, format!("{} after the zlib data, from 0x{end:X}.", Count(stream.end - end, "byte")))
            }
            Ending::TrailerLost => {
                (NESTED_UNCHECKED, format!("The zlib data ends at 0x{end:X} without its Adler-32. It gave {kept}."))
            }
            Ending::Failed(Fault::OutOfMemory) => (
                NESTED_TOO_LARGE,
                format!("Unpacking stops after {kept}, at the limit of 1 GiB in all or of the memory at hand."),
            ),
            Ending::Failed(fault) => {
                (NESTED_DAMAGED, format!("The zlib data is damaged at 0x{end:X}: {fault}. It gave {kept}."))
            }
        };
        let offset = end.min(stream.end.saturating_sub(1)).max(stream.start) as u64;
        audit.findings.add(kind, || Place { path: self.nested.path.clone(), offset, message });
    }
}
