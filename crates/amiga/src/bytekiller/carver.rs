//! Finding Bytekiller streams anywhere in a file.

use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use packlens_format::stream::findings::PACKED_INSIDE;
use packlens_format::{Carved, Carver, Storage, Verdict};

use super::Container;
use super::container::MAX_TRIAL_SIZE;
use super::layouts::{DELPHINE, LAYOUTS, Layout, Long};
use crate::long_at;

/// A stream with fewer matches than this could be chance, even with a right checksum.
const MIN_MATCHES: usize = 4;

/// The layouts that have all their fields in front, each with the index of its length and what that
/// adds to the stream's.
static WITH_LENGTH_IN_FRONT: LazyLock<Vec<(&Layout, usize, usize)>> = LazyLock::new(|| {
    let with_length = |layout: &&'static Layout| {
        let mut longs = layout.head.iter().enumerate();
        longs.find_map(|(index, long)| match long {
            Long::Length(extra) => Some((*layout, index, *extra as usize)),
            _ => None,
        })
    };
    LAYOUTS
        .iter()
        .filter(|layout| !layout.tail.contains(&Long::Size) && !layout.is_little_endian)
        .filter_map(with_length)
        .collect()
});

/// A candidate is a long that may be a container's length, or its unpacked size.
#[derive(Default)]
pub(super) struct BytekillerCarver {
    /// How many bytes the failed trials have produced for the current candidate.
    wasted: usize,
}

impl Carver for BytekillerCarver {
    fn next_candidate(&self, bytes: &[u8], offsets: Range<usize>) -> Option<usize> {
        let plausible = 1..=bytes.len().max(MAX_TRIAL_SIZE as usize);
        // The 68000 reads longs at even addresses only.
        let mut even = (offsets.start.next_multiple_of(2)..offsets.end).step_by(2);
        even.find(|&offset| {
            long_at(bytes, offset).is_some_and(|long| plausible.contains(&(long as usize)))
        })
    }

    fn verify(&mut self, bytes: &[u8], offset: usize, effort: &mut usize) -> Verdict {
        let container = self
            .with_length_at(bytes, offset)
            .or_else(|| self.with_size_at(bytes, offset));
        *effort += std::mem::take(&mut self.wasted);
        let Some(container) = container else {
            return Verdict::Rejected;
        };
        Verdict::Found(Carved {
            bytes: container.extent(),
            storage: Some(Storage::Plain),
            about: container.summary(),
            file_name: "data.bin",
            note: (PACKED_INSIDE, "packed data"),
            is_listed_last: container.stored_checksum.is_none(),
            fields: Some(("Bytekiller", Rc::new(move |c| container.fields(c, None)))),
        })
    }
}

impl BytekillerCarver {
    /// A container that has all its fields in front, and its length at `offset`.
    fn with_length_at(&mut self, file: &[u8], offset: usize) -> Option<Container> {
        let length = long_at(file, offset)? as usize;
        if !length.is_multiple_of(4) || !(8..file.len()).contains(&length) {
            return None;
        }
        WITH_LENGTH_IN_FRONT
            .iter()
            .find_map(|&(layout, index, extra)| {
                let start = offset.checked_sub(4 * index)?;
                let end = start + 4 * layout.longs().count() + length - extra;
                self.verified(file, &Container::shaped(layout, file, start..end)?)
            })
    }

    /// A stream that ends with its checksum, and its size at `offset`. The longs round it then name
    /// its container.
    fn with_size_at(&mut self, file: &[u8], offset: usize) -> Option<Container> {
        let bare = self.verified(file, &Container::shaped(&DELPHINE, file, 0..offset + 4)?)?;
        let wrapped = LAYOUTS
            .iter()
            .filter(|layout| layout.tail.starts_with(DELPHINE.tail))
            .find_map(|layout| {
                let start = bare.stream.start.checked_sub(4 * layout.head.len())?;
                Container::shaped(layout, file, start..bare.stream.end + 4 * layout.tail.len())
            });
        wrapped.or(Some(bare))
    }

    #[inline]
    fn verified(&mut self, file: &[u8], container: &Container) -> Option<Container> {
        let mut produced = 0;
        let trial = container
            .trial(file, &mut produced)
            .filter(|trial| trial.matches >= MIN_MATCHES);
        let exact = trial.and_then(|trial| container.as_used(&trial));
        let verified = exact.filter(|container| container.checksum_holds(file) != Some(false));
        if verified.is_none() {
            self.wasted += produced;
        }
        verified
    }
}
