//! Putting bits in the place of others, and where that moves the rest.

use std::ops::Range;

/// Bits, highest first.
#[derive(Clone, Default)]
pub(super) struct BitString {
    bytes: Vec<u8>,
    length: u64,
}

impl BitString {
    /// The lowest `width` bits of `value`.
    pub fn number(value: i64, width: u64) -> Self {
        let mut bits = Self::default();
        for bit in (0..width).rev() {
            bits.push(value >> bit & 1 == 1);
        }
        bits
    }

    fn push(&mut self, bit: bool) {
        if self.length.is_multiple_of(8) {
            self.bytes.push(0);
        }
        self.bytes[(self.length / 8) as usize] |= u8::from(bit) << (7 - self.length % 8);
        self.length += 1;
    }

    /// Appends these `bits` of `source`.
    pub fn copy(&mut self, source: &[u8], mut bits: Range<u64>) {
        let bit_at = |position: u64| source[(position / 8) as usize] >> (7 - position % 8) & 1 == 1;
        while !self.length.is_multiple_of(8)
            && let Some(position) = bits.next()
        {
            self.push(bit_at(position));
        }
        let whole = (bits.end - bits.start) / 8;
        let rest = &source[(bits.start / 8) as usize..];
        match bits.start % 8 {
            0 => self.bytes.extend_from_slice(&rest[..whole as usize]),
            shift => {
                let pairs = rest.windows(2).take(whole as usize);
                self.bytes
                    .extend(pairs.map(|pair| pair[0] << shift | pair[1] >> (8 - shift)));
            }
        }
        self.length += 8 * whole;
        for position in bits.start + 8 * whole..bits.end {
            self.push(bit_at(position));
        }
    }
}

impl From<Vec<u8>> for BitString {
    fn from(bytes: Vec<u8>) -> Self {
        Self {
            length: 8 * bytes.len() as u64,
            bytes,
        }
    }
}

/// The `new` bits take the place of the `old` ones.
#[derive(Clone)]
pub(super) struct Splice {
    pub old: Range<u64>,
    pub new: BitString,
}

impl Splice {
    /// How many bits it adds.
    pub fn growth(&self) -> i64 {
        self.new.length as i64 - (self.old.end - self.old.start) as i64
    }
}

/// Sorts by position. Insertions at one position keep their order.
pub(super) fn sort(splices: &mut [Splice]) {
    splices.sort_by_key(|splice| (splice.old.start, splice.old.end));
}

/// `data` after sorted `splices`. `None` if they overlap, or leave a part of a byte.
pub(super) fn apply(data: &[u8], splices: &[Splice]) -> Option<Vec<u8>> {
    let size = 8 * data.len() as u64;
    let new_size = size.checked_add_signed(splices.iter().map(Splice::growth).sum())?;
    let mut result = BitString::from(Vec::with_capacity((new_size / 8) as usize));
    let mut position = 0;
    for Splice { old, new } in splices {
        if old.start < position {
            return None;
        }
        result.copy(data, position..old.start);
        result.copy(&new.bytes, 0..new.length);
        position = old.end;
    }
    result.copy(data, position..size);
    new_size.is_multiple_of(8).then_some(result.bytes)
}

/// The bits that sorted `splices` take up afterwards.
pub(super) fn new_ranges(splices: &[Splice]) -> Vec<Range<u64>> {
    let mut shift = 0;
    let moved = |splice: &Splice| {
        let start = splice.old.start.wrapping_add_signed(shift);
        shift += splice.growth();
        start..start + splice.new.length
    };
    splices.iter().map(moved).collect()
}

/// How far each position moves: the splices that change their size, each with the growth up to its end.
#[derive(Default, PartialEq)]
pub(super) struct Shifts(Vec<(Range<u64>, i64)>);

impl Shifts {
    /// Those of sorted `splices`.
    pub fn of(splices: &[Splice]) -> Self {
        let mut total = 0;
        let resizing = splices.iter().filter(|splice| splice.growth() != 0);
        let with_total = |splice: &Splice| {
            total += splice.growth();
            (splice.old.clone(), total)
        };
        Self(resizing.map(with_total).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many bits the end of something at `position` moves. What is inserted there lies before it.
    /// `None` if it is inside a splice.
    pub fn of_end(&self, position: u64) -> Option<i64> {
        self.after(
            self.0.partition_point(|(old, _)| old.end <= position),
            position,
        )
    }

    /// Like [`Self::of_end`], but what is inserted there lies after it.
    pub fn of_start(&self, position: u64) -> Option<i64> {
        self.after(
            self.0
                .partition_point(|(old, _)| old.end <= position && old.start < position),
            position,
        )
    }

    fn after(&self, count: usize, position: u64) -> Option<i64> {
        let is_inside = self
            .0
            .get(count)
            .is_some_and(|(old, _)| old.start < position);
        (!is_inside).then(|| self.0[..count].last().map_or(0, |&(_, total)| total))
    }

    /// Whether `bits` become more or fewer, other than by going as a whole.
    pub fn resizes(&self, bits: &Range<u64>) -> bool {
        let first = self.0.partition_point(|(old, _)| old.end <= bits.start);
        self.0.get(first).is_some_and(|(old, _)| {
            old.start < bits.end && (old.start > bits.start || old.end < bits.end)
        })
    }
}
