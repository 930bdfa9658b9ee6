//! Making a damaged movie well-formed, by taking away as little as will do.

use crate::Skim;
use packlens_base::Count;

/// An empty stage, 12 frames a second, and no frames.
const BLANK_HEADER: [u8; 5] = [0, 0, 12, 0, 0];
const END: [u8; 2] = [0, 0];
const FILE_LENGTH: std::ops::Range<usize> = 4..8;

/// An uncompressed movie whose tags lead to an End that is its last, and whose FileLength is true.
pub struct Repaired {
    /// The movie.
    pub bytes: Vec<u8>,
    /// Each change, in a sentence.
    pub changes: Vec<String>,
}

/// `movie` is uncompressed, and has at least its first 8 bytes.
pub fn repair(movie: &[u8]) -> Repaired {
    let mut changes = Vec::new();
    let mut bytes = match Skim::of(movie) {
        Some(skim) => whole_tags(movie, &skim, &mut changes),
        None => {
            changes.push("The header was cut short. It now has an empty stage, and an End tag follows it.".to_owned());
            [&movie[..FILE_LENGTH.end], &BLANK_HEADER, &END].concat()
        }
    };
    let (length, field) = (bytes.len() as u32, &mut bytes[FILE_LENGTH]);
    let declared = u32::from_le_bytes(std::array::from_fn(|place| field[place]));
    if declared != length {
        field.copy_from_slice(&length.to_le_bytes());
        changes.push(format!("FileLength was {}, and is now {}.", Count(declared, ""), Count(length, "")));
    }
    Repaired { bytes, changes }
}

fn whole_tags(movie: &[u8], skim: &Skim, changes: &mut Vec<String>) -> Vec<u8> {
    let rest = |start: usize| Count(movie.len() - start, "byte");
    let kept = match skim.tags().last() {
        Some(end) if end.is_end() => {
            if end.body.start < movie.len() {
                changes.push(format!(
                    "Dropped {} after the End tag, from 0x{:X}.",
                    rest(end.body.start),
                    end.body.start
                ));
            }
            if movie[end.start..end.body.start] != END {
                changes.push(format!("Gave the End tag at 0x{:X} its usual two bytes.", end.start));
            }
            return [&movie[..end.start], &END].concat();
        }
        Some(cut) if cut.body.end > movie.len() => {
            changes.push(format!(
                "Dropped the {} tag at 0x{:X}, which is cut short after {}.",
                cut.name(),
                cut.start,
                rest(cut.start)
            ));
            cut.start
        }
        whole => {
            let end = whole.map_or(skim.tags_start, |tag| tag.body.end);
            if end < movie.len() {
                changes.push(format!("Dropped the tag at 0x{end:X}, whose header is cut short after {}.", rest(end)));
            }
            end
        }
    };
    changes.push(format!("Added an End tag at 0x{kept:X}."));
    [&movie[..kept], &END].concat()
}
