//! Finding packed data anywhere in a file.

use packlens_cursor::limits::MAX_EMBEDDED;
use packlens_cursor::{Cursor, Parse};

use crate::findings::PACKED_INSIDE;
use crate::foreign::Foreign;
use crate::long_at;
use crate::packed::Packed;
use crate::packed::layouts::{DELPHINE, LAYOUTS, Long};

/// Offsets tried in one step.
const STRIDE: usize = 64 * 1024;
/// A stream with fewer matches than this could be chance, even with a right checksum.
const MIN_MATCHES: usize = 4;
/// How many bytes the checks of false starts may go through, for each byte of the file. Only a file that is made to
/// waste time gets there, and the rest of it is then not searched.
const EFFORT_PER_BYTE: usize = 64;

/// A search of one file, a step at a time.
#[derive(Default)]
pub struct Search {
    offset: usize,
    effort: usize,
    scratch: Vec<u8>,
    finds: Vec<(usize, Find)>,
    is_finished: bool,
}

enum Find {
    Bytekiller(Packed),
    Foreign(Foreign),
}

impl Search {
    /// Searches a little further, and says whether there was anything left.
    pub fn step(&mut self, file: &[u8]) -> bool {
        if self.is_finished {
            return false;
        }
        let end = file.len().min(self.offset + STRIDE);
        let may_go_on =
            |search: &Self| search.finds.len() < MAX_EMBEDDED && search.effort / EFFORT_PER_BYTE <= file.len();
        while self.offset < end && may_go_on(self) {
            self.offset = match self.find_at(file, self.offset) {
                Some((extent, find)) => {
                    self.finds.push((extent.start, find));
                    extent.end.max(self.offset + 1)
                }
                None => self.offset + 1,
            };
        }
        self.is_finished = self.offset >= file.len() || !may_go_on(self);
        true
    }

    /// How many bytes of the file have been searched, while that is still going on.
    pub fn searching_at(&self) -> Option<usize> {
        (!self.is_finished).then_some(self.offset)
    }

    /// Where each Bytekiller stream that was found lies with its container, and what it is.
    pub fn streams(&self) -> impl Iterator<Item = (std::ops::Range<usize>, String)> {
        self.finds.iter().filter_map(|(_, find)| match find {
            Find::Bytekiller(packed) => Some((packed.extent(), packed.gist())),
            Find::Foreign(_) => None,
        })
    }

    /// Lists what was found, as other readings of bytes that the file's own fields hold. `is_known` says by its offset
    /// whether those fields show a find already.
    pub fn describe(&self, c: &mut Cursor, is_known: impl Fn(usize) -> bool) -> Parse {
        let finds: Vec<_> = self.finds.iter().filter(|(offset, _)| self.is_finished && !is_known(*offset)).collect();
        if finds.is_empty() {
            return Ok(());
        }
        c.repeat("Found", "Packed data that lies inside this file.", finds.len() as u32, |c, index| {
            let (offset, find) = finds[index as usize];
            let (name, gist) = match find {
                Find::Bytekiller(packed) => ("Bytekiller", packed.gist()),
                Find::Foreign(foreign) => ("OtherPacker", foreign.gist()),
            };
            c.group(name, "Packed data that lies inside this file.", |c| {
                c.label(|| format!("at 0x{offset:X} · {gist}"));
                c.report_at(*offset as u64, PACKED_INSIDE, || format!("At 0x{offset:X} lies packed data: {gist}."));
                c.overlay(
                    "Reading",
                    "The bytes there, read as what they are.",
                    || Some(*offset as u64),
                    |c| match find {
                        Find::Bytekiller(packed) => packed.describe(c, None),
                        Find::Foreign(foreign) => foreign.describe(c),
                    },
                )
            })
        })
    }

    fn find_at(&mut self, file: &[u8], offset: usize) -> Option<(std::ops::Range<usize>, Find)> {
        if matches!(
            file[offset..],
            [b'R', b'N', b'C', ..] | [b'I', b'M', b'P', b'!', ..] | [b'A', b'T', b'N', b'!', ..]
        ) {
            // These check a sum over all that they claim.
            self.effort += long_at(file, offset + 8)
                .map(|length| length as usize)
                .filter(|&length| length < file.len())
                .unwrap_or(0);
        }
        if let Some(foreign) = Foreign::starting(&file[offset..], false) {
            return Some((offset..offset + foreign.length, Find::Foreign(foreign)));
        }
        // The 68000 reads longs at even addresses only.
        let packed = offset
            .is_multiple_of(2)
            .then(|| self.with_head_at(file, offset).or_else(|| self.with_size_at(file, offset)))??;
        Some((packed.extent(), Find::Bytekiller(packed)))
    }

    /// A container that has all its fields in front, and its length at `offset`.
    fn with_head_at(&mut self, file: &[u8], offset: usize) -> Option<Packed> {
        let length = long_at(file, offset)
            .map(|length| length as usize)
            .filter(|&length| length.is_multiple_of(4) && (8..file.len()).contains(&length))?;
        let candidates = LAYOUTS
            .iter()
            .filter(|layout| !layout.tail.contains(&Long::Size) && layout.longs().any(|long| long == Long::Checksum));
        candidates.into_iter().find_map(|layout| {
            let (place, extra) =
                layout.head.iter().enumerate().find_map(|(place, long)| {
                    if let Long::Length(extra) = long { Some((place, *extra)) } else { None }
                })?;
            let start = offset.checked_sub(4 * place)?;
            let end = start + 4 * layout.longs().count() + length - extra as usize;
            self.verified(file, &Packed::shaped(layout, file, start..end)?)
        })
    }

    /// A stream that ends with its checksum, and its size at `offset`. The longs round it then name its container.
    fn with_size_at(&mut self, file: &[u8], offset: usize) -> Option<Packed> {
        let bare = self.verified(file, &Packed::shaped(&DELPHINE, file, 0..offset + 4)?)?;
        let wrapped = LAYOUTS.iter().filter(|layout| layout.tail.starts_with(DELPHINE.tail)).find_map(|layout| {
            let start = bare.stream.start.checked_sub(4 * layout.head.len())?;
            Packed::shaped(layout, file, start..bare.stream.end + 4 * layout.tail.len())
        });
        wrapped.or(Some(bare))
    }

    fn verified(&mut self, file: &[u8], packed: &Packed) -> Option<Packed> {
        let trial = packed.trial(file, &mut self.scratch);
        self.effort += self.scratch.len();
        packed
            .as_used(&trial.filter(|trial| trial.matches >= MIN_MATCHES)?)
            .filter(|packed| packed.checksum_holds(file) == Some(true))
    }
}
