//! Running the formats' carvers over bytes without structure, in short steps.

use std::collections::VecDeque;
use std::ops::Range;

use packlens_base::Count;
use packlens_base::limits::{MAX_BYTES, MAX_EMBEDDED};
use packlens_cursor::{Cursor, Parse};
use packlens_format::{Carved, Carver, File, Region, SpaceId, Verdict};

use crate::registry::FORMATS;

/// How many bytes are searched in one step, for whole files and for streams.
const FILE_STRIDE: usize = 1 << 20;
const STREAM_STRIDE: usize = 64 * 1024;
/// How many bytes the tests of false streams may go through, for each byte of the file, and for a
/// file of any size.
/// Only a file that is made to waste time gets there.
const EFFORT_PER_BYTE: usize = 64;
const BASE_EFFORT: usize = 64 << 20;

/// One search, of one file.
#[derive(Default)]
pub(crate) struct Carving {
    carvers: Vec<Box<dyn Carver>>,
    /// What has yet to be searched.
    regions: VecDeque<Region>,
    stride: usize,
    /// How many bytes the tests of candidates have gone through, and may go through.
    effort: usize,
    max_effort: usize,
    /// What has been found, in order.
    pub found: Vec<(SpaceId, Carved)>,
    /// The rest of the region in which a limit has ended the search.
    pub stopped_at: Option<Region>,
}

impl Carving {
    /// A search for whole files, such as movies.
    pub fn of_files() -> Self {
        let carvers = FORMATS
            .iter()
            .filter_map(|probe| probe.file_carver)
            .map(|new| new())
            .collect();
        Self {
            carvers,
            stride: FILE_STRIDE,
            max_effort: MAX_BYTES,
            ..Self::default()
        }
    }

    /// A search for packed streams in these `regions` of a file of `size` bytes.
    pub fn of_streams(regions: VecDeque<Region>, size: usize) -> Self {
        let carvers = FORMATS
            .iter()
            .filter_map(|probe| probe.stream_carver)
            .map(|new| new())
            .collect();
        let max_effort = size
            .saturating_mul(EFFORT_PER_BYTE)
            .saturating_add(BASE_EFFORT)
            .min(usize::MAX / 2);
        Self {
            carvers,
            regions,
            stride: STREAM_STRIDE,
            max_effort,
            ..Self::default()
        }
    }

    pub fn add_region(&mut self, region: Region) {
        if self.stopped_at.is_none() {
            self.regions.push_back(region);
        }
    }

    /// The offset that the search has reached. `None` once it is over.
    pub fn searching_at(&self) -> Option<usize> {
        self.regions.front().map(|region| region.bytes.start)
    }

    /// Whether these `bytes` of `space` lie inside something that has been found.
    pub fn covers(&self, space: SpaceId, bytes: &Range<usize>) -> bool {
        self.found.iter().any(|(other, carved)| {
            *other == space && carved.bytes.contains(&bytes.start) && bytes.end <= carved.bytes.end
        })
    }

    /// Searches a little further, and returns whether there was anything left to search.
    pub fn step(&mut self, file: File) -> bool {
        let Some(mut region) = self.regions.pop_front() else {
            return false;
        };
        region.bytes.start = self.search(&file.bytes(region.space)[..region.bytes.end], &region);
        if self.found.len() > MAX_EMBEDDED {
            self.stopped_at = self.found.pop().map(|(space, carved)| Region {
                space,
                bytes: carved.bytes,
            });
        } else if self.effort > self.max_effort
            && !(region.bytes.is_empty() && self.regions.is_empty())
        {
            self.stopped_at = Some(region);
        } else if !region.bytes.is_empty() {
            self.regions.push_front(region);
        }
        if self.stopped_at.is_some() {
            self.regions.clear();
        }
        if self.regions.is_empty() {
            self.found.sort_by_key(|(_, carved)| carved.is_listed_last);
        }
        true
    }

    /// Tests the candidates in the first stride of `region`, lowest first. Returns the offset to go
    /// on from.
    fn search(&mut self, bytes: &[u8], region: &Region) -> usize {
        let start = region.bytes.start;
        let mut end = region.bytes.end.min(start + self.stride);
        let effort_limit = self.effort + self.stride;
        let mut candidates: Vec<_> = self
            .carvers
            .iter()
            .map(|carver| carver.next_candidate(bytes, start..end))
            .collect();
        let mut last = start;
        while let Some((offset, index)) = candidates
            .iter()
            .zip(0..)
            .filter_map(|(next, index)| Some(((*next)?, index)))
            .min()
        {
            if offset > last && self.effort > effort_limit || self.found.len() > MAX_EMBEDDED {
                return offset;
            }
            last = offset;
            match self.carvers[index].verify(bytes, offset, &mut self.effort) {
                Verdict::Pending => return offset,
                Verdict::Rejected => {
                    candidates[index] = self.carvers[index].next_candidate(bytes, offset + 1..end);
                }
                Verdict::Found(carved) => {
                    let after = carved.bytes.end.max(offset + 1);
                    end = end.max(after);
                    self.found.push((region.space, carved));
                    for (candidate, carver) in candidates.iter_mut().zip(&self.carvers) {
                        if candidate.is_some_and(|candidate| candidate < after) {
                            *candidate = carver.next_candidate(bytes, after..end);
                        }
                    }
                }
            }
        }
        end
    }

    /// Why the search ended early, in a sentence. `what` is the plural of what it looks for.
    pub fn limit_message(&self, what: &str) -> Option<String> {
        let offset = self.stopped_at.as_ref()?.bytes.start;
        let reason = match self.found.len() {
            MAX_EMBEDDED => format!("it has found the limit of {}", Count(MAX_EMBEDDED, "")),
            _ => format!(
                "testing what looks like them has gone through {}",
                Count(self.effort, "byte")
            ),
        };
        Some(format!(
            "The search for {what} stops at 0x{offset:X}, since {reason}. The rest is not searched."
        ))
    }

    /// Lists the streams that were found, as overlays on the bytes that the file's own fields hold.
    pub fn describe(&self, c: &mut Cursor) -> Parse {
        const ABOUT: &str = "Packed data that lies inside this file.";
        if self.found.is_empty() || self.searching_at().is_some() {
            return Ok(());
        }
        c.repeat("Found", ABOUT, self.found.len() as u32, |c, index| {
            let (_, carved) = &self.found[index as usize];
            let Some((name, fields)) = &carved.fields else {
                return Ok(());
            };
            let offset = carved.bytes.start as u64;
            c.group(name, ABOUT, |c| {
                c.label(|| format!("at 0x{offset:X} · {}", carved.about));
                c.report_at(offset, carved.note.0, || note_message(carved));
                c.overlay(
                    "Reading",
                    "The bytes there, read as what they are.",
                    || Some(offset),
                    |c| fields(c),
                )
            })
        })
    }
}

/// The sentence that tells of `carved`.
pub(crate) fn note_message(carved: &Carved) -> String {
    format!(
        "At 0x{:X} lies {}: {}.",
        carved.bytes.start, carved.note.1, carved.about
    )
}
