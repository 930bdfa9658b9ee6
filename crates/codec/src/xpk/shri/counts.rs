//! How often each symbol has occurred, with running totals.

const SYMBOLS: usize = 499;
/// The code's range is shared out from this symbol on, and ends with those before it.
const FIRST_SYMBOL: usize = 13;
/// At this total all counts are halved, so that recent symbols matter more.
const MAX_TOTAL: u32 = 0x2000;
/// Counts are summed in groups, so that a search takes two short passes.
const GROUP: usize = 16;
const GROUPS: usize = SYMBOLS.div_ceil(GROUP);

#[derive(Default)]
pub(super) struct Counts {
    /// In the order of their shares.
    counts: [[u16; GROUP]; GROUPS],
    /// For each group, the sum of its counts and of all before.
    ends: [u16; GROUPS],
}

/// A symbol's part of the total.
pub(super) struct Share {
    pub symbol: usize,
    pub start: u32,
    pub count: u32,
}

impl Counts {
    #[inline(always)]
    pub fn total(&self) -> u32 {
        self.ends[GROUPS - 1].into()
    }

    #[inline(always)]
    pub fn add(&mut self, symbol: usize, amount: u32) {
        let index = (symbol + SYMBOLS - FIRST_SYMBOL) % SYMBOLS;
        self.counts.as_flattened_mut()[index] += amount as u16;
        // All groups are touched, without a branch, which the compiler turns into SIMD.
        for (group, end) in (0..).zip(&mut self.ends) {
            *end += amount as u16 * u16::from(group >= (index / GROUP) as u16);
        }
        if self.total() >= MAX_TOTAL {
            self.halve();
        }
    }

    #[cold]
    fn halve(&mut self) {
        let mut total = 0;
        for (group, end) in self.counts.iter_mut().zip(&mut self.ends) {
            for count in group.iter_mut().filter(|count| **count > 0) {
                *count = *count / 2 + 1;
                total += *count;
            }
            *end = total;
        }
    }

    /// The share that has `target`, which is below the total.
    #[inline(always)]
    pub fn find(&self, target: u32) -> Share {
        let target = target as u16;
        let group = self
            .ends
            .iter()
            .map(|&end| u16::from(end <= target))
            .sum::<u16>();
        let group = usize::from(group).min(GROUPS - 1);
        let mut start = group.checked_sub(1).map_or(0, |before| self.ends[before]);
        let mut end = start;
        let mut index = GROUP * group;
        for count in self.counts[group] {
            end += count;
            index += usize::from(end <= target);
            start = if end <= target { end } else { start };
        }
        Share {
            symbol: (index + FIRST_SYMBOL) % SYMBOLS,
            start: start.into(),
            count: self.counts.as_flattened()[index].into(),
        }
    }
}
