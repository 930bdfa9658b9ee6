//! Spaces that fields open, such as a bitmap's pixels. The scan decodes each once and drops it; a
//! query decodes it again.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use packlens_base::Count;
use packlens_base::limits::{MAX_BITMAPS, MAX_BYTES};
use packlens_codec::trace::{DecodedStream, Trace};
use packlens_codec::zlib::Zlib;
use packlens_codec::{Ending, Fault, Input, Stream};
use packlens_cursor::{CompressedField, Diagnostics, Index, Observer, Place, Space, walk};
use packlens_format::{File, SpaceId, SpaceInfo};
use packlens_protocol::path;

use crate::tree::{Reader, SpaceTree};

packlens_cursor::finding_kinds! {
    /// The findings about the streams that fields hold.
    FIELD_SPACE_FINDINGS {
        INNER_DAMAGED = Error "inner-stream-damaged" "The zlib data of a bitmap is cut short or invalid, or fails its checksum.";
        INNER_TOO_LARGE = Error "inner-stream-too-large" "The movie and its bitmaps together decompress to more than the limit, or it has too many.";
        INNER_UNCHECKED = Warning "inner-checksum-missing" "The zlib data of a bitmap lacks its Adler-32.";
        AFTER_INNER = Note "after-inner-stream" "Bytes follow the zlib data of a bitmap.";
    }
}

/// Beside the space in use, this many bytes of others stay decoded.
const CACHE_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(crate) struct FieldSpaces {
    /// Those that the scan has been through, by their paths.
    known: BTreeMap<String, FieldSpace>,
    /// The one that the scan is decoding.
    current: Option<(CompressedField, Stream)>,
    total_size: usize,
    /// The last one used is at the front.
    cache: VecDeque<Decoded>,
}

#[derive(Clone)]
struct FieldSpace {
    field: CompressedField,
    /// The space that the field is in.
    parent: SpaceId,
    size: usize,
}

struct Decoded {
    space: FieldSpace,
    stream: Stream,
    index: Index,
    trace: Option<Trace>,
}

fn stream_of(field: &CompressedField, declared_size: Option<usize>) -> Stream {
    Stream::new(Rc::new(Zlib { declared_size }), field.bytes.clone())
}

fn output_of(stream: &Stream) -> &[u8] {
    stream.output().map_or(&[], |output| output.bytes)
}

impl FieldSpaces {
    pub(super) fn is_busy(&self, diagnostics: &Diagnostics) -> bool {
        self.current.is_some() || !diagnostics.compressed_fields.is_empty()
    }

    /// Decodes a slice of the next space that the scan has met in the `bytes` of `parent`, and
    /// parses it at its end.
    pub(super) fn step(
        &mut self,
        parent: SpaceId,
        bytes: &[u8],
        diagnostics: &mut Diagnostics,
    ) -> bool {
        let room = MAX_BYTES.saturating_sub(bytes.len() + self.total_size);
        let start = |field: CompressedField| {
            let stream = stream_of(&field, None).with_limit(room);
            (field, stream)
        };
        let Some((field, mut stream)) = self
            .current
            .take()
            .or_else(|| diagnostics.compressed_fields.pop_front().map(start))
        else {
            return false;
        };
        if self.known.len() >= MAX_BITMAPS {
            for CompressedField { path, bytes, .. } in [field]
                .into_iter()
                .chain(diagnostics.compressed_fields.drain(..))
            {
                let message = format!(
                    "Only the first {} are decompressed.",
                    Count(MAX_BITMAPS, "bitmap")
                );
                diagnostics.findings.add(INNER_TOO_LARGE, || Place {
                    path,
                    offset: bytes.start as u64,
                    message,
                });
            }
            return true;
        }
        stream.advance(Input::whole(bytes));
        let Some(ending) = stream.ending() else {
            self.current = Some((field, stream));
            return true;
        };
        report_ending(&field, &stream, ending, diagnostics);
        let size = stream.produced();
        self.total_size += size;
        // Past the limit, its fields would only seem to be cut short.
        if ending != Ending::Failed(Fault::OutOfMemory) {
            let space = Space::whole(&field.path, output_of(&stream));
            walk(
                space,
                0..u64::MAX,
                &mut Index::default(),
                Observer::Diagnostics(diagnostics),
                &*field.parser,
            );
            self.known.insert(
                field.path.clone(),
                FieldSpace {
                    field,
                    parent,
                    size,
                },
            );
        }
        true
    }

