//! Whether a signature is the start of a movie. Three letters turn up by chance, so the movie has to be unpacked.

use packlens_codec::{Ending, Input, SLICE};
use packlens_swf::{Container, Signature, Skim};

/// No player has had a version above 51.
const VERSIONS: std::ops::RangeInclusive<u8> = 1..=63;
/// So much of a movie tells most chance from the real thing.
const HEAD: usize = 1024;
const TWIPS_IN_A_PIXEL: i32 = 20;

pub(super) struct Trial {
    pub key: u8,
    container: Container,
    /// The file so far, without its XOR.
    file: Vec<u8>,
    is_promising: bool,
}

pub(super) enum Verdict {
    Open,
    False,
    Movie { length: usize, description: String },
}

impl Trial {
    /// `None` unless `bytes` start with a header, under some key.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        [b'W', b'F'].into_iter().find_map(|second_letter| {
            let &[a, b, c, version] = bytes.first_chunk()?;
            let key = b ^ second_letter;
            Signature::of(&[a ^ key, b ^ key, c ^ key]).filter(|signature| !signature.is_encrypted())?;
            let file: Vec<_> = VERSIONS
                .contains(&(version ^ key))
                .then(|| bytes.iter().take(HEAD).map(|byte| byte ^ key).collect())?;
            Some(Self { key, container: Container::open(&file, file.len())?, file, is_promising: false })
        })
    }

    /// In bytes copied and unpacked. Filling LZMA's tables is much quicker than either.
    pub fn effort(&self) -> usize {
        let stream = self.container.stream();
        let tables = stream.and_then(|stream| stream.lzma()).map_or(0, |properties| properties.probabilities() / 16);
        self.file.len() + tables + stream.map_or(0, |stream| stream.output_size())
    }

    /// Goes a slice further into the same `bytes`.
    pub fn step(&mut self, bytes: &[u8]) -> Verdict {
        let declared = self.container.file_length().unwrap_or(0) as usize;
        let most = if self.container.is_plain_movie() { bytes.len().min(declared) } else { bytes.len() };
        let input = Input { bytes: &self.file[..self.file.len().min(most)], complete: self.file.len() >= most };
        let has_unpacked = self.container.unpack(input);
        let Some(movie) = self.container.movie(input) else { return Verdict::False };

        if !self.is_promising && (movie.complete || movie.bytes.len() >= HEAD) {
            self.is_promising = is_promising(movie.bytes, declared);
            if !self.is_promising {
                return Verdict::False;
            }
        }
        if movie.complete {
            let (stream, length) = (self.container.stream(), input.bytes.len());
            let length = stream.map_or(length, |stream| stream.used().end);
            let is_intact = stream.is_some_and(|stream| stream.ending() == Some(Ending::Marked));
            return match is_intact || is_convincing(movie.bytes, declared) {
                true => Verdict::Movie { length, description: self.container.description(input, length) },
                false => Verdict::False,
            };
        }
        if !has_unpacked {
            self.file.extend(bytes[self.file.len()..].iter().take(SLICE).map(|byte| byte ^ self.key));
        }
        Verdict::Open
    }
}

/// Authoring tools put the stage at the origin, which takes a dozen zero bits in the right place.
fn has_usual_stage(skim: &Skim) -> bool {
    matches!(skim.stage, [0, 0, right, bottom] if right.min(bottom) >= TWIPS_IN_A_PIXEL)
}

fn is_promising(start: &[u8], declared: usize) -> bool {
    Skim::of(start).is_some_and(|skim| {
        has_usual_stage(&skim) || skim.tags().all(|tag| tag.is_known() && (!tag.is_end() || tag.body.end == declared))
    })
}

/// Its tags lead to its declared end, or else it starts like any movie and may be cut short.
fn is_convincing(movie: &[u8], declared: usize) -> bool {
    Skim::of(movie).is_some_and(|skim| {
        let starts_well = skim.tags().next().is_some_and(|tag| tag.is_known() && !tag.is_end());
        has_usual_stage(&skim) && starts_well || skim.tags().last().is_some_and(|tag| tag.body.end == declared)
    })
}
