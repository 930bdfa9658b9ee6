//! Runs of printable characters in bytes without structure, as the `strings` tool finds them.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16LE, WINDOWS_1252};
use packlens_base::Count;
use packlens_base::limits::MAX_LISTED;
use packlens_cursor::{FindingKind, Index};

use crate::{Contents, File, INVENTORY_FULL, Region, SpaceId, StringSpan};

/// Among random bytes, a run this long starts at 1 offset in 4,000.
const MIN_RUN: usize = 8;

/// A run of printable characters.
#[derive(Clone)]
pub struct Run {
    /// Its offsets.
    pub bytes: Range<u32>,
    /// Whether each character is followed by a zero byte.
    pub is_utf16: bool,
}

/// The runs in this `range` of `bytes`, in order. It stops once it has `most`.
pub fn runs(bytes: &[u8], range: Range<usize>, most: usize) -> Vec<Run> {
    let mut runs = Vec::new();
    add_runs(&mut runs, bytes, range.clone(), most, |[byte]| {
        is_printable(byte)
    });
    for start in [range.start, range.end.min(range.start + 1)] {
        add_runs(&mut runs, bytes, start..range.end, most, |[low, high]| {
            is_printable(low) && high == 0
        });
    }
    runs.sort_by_key(|run| run.bytes.start);
    runs
}

fn is_printable(byte: u8) -> bool {
    (b' '..=b'~').contains(&byte)
}

/// Like [`runs`], and words keep their accents in Latin-1.
fn runs_with_accents(bytes: &[u8], range: Range<usize>, most: usize) -> Vec<Run> {
    let is_accented = |byte| matches!(byte, 0xA9 | 0xC0..=0xD6 | 0xD8..=0xF6 | 0xF8..=0xFD);
    let mut accented = Vec::new();
    add_runs(&mut accented, bytes, range.clone(), most, |[byte]| {
        is_printable(byte) || is_accented(byte)
    });
    accented.retain(|run| is_prose(&bytes[run.bytes.start as usize..run.bytes.end as usize]));

    let mut all = runs(bytes, range, most);
    all.retain(|run| {
        let after = accented.partition_point(|whole| whole.bytes.start <= run.bytes.start);
        run.is_utf16
            || accented[..after]
                .last()
                .is_none_or(|whole| whole.bytes.end < run.bytes.end)
    });
    all.append(&mut accented);
    all.sort_by_key(|run| run.bytes.start);
    all.truncate(most);
    all
}

/// Whether `text` has accents, and is words. A quarter of all bytes are accented letters, so noise
/// has many, among punctuation and capitals.
fn is_prose(text: &[u8]) -> bool {
    let count = |test: fn(&u8) -> bool| text.iter().filter(|byte| test(byte)).count();
    let accents = count(|byte| !byte.is_ascii());
    let letters = count(|byte| byte.is_ascii_alphanumeric() || *byte == b' ');
    let has_odd_case = text.windows(2).any(|pair| {
        let [first, second] = [pair[0], pair[1]].map(char::from);
        first.is_lowercase() && second.is_uppercase() && !pair.is_ascii()
    });
    accents > 0
        && 3 * accents <= text.len()
        && 4 * letters >= 3 * (text.len() - accents)
        && !has_odd_case
}

fn add_runs<const N: usize>(
    runs: &mut Vec<Run>,
    bytes: &[u8],
    range: Range<usize>,
    most: usize,
    is_printable: impl Fn([u8; N]) -> bool,
) {
    let units = bytes[range.clone()].as_chunks().0;
    let is_noise = |&unit: &_| !is_printable(unit);
    let offset = |unit: usize| (range.start + N * unit) as u32;
    let mut start = 0;
    // Looking from the end of the shortest run backwards passes over most noise without reading it.
    while let Some(shortest) = units
        .get(start..start + MIN_RUN)
        .filter(|_| runs.len() < most)
    {
        let noise = shortest.iter().rposition(is_noise).unwrap_or_else(|| {
            let length = units[start..]
                .iter()
                .position(is_noise)
                .unwrap_or(units.len() - start);
            runs.push(Run {
                bytes: offset(start)..offset(start + length),
                is_utf16: N == 2,
            });
            length
        });
        start += noise + 1;
    }
}

/// The inventory of data that has only runs of text.
pub struct PlainText {
    region: Region,
    runs: Vec<Run>,
}

impl PlainText {
    /// An empty inventory of `region`.
    pub fn new(region: Region) -> Self {
        Self {
            region,
            runs: Vec::new(),
        }
    }
}

impl Contents for PlainText {
    fn space(&self) -> SpaceId {
        self.region.space
    }

    fn step(&mut self, file: File, _: &mut Index) -> bool {
        self.runs = runs_with_accents(
            file.bytes(self.space()),
            self.region.bytes.clone(),
            MAX_LISTED,
        );
        false
    }

    fn findings(&self) -> Vec<(&'static FindingKind, String)> {
        let message = || format!("Only the first {} are listed.", Count(MAX_LISTED, "string"));
        Vec::from_iter((self.runs.len() == MAX_LISTED).then(|| (INVENTORY_FULL, message())))
    }

    fn string_count(&self) -> usize {
        self.runs.len()
    }

    fn string_span(&self, number: usize) -> StringSpan {
        let Range { start, end } = self.runs[number].bytes;
        StringSpan {
            bytes: start as usize..end as usize,
            is_composed: false,
        }
    }

    fn string<'a>(&'a self, file: File<'a>, number: usize) -> Cow<'a, str> {
        let encoding: &Encoding = if self.runs[number].is_utf16 {
            UTF_16LE
        } else {
            WINDOWS_1252
        };
        encoding
            .decode_without_bom_handling(&file.bytes(self.space())[self.string_span(number).bytes])
            .0
    }
}
