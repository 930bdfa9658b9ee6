//! Packing with the least bits that the tokens allow.
//!
//! Every token's cost is fixed, so the cheapest parse is a shortest path. It is found over the
//! mirrored data, where matches reach back, as the decoder sees them.

use std::io;
use std::ops::RangeInclusive;

use crate::Encoder;

const SHORT_RUNS: RangeInclusive<usize> = 1..=8;
const LONG_RUNS: RangeInclusive<usize> = 9..=264;
const MAX_LENGTH: usize = 256;
const MAX_OFFSET: usize = 4095;
/// For the lengths 2, 3 and 4: the prefix, its width, and the width of the offset.
const SHORT_MATCHES: [(u32, u32, u32); 3] = [(0b01, 2, 8), (0b100, 3, 9), (0b101, 3, 10)];

/// The matches that start at one position.
#[derive(Clone, Copy, Default)]
struct Matches {
    /// The nearest offset that gives 2, 3 and 4 bytes, or 0.
    nearest: [u16; 3],
    longest: u16,
    longest_offset: u16,
}

#[derive(Clone, Copy)]
enum Choice {
    Literals,
    Short { offset: u16 },
    Long { offset: u16 },
}

/// How many positions one step takes through one pass. Each may be compared with a whole window.
const STEP: usize = 1024;

/// Packs data that is not empty, nor longer than 256 MiB. It makes three passes, in steps: for the
/// matches, for the costs and for the tokens.
#[derive(Default)]
pub struct BytekillerEncoder {
    /// It is mirrored before the first pass.
    data: Vec<u8>,
    finder: MatchFinder,
    matches: Vec<Matches>,
    /// For each position from `costed_from` on, the least bits from there to the end.
    bits_from: Vec<u32>,
    costed_from: usize,
    writer: Option<BitWriter>,
    written: usize,
}

impl BytekillerEncoder {
    fn find_matches(&mut self) {
        let size = self.data.len();
        if self.matches.is_empty() {
            self.data.reverse();
            self.bits_from = vec![0; size + 1];
            self.costed_from = size;
        }
        let positions = (self.matches.len()..size).take(STEP);
        let found = positions.map(|position| self.finder.matches_at(&self.data, position));
        self.matches.extend(found);
    }

    fn find_costs(&mut self) {
        for position in (0..self.costed_from).rev().take(STEP) {
            self.bits_from[position] =
                cheapest(self.matches[position], &self.bits_from[position..]).0;
            self.costed_from = position;
        }
    }

    fn write_tokens(&mut self) {
        let writer = self
            .writer
            .get_or_insert_with(|| BitWriter::new(self.bits_from[0]));
        let end = self.data.len().min(self.written + STEP);
        while self.written < end {
            let position = self.written;
            let (_, length, choice) = cheapest(self.matches[position], &self.bits_from[position..]);
            writer.token(choice, &self.data[position..][..length]);
            self.written += length;
        }
    }
}

impl Encoder for BytekillerEncoder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.data.write(bytes)
    }

    fn catch_up(&mut self) -> f32 {
        let size = self.data.len();
        if self.matches.len() < size {
            self.find_matches();
        } else if self.costed_from > 0 {
            self.find_costs();
        } else if self.written < size {
            self.write_tokens();
        } else {
            return 1.0;
        }
        // The first pass takes most of the time.
        let done = 6 * self.matches.len() + 2 * (size - self.costed_from) + self.written;
        done as f32 / (10 * size) as f32
    }

    fn is_deferred(&self) -> bool {
        true
    }

    /// The stream, first chunk included.
    fn finish(mut self: Box<Self>) -> io::Result<Vec<u8>> {
        while self.catch_up() < 1.0 {}
        let writer = self.writer.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(writer.finish())
    }
}