    /// The name of the space that the field at `path` opens or lies in. `path` is spelled as a walk
    /// spells it.
    pub fn around<'p>(&self, path: &'p str) -> Option<&'p str> {
        let ends = path
            .match_indices('/')
            .map(|(end, _)| end)
            .chain([path.len()]);
        ends.map(|end| &path[..end])
            .find(|name| self.known.contains_key(*name))
    }

    /// The names of the spaces that are opened under `path`, in file order.
    pub fn under(&self, path: &str) -> Vec<String> {
        let after = self
            .known
            .range(path.to_owned()..)
            .take_while(|(name, _)| name.starts_with(path));
        let mut fields: Vec<_> = after
            .filter(|(name, _)| path::is_within(name, path))
            .map(|(_, space)| &space.field)
            .collect();
        fields.sort_by_key(|field| field.bytes.start);
        fields.into_iter().map(|field| field.path.clone()).collect()
    }

    /// A reader of the space with this `name`.
    pub(super) fn reader(&mut self, name: &str, file: File) -> Option<Reader<'_>> {
        let Decoded {
            space: FieldSpace { field, .. },
            stream,
            index,
            ..
        } = self.open(name, file)?;
        let info = SpaceInfo {
            root: field.title,
            title: field.title,
            about: "What the field decompresses to. Its offsets count from its own first byte.",
            ..SpaceInfo::UNPACKED
        };
        let tree = SpaceTree {
            space: Space::whole(&field.path, output_of(stream)),
            info,
            parser: field.parser.clone(),
        };
        Some(Reader {
            tree,
            horizon: u64::MAX,
            index,
        })
    }

    /// The stream that decodes to the space with this `name`, and the place for its trace.
    pub(super) fn traceable<'a>(
        &'a mut self,
        name: &str,
        file: File<'a>,
    ) -> Option<(DecodedStream<'a>, &'a mut Option<Trace>)> {
        let Decoded {
            space,
            stream,
            trace,
            ..
        } = self.open(name, file)?;
        Some((stream.decoded(file.bytes(space.parent))?, trace))
    }

    fn open(&mut self, name: &str, file: File) -> Option<&mut Decoded> {
        let decoded = match self
            .cache
            .iter()
            .position(|decoded| decoded.space.field.path == name)
        {
            Some(position) => self.cache.remove(position)?,
            None => self.decode_again(name, file)?,
        };
        self.cache.push_front(decoded);
        self.cache.front_mut()
    }

    fn decode_again(&mut self, name: &str, file: File) -> Option<Decoded> {
        // A decoder's window takes memory too, however small its output is.
        const OVERHEAD: usize = 128 << 10;
        let space = self.known.get(name)?.clone();
        let mut kept = 0;
        self.cache.retain(|decoded| {
            kept += decoded.space.size + OVERHEAD;
            kept <= CACHE_BYTES
        });
        let mut stream = stream_of(&space.field, Some(space.size));
        stream.finish(file.bytes(space.parent));
        Some(Decoded {
            space,
            stream,
            index: Index::default(),
            trace: None,
        })
    }
}

fn report_ending(
    field: &CompressedField,
    stream: &Stream,
    ending: Ending,
    diagnostics: &mut Diagnostics,
) {
    let end = stream.used().end;
    let kept = Count(stream.produced(), "byte");
    let (kind, message) = match ending {
        Ending::Marked | Ending::Unmarked if stream.trailing().is_empty() => return,
        Ending::Marked | Ending::Unmarked => (
            AFTER_INNER,
            format!(
                "{} after the zlib data, from 0x{end:X}.",
                Count(stream.trailing().len(), "byte")
            ),
        ),
        Ending::TrailerLost => (
            INNER_UNCHECKED,
            format!(
                "The zlib data ends at 0x{end:X} without its Adler-32. It decompressed to {kept}."
            ),
        ),
        Ending::Failed(Fault::OutOfMemory) => (
            INNER_TOO_LARGE,
            format!(
                "Decompression stops after {kept}, at the limit of 1 GiB in all or of the memory at hand."
            ),
        ),
        Ending::Failed(fault) => (
            INNER_DAMAGED,
            format!("The zlib data is damaged at 0x{end:X}: {fault}. It decompressed to {kept}."),
        ),
    };
    let offset = end
        .min(field.bytes.end.saturating_sub(1))
        .max(field.bytes.start) as u64;
    diagnostics.findings.add(kind, || Place {
        path: field.path.clone(),
        offset,
        message,
    });
}
