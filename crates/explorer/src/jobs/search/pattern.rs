//! Bytes with wildcards, which also stand for text in any case.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use packlens_base::spaced_hex;
use packlens_codec::prefilter::find_pair;

/// How many bytes on either side of a match are shown with it.
const TEXT_CONTEXT: usize = 48;
const HEX_CONTEXT: usize = 4;

pub(super) struct Pattern {
    /// Each byte, with a mask of the bits that count.
    bytes: Vec<(u8, u8)>,
    /// For each letter whose cases differ in more than one bit, its offset and both its spellings.
    letters: Vec<(usize, [Vec<u8>; 2])>,
    /// `None` if it is no text.
    encoding: Option<&'static Encoding>,
}

impl Pattern {
    pub fn of_bytes(bytes: &[(u8, u8)]) -> Self {
        Self {
            bytes: bytes.to_vec(),
            letters: Vec::new(),
            encoding: None,
        }
    }

    /// One for each different way to store `text`: in the file's `own` encoding, in UTF-8 and in
    /// UTF-16.
    pub fn of_text(text: &str, own: &'static Encoding) -> Vec<Self> {
        let mut patterns: Vec<_> = [own, UTF_8, UTF_16LE, UTF_16BE]
            .into_iter()
            .filter_map(|encoding| Self::encoded(text, encoding))
            .collect();
        patterns.dedup_by(|a, b| a.bytes == b.bytes);
        patterns
    }

    fn encoded(text: &str, encoding: &'static Encoding) -> Option<Self> {
        let mut pattern = Self {
            encoding: Some(encoding),
            ..Self::of_bytes(&[])
        };
        for letter in text.chars() {
            let typed = encode(&letter.to_string(), encoding)?;
            let other = if letter.is_lowercase() {
                letter.to_uppercase().to_string()
            } else {
                letter.to_lowercase().to_string()
            };
            let other = encode(&other, encoding)
                .filter(|other| other.len() == typed.len())
                .unwrap_or(typed.clone());
            let masked: Vec<_> = typed
                .iter()
                .zip(&other)
                .map(|(a, b)| (a & b, !(a ^ b)))
                .collect();
            if masked
                .iter()
                .map(|(_, mask)| mask.count_zeros())
                .sum::<u32>()
                > 1
            {
                pattern.letters.push((pattern.bytes.len(), [typed, other]));
            }
            pattern.bytes.extend(masked);
        }
        Some(pattern)
    }

    pub fn is_big_endian(&self) -> bool {
        self.encoding == Some(UTF_16BE)
    }

    /// Each match that starts at one of `offsets`.
    pub fn matches(&self, bytes: &[u8], offsets: Range<usize>) -> Vec<Range<usize>> {
        // Zeros are everywhere, so they make a poor prefilter.
        let worth = |&place: &usize| (self.bytes[place].1 != 0, self.bytes[place].0 != 0);
        let places = 0..self.bytes.len();
        let first = places.clone().rev().max_by_key(worth).unwrap_or(0);
        let last = places.max_by_key(worth).unwrap_or(0);
        let end = offsets
            .end
            .min((bytes.len() + 1).saturating_sub(self.bytes.len()));
        let next = |from: usize| {
            let [near, far] =
                [first, last].map(|place| bytes.get(from + place..end + place).unwrap_or_default());
            Some(from + find_pair(near, far, [self.bytes[first], self.bytes[last]])?)
        };
        let extents = std::iter::successors(next(offsets.start), |last| next(last + 1))
            .map(|start| start..start + self.bytes.len());
        extents
            .filter(|extent| self.is(&bytes[extent.clone()]))
            .collect()
    }

    fn is(&self, here: &[u8]) -> bool {
        here.iter()
            .zip(&self.bytes)
            .all(|(byte, (value, mask))| byte & mask == *value)
            && self
                .letters
                .iter()
                .all(|(offset, cases)| cases.iter().any(|case| here[*offset..].starts_with(case)))
    }

    /// A match with a little of what is round it, and where in that the match is.
    pub fn context(&self, bytes: &[u8], found: &Range<usize>) -> (String, Range<usize>) {
        let most = if self.encoding.is_some() {
            TEXT_CONTEXT
        } else {
            HEX_CONTEXT
        };
        // An even number of bytes keeps UTF-16 in step.
        let before = &bytes[found.start - most.min(found.start & !1)..found.start];
        let parts = [
            before,
            &bytes[found.clone()],
            &bytes[found.end..bytes.len().min(found.end + most)],
        ];
        let [before, middle, after] = match self.encoding {
            Some(encoding) => {
                let [before, middle, after] =
                    parts.map(|part| encoding.decode_without_bom_handling(part).0);
                // Any two bytes are some letter in UTF-16, so round Latin text only more of that
                // counts.
                let is_latin = !encoding.is_ascii_compatible() && middle.is_ascii();
                let is_noise = |letter: char| {
                    letter.is_control() || letter == '\u{FFFD}' || is_latin && letter > '\u{24F}'
                };
                [
                    before.rsplit(is_noise).next(),
                    Some(&middle),
                    after.split(is_noise).next(),
                ]
                .map(|part| part.unwrap_or_default().to_owned())
            }
            None => [
                format!("{} ", spaced_hex(parts[0])).trim_start().into(),
                spaced_hex(parts[1]),
                format!(" {}", spaced_hex(parts[2])).trim_end().into(),
            ],
        };
        (
            format!("{before}{middle}{after}"),
            before.len()..before.len() + middle.len(),
        )
    }
}

/// `None` if the encoding lacks a letter.
fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let order = if encoding == UTF_16LE {
            u16::to_le_bytes
        } else {
            u16::to_be_bytes
        };
        return Some(text.encode_utf16().flat_map(order).collect());
    }
    let (bytes, _, is_lossy) = encoding.encode(text);
    (!is_lossy).then(|| bytes.into_owned())
}
