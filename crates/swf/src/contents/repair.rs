//! Making a damaged movie well-formed, by removing as little as possible.

use std::ops::Range;

use packlens_base::Count;
use packlens_cursor::Mark;
use packlens_cursor::limits::MAX_DEPTH;

use crate::tags::{DEFINE_SPRITE, EXPORTER_INFO, exporter_version};
use crate::{MovieHeader, Signature};

/// An empty stage, 12 frames a second, and no frames.
const BLANK_HEADER: [u8; 5] = [0, 0, 12, 0, 0];
const END_TAG: [u8; 2] = [0, 0];
const FILE_LENGTH: Range<usize> = 4..8;
/// The first word of a DefineSprite tag whose length follows in 4 bytes.
const LONG_SPRITE_HEADER: [u8; 2] = (DEFINE_SPRITE << 6 | 0x3F).to_le_bytes();
/// A sprite's id and frame count, which come before its tags.
const SPRITE_FIELDS_SIZE: usize = 4;
/// From this version of Scaleform's exporter, FileLength includes the header, as it does in SWF.
const EXPORTER_2_0: u16 = 0x200;

/// An uncompressed movie that ends with its End tag, and whose FileLength is true.
pub struct Repaired {
    /// The movie.
    pub bytes: Vec<u8>,
    /// Each change, in a sentence.
    pub changes: Vec<String>,
}

/// Repairs `movie`, which is uncompressed and has at least its first 8 bytes.
pub fn repair(movie: &[u8]) -> Repaired {
    let mut repaired = Repaired {
        bytes: Vec::new(),
        changes: Vec::new(),
    };
    if let Some(skim) = MovieHeader::of(movie) {
        repaired.bytes.extend(&movie[..skim.tags_start]);
        repaired.copy_timeline(movie, &skim, skim.tags_start, 0);
    } else {
        repaired.bytes = [&movie[..FILE_LENGTH.end], &BLANK_HEADER, &END_TAG].concat();
        let change =
            "The header was cut short. It now has an empty stage, and an End tag follows it.";
        repaired.changes.push(change.to_owned());
    }
    repaired.correct_file_length(movie);
    repaired
}

impl Repaired {
    /// Copies the whole tags of the timeline at `start`, which lies inside `depth` sprites, and
    /// ends it with an End tag.
    fn copy_timeline(&mut self, movie: &[u8], skim: &MovieHeader, start: usize, depth: usize) {
        let rest = |start: usize| Count(movie.len() - start, "byte");
        match skim.tags_from(start).last() {
            Some(end) if end.is_end() => {
                let after = end.body.start;
                if after < movie.len() {
                    self.changes.push(format!(
                        "Dropped {} after the End tag, from 0x{after:X}.",
                        rest(after)
                    ));
                }
                if movie[end.start..after] != END_TAG {
                    self.changes.push(format!(
                        "Gave the End tag at 0x{:X} its usual two bytes.",
                        end.start
                    ));
                }
                self.bytes.extend(&movie[start..end.start]);
                self.bytes.extend(END_TAG);
                return;
            }
            Some(cut) if cut.body.end > movie.len() => {
                self.bytes.extend(&movie[start..cut.start]);
                let has_tags =
                    cut.code == DEFINE_SPRITE && cut.body.start + SPRITE_FIELDS_SIZE <= movie.len();
                if has_tags && depth < MAX_DEPTH {
                    let change = format!(
                        "Shortened the DefineSprite tag at 0x{:X} to its whole tags.",
                        cut.start
                    );
                    self.changes.push(change);
                    self.copy_cut_sprite(movie, skim, cut.body.start, depth);
                } else {
                    self.changes.push(format!(
                        "Dropped the {} tag at 0x{:X}, which is cut short after {}.",
                        cut.name(),
                        cut.start,
                        rest(cut.start)
                    ));
                }
            }
            last_whole => {
                let end = last_whole.map_or(start, |tag| tag.body.end);
                if end < movie.len() {
                    let change = format!(
                        "Dropped the tag at 0x{end:X}, whose header is cut short after {}.",
                        rest(end)
                    );
                    self.changes.push(change);
                }
                self.bytes.extend(&movie[start..end]);
            }
        }
        self.changes
            .push(format!("Added an End tag at 0x{:X}.", self.bytes.len()));
        self.bytes.extend(END_TAG);
    }

    fn copy_cut_sprite(
        &mut self,
        movie: &[u8],
        skim: &MovieHeader,
        body_start: usize,
        depth: usize,
    ) {
        self.bytes.extend(LONG_SPRITE_HEADER);
        let length_field = self.bytes.len()..self.bytes.len() + 4;
        self.bytes.resize(length_field.end, 0);
        let tags_start = body_start + SPRITE_FIELDS_SIZE;
        self.bytes.extend(&movie[body_start..tags_start]);
        self.copy_timeline(movie, skim, tags_start, depth + 1);
        let length = (self.bytes.len() - length_field.end) as u32;
        self.bytes[length_field].copy_from_slice(&length.to_le_bytes());
    }

    fn correct_file_length(&mut self, original: &[u8]) {
        let declared = u32::from_le_bytes(std::array::from_fn(|index| {
            original[FILE_LENGTH.start + index]
        }));
        let uncounted = if file_length_omits_header(original, declared) {
            FILE_LENGTH.end
        } else {
            0
        };
        let length = (self.bytes.len() - uncounted) as u32;
        if declared != length {
            self.bytes[FILE_LENGTH].copy_from_slice(&length.to_le_bytes());
            self.changes.push(format!(
                "FileLength was {}, and is now {}.",
                Count(declared, ""),
                Count(length, "")
            ));
        }
    }
}

/// Scaleform's exporters before 2.0 do not count the first 8 bytes.
fn file_length_omits_header(movie: &[u8], declared: u32) -> bool {
    let Some(signature) = Signature::of(movie).filter(|signature| signature.is_scaleform()) else {
        return false;
    };
    if signature.fits(declared, movie.len()) {
        return declared as usize != movie.len();
    }
    let exporter_info = MovieHeader::of(movie)
        .and_then(|skim| skim.tags().next())
        .filter(|tag| tag.code == EXPORTER_INFO);
    let version = exporter_info.and_then(|tag| {
        Mark::from(movie)
            .at(tag.body.start as u64)
            .read(exporter_version)
    });
    version.is_some_and(|version| version < EXPORTER_2_0)
}
