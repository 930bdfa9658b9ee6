//! Finding movies in other data, also under a one-byte XOR.
//!
//! Three letters turn up by chance, so each candidate is decompressed, and has to show a stage and
//! tags.

use std::ops::{Range, RangeInclusive};

use packlens_base::Count;
use packlens_codec::prefilter::find_difference;
use packlens_codec::{Ending, Input, SLICE, Stream};
use packlens_format::{Carved, Carver, Storage, Verdict};

use crate::findings::MOVIE_INSIDE;
use crate::{Container, MovieHeader, Signature};

/// No player has had a version above 51.
const VERSIONS: RangeInclusive<u8> = 1..=63;
/// This much of a movie tells most chance signatures from real ones.
const HEAD: usize = 1024;
const TWIPS_IN_A_PIXEL: i32 = 20;
/// The effort of setting up a candidate, counted in bytes decompressed.
const SETUP_EFFORT: usize = 4096;

#[derive(Default)]
pub(super) struct MovieCarver {
    candidate: Option<Candidate>,
}

struct Candidate {
    key: u8,
    container: Container,
    stream: Option<Stream>,
    /// The file so far, without its XOR.
    file: Vec<u8>,
    is_promising: bool,
}

impl Carver for MovieCarver {
    fn next_candidate(&self, bytes: &[u8], offsets: Range<usize>) -> Option<usize> {
        // An XOR changes the letters of a signature, but not how its last two differ.
        let next = |from: usize| {
            let letters =
                |index: usize| bytes.get(from + index..bytes.len().min(offsets.end + index));
            Some(from + find_difference(letters(1)?, letters(2)?, [b'W' ^ b'S', b'F' ^ b'X'])?)
        };
        std::iter::successors(next(offsets.start), |last| next(last + 1))
            .find(|&offset| key(&bytes[offset..]).is_some())
    }

    fn verify(&mut self, bytes: &[u8], offset: usize, effort: &mut usize) -> Verdict {
        let Some(mut candidate) = self
            .candidate
            .take()
            .or_else(|| Candidate::new(&bytes[offset..]))
        else {
            return Verdict::Rejected;
        };
        let verdict = candidate.step(&bytes[offset..], offset);
        match verdict {
            Verdict::Pending => self.candidate = Some(candidate),
            _ => *effort += candidate.effort(),
        }
        verdict
    }
}

/// The XOR key under which `bytes` start with a signature and a version.
fn key(bytes: &[u8]) -> Option<u8> {
    let start: [u8; 4] = *bytes.first_chunk()?;
    b"WF"
        .iter()
        .map(|second_letter| start[1] ^ second_letter)
        .find(|key| {
            let plain = start.map(|byte| byte ^ key);
            Signature::of(&plain).is_some_and(|signature| !signature.is_encrypted())
                && VERSIONS.contains(&plain[3])
        })
}

impl Candidate {
    fn new(bytes: &[u8]) -> Option<Self> {
        let key = key(bytes)?;
        let file: Vec<_> = bytes.iter().take(HEAD).map(|byte| byte ^ key).collect();
        let container = Container::open(&file)?;
        let stream = container
            .stream(bytes.len())
            .map(Stream::without_reservation);
        (stream.is_some() || container.is_plain_movie()).then_some(Self {
            key,
            container,
            stream,
            file,
            is_promising: false,
        })
    }

    /// In bytes copied and decompressed. Filling LZMA's tables is much quicker than either.
    fn effort(&self) -> usize {
        let properties = self
            .container
            .lzma_settings()
            .and_then(|settings| settings.properties());
        let tables = properties.map_or(0, |properties| properties.probabilities() / 16);
        SETUP_EFFORT + self.file.len() + tables + self.stream.as_ref().map_or(0, Stream::produced)
    }

    /// Goes a slice further into the same `bytes`, which start at `offset`.
    fn step(&mut self, bytes: &[u8], offset: usize) -> Verdict {
        let declared = self.container.file_length().unwrap_or(0) as usize;
        let most = if self.stream.is_some() {
            bytes.len()
        } else {
            bytes.len().min(declared)
        };
        let input = Input {
            bytes: &self.file[..self.file.len().min(most)],
            complete: self.file.len() >= most,
        };
        let has_advanced = self
            .stream
            .as_mut()
            .is_some_and(|stream| stream.advance(input));
        let Some(movie) = self.stream.as_ref().map_or(Some(input), Stream::output) else {
            return Verdict::Rejected;
        };

        let can_be_whole = self.stream.is_some() || declared <= bytes.len();
        if !self.is_promising && (movie.complete || movie.bytes.len() >= HEAD) {
            self.is_promising = is_promising(movie.bytes, declared, can_be_whole);
            if !self.is_promising {
                return Verdict::Rejected;
            }
        }
        if movie.complete {
            let is_intact = self
                .stream
                .as_ref()
                .is_some_and(|stream| stream.ending() == Some(Ending::Marked));
            let is_movie = is_intact || is_convincing(movie.bytes, declared);
            return if is_movie {
                Verdict::Found(self.carved(offset, movie.bytes.len()))
            } else {
                Verdict::Rejected
            };
        }
        if !has_advanced {
            self.file.extend(
                bytes[self.file.len()..]
                    .iter()
                    .take(SLICE)
                    .map(|byte| byte ^ self.key),
            );
        }
        Verdict::Pending
    }

    fn carved(&self, offset: usize, movie_size: usize) -> Carved {
        let length = self
            .stream
            .as_ref()
            .map_or(movie_size, |stream| stream.used().end);
        let compressed = self
            .stream
            .as_ref()
            .map(|_| format!("{} → ", Count(length, "")))
            .unwrap_or_default();
        let (storage, xor) = match self.key {
            0 => (Storage::Plain, String::new()),
            key => (Storage::Xor(key), format!(", under XOR 0x{key:02X}")),
        };
        Carved {
            bytes: offset..offset + length,
            storage: Some(storage),
            about: format!(
                "{} · {compressed}{}{xor}",
                self.container.title(),
                Count(movie_size, "byte")
            ),
            file_name: "movie.swf",
            note: (MOVIE_INSIDE, "a movie"),
            fields: None,
            is_listed_last: false,
        }
    }
}

/// Authoring tools put the stage at the origin, which takes a dozen zero bits in the right place.
fn has_usual_stage(skim: &MovieHeader) -> bool {
    matches!(skim.stage, [0, 0, right, bottom] if right.min(bottom) >= TWIPS_IN_A_PIXEL)
}

/// With an unusual stage, only a whole movie can be convincing.
fn is_promising(start: &[u8], declared: usize, can_be_whole: bool) -> bool {
    MovieHeader::of(start).is_some_and(|skim| {
        let has_sound_tags = || {
            skim.tags().all(|tag| {
                let is_in_place = if tag.is_end() {
                    tag.body.end == declared
                } else {
                    tag.body.end <= declared
                };
                tag.is_known() && is_in_place
            })
        };
        has_usual_stage(&skim) || can_be_whole && has_sound_tags()
    })
}

/// Its tags lead to its declared end, or else it starts like any movie and may be cut short.
fn is_convincing(movie: &[u8], declared: usize) -> bool {
    MovieHeader::of(movie).is_some_and(|skim| {
        let starts_well = skim
            .tags()
            .next()
            .is_some_and(|tag| tag.is_known() && !tag.is_end());
        has_usual_stage(&skim) && starts_well
            || skim
                .tags()
                .last()
                .is_some_and(|tag| tag.body.end == declared)
    })
}