/// The least bits from here to the end, and the length and kind of the token that starts that way.
fn cheapest(matches: Matches, bits_from: &[u32]) -> (u32, usize, Choice) {
    let mut best = (u32::MAX, 0, Choice::Literals);
    let mut consider = |lengths: RangeInclusive<usize>, fixed: u32, per_byte: u32, choice| {
        let first = *lengths.start();
        let rest = bits_from.get(*lengths.start()..).unwrap_or_default();
        let totals = rest
            .iter()
            .take(lengths.count())
            .zip(first as u32..)
            .map(|(after, length)| fixed + per_byte * length + after);
        // The least alone is found many at a time. Where it is matters only when it wins.
        if let Some(least) = totals.clone().min().filter(|&least| least < best.0) {
            best = (
                least,
                first + totals.take_while(|&total| total != least).count(),
                choice,
            );
        }
    };
    for (length, (offset, (_, prefix_width, offset_width))) in
        (2..).zip(matches.nearest.into_iter().zip(SHORT_MATCHES))
    {
        if (1..1 << offset_width).contains(&offset) {
            consider(
                length..=length,
                prefix_width + offset_width,
                0,
                Choice::Short { offset },
            );
        }
    }
    consider(
        2..=matches.longest.into(),
        23,
        0,
        Choice::Long {
            offset: matches.longest_offset,
        },
    );
    consider(SHORT_RUNS, 5, 8, Choice::Literals);
    consider(LONG_RUNS, 11, 8, Choice::Literals);
    best
}

/// Chains of the positions that start with the same two bytes, nearest first.
struct MatchFinder {
    latest: Vec<usize>,
    earlier: Vec<usize>,
}

const NONE: usize = usize::MAX;

impl Default for MatchFinder {
    fn default() -> Self {
        Self {
            latest: vec![NONE; 1 << 16],
            earlier: vec![NONE; MAX_OFFSET + 1],
        }
    }
}

impl MatchFinder {
    /// It must be given each position in turn.
    fn matches_at(&mut self, data: &[u8], position: usize) -> Matches {
        let mut matches = Matches::default();
        let ahead = &data[position..data.len().min(position + MAX_LENGTH)];
        let Some(&pair) = ahead.first_chunk() else {
            return matches;
        };
        let latest = &mut self.latest[usize::from(u16::from_be_bytes(pair))];
        let mut candidate = std::mem::replace(latest, position);
        self.earlier[position % (MAX_OFFSET + 1)] = candidate;

        let mut longest = 1;
        while candidate != NONE && position - candidate <= MAX_OFFSET && longest < ahead.len() {
            if data[candidate + longest] == ahead[longest] {
                let pairs = ahead.iter().zip(&data[candidate..]);
                let length = pairs.take_while(|(a, b)| a == b).count();
                if length > longest {
                    let offset = (position - candidate) as u16;
                    matches.nearest[(longest - 1).min(3)..(length - 1).min(3)].fill(offset);
                    matches.longest = length as u16;
                    matches.longest_offset = offset;
                    longest = length;
                }
            }
            candidate = self.earlier[candidate % (MAX_OFFSET + 1)];
        }
        matches
    }
}

/// Fills longs in reading order. The first holds what is left over when the others are full.
struct BitWriter {
    longs: Vec<u32>,
    filled: u32,
    capacity: u32,
}

impl BitWriter {
    fn new(total_bits: u32) -> Self {
        Self {
            longs: vec![1 << (total_bits % 32)],
            filled: 0,
            capacity: total_bits % 32,
        }
    }

    fn token(&mut self, choice: Choice, bytes: &[u8]) {
        let length = bytes.len() as u32;
        match choice {
            Choice::Short { offset } => {
                let (prefix, prefix_width, offset_width) = SHORT_MATCHES[bytes.len() - 2];
                self.field(
                    prefix << offset_width | u32::from(offset),
                    prefix_width + offset_width,
                );
            }
            Choice::Long { offset } => {
                self.field(0b110 << 20 | (length - 1) << 12 | u32::from(offset), 23);
            }
            Choice::Literals => {
                if SHORT_RUNS.contains(&bytes.len()) {
                    self.field(length - 1, 5);
                } else {
                    self.field(0b111 << 8 | (length - 9), 11);
                }
                for &byte in bytes.iter() {
                    self.field(byte.into(), 8);
                }
            }
        }
    }

    fn field(&mut self, value: u32, width: u32) {
        for place in (0..width).rev() {
            if self.filled == self.capacity {
                self.longs.push(0);
                (self.filled, self.capacity) = (0, 32);
            }
            *self.longs.last_mut().expect("the first chunk") |= (value >> place & 1) << self.filled;
            self.filled += 1;
        }
    }

    fn finish(self) -> Vec<u8> {
        self.longs
            .into_iter()
            .rev()
            .flat_map(u32::to_be_bytes)
            .collect()
    }
}
