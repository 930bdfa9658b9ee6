//! The bit reader that all crunchers share.
//!
//! A 68000 decruncher fetches a unit of bytes whenever its bits run out, and some take whole bytes
//! from between the units. This reader looks 64 bits ahead, and works out later what the 68000 would
//! have fetched by then, so that it needs no branch for each bit. Past the input it reads zeros.

mod layout;
mod numbers;
mod watcher;

use std::marker::PhantomData;

pub(crate) use self::layout::{First, Layout};
pub(crate) use self::watcher::{Element, Reading, Watcher};
use super::parts::{LITERAL, Part};
use crate::window::Window;

/// How far a reader has got.
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    /// How many bytes have been fetched.
    pub fetched: usize,
    /// The unused bits of the last unit, and how many there are.
    buffer: u64,
    buffered: u32,
    /// Where that unit starts, and how many bits of it are used. Only a watcher keeps these.
    unit_start: usize,
    unit_used: u32,
}

impl Position {
    /// How many bits have been used.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        8 * self.fetched as u64 - u64::from(self.buffered)
    }
}

/// A reader of a stream with the layout `L`. It is a local, so that it stays in registers.
pub(crate) struct Bits<'a, L, W> {
    input: &'a [u8],
    /// Where `ahead` was loaded.
    at: Position,
    /// The next bits. The first is at the end that `L::FIRST` names.
    ahead: u64,
    /// How many bits have been taken since.
    used: u32,
    pub watcher: &'a mut W,
    layout: PhantomData<L>,
}

impl<'a, L: Layout, W: Watcher> Bits<'a, L, W> {
    const UNIT_BITS: u32 = 8 * L::UNIT as u32;
    /// How many bits can be taken from one load. The rest of their last unit must fit too.
    const CAPACITY: u32 = 65 - Self::UNIT_BITS;

    #[inline(always)]
    pub fn new(input: &'a [u8], at: Position, watcher: &'a mut W) -> Self {
        let mut bits = Self {
            input,
            at,
            ahead: 0,
            used: 0,
            watcher,
            layout: PhantomData,
        };
        bits.load();
        bits
    }

    /// Where it is now.
    #[inline(always)]
    pub fn position(&self) -> Position {
        let Position {
            fetched, buffered, ..
        } = self.at;
        let units = (self.used + Self::UNIT_BITS - 1 - buffered) / Self::UNIT_BITS;
        let buffered = buffered + units * Self::UNIT_BITS - self.used;
        let fetched = fetched + units as usize * L::UNIT;
        let (unit_start, unit_used) = match units {
            _ if !W::IS_ACTIVE => (0, 0),
            0 => (self.at.unit_start, self.at.unit_used + self.used),
            _ => (fetched - L::UNIT, Self::UNIT_BITS - buffered),
        };
        Position {
            fetched,
            buffer: Self::first_bits(self.ahead, buffered),
            buffered,
            unit_start,
            unit_used,
        }
    }

    /// How many bits have been used.
    #[inline(always)]
    pub fn count(&self) -> u64 {
        self.at.bits() + u64::from(self.used)
    }

    /// How many bits are left.
    #[inline(always)]
    pub fn left(&self) -> u64 {
        (8 * self.input.len() as u64).saturating_sub(self.count())
    }

    /// Whether it has used more bits than there are.
    #[inline(always)]
    pub fn has_overrun(&self) -> bool {
        self.count() > 8 * self.input.len() as u64
    }

    /// Loads the next bits. Doing this for each packet is quicker than waiting until they run out.
    #[inline(always)]
    pub fn refill(&mut self) {
        self.settle();
        self.load();
    }

    #[inline(always)]
    fn settle(&mut self) {
        self.at = self.position();
        self.used = 0;
    }

    #[inline(always)]
    fn load(&mut self) {
        let units = layout::units_ahead::<L>(self.input, self.at.fetched);
        self.ahead = self.at.buffer
            | match L::FIRST {
                First::Lowest => units << self.at.buffered,
                First::Highest => units >> self.at.buffered,
            };
    }

    #[inline(always)]
    fn first_bits(bits: u64, count: u32) -> u64 {
        bits & match L::FIRST {
            First::Lowest => !(u64::MAX << count),
            First::Highest => !(u64::MAX >> count),
        }
    }

    /// The next `width` bits (at most 32), as a number whose `first` bit is the next.
    #[inline(always)]
    pub fn peek(&mut self, width: u32, first: First) -> usize {
        if self.used + width > Self::CAPACITY {
            self.refill();
        }
        let number = match (L::FIRST, first) {
            (First::Lowest, First::Lowest) => Self::first_bits(self.ahead, width),
            (First::Highest, First::Highest) => self.ahead >> 32 >> (32 - width),
            (First::Lowest, First::Highest) => {
                u64::from((self.ahead as u32).reverse_bits()) >> (32 - width)
            }
            (First::Highest, First::Lowest) => self.ahead.reverse_bits() & !(u64::MAX << width),
        };
        number as usize
    }

    /// Moves past `width` bits that have been peeked at.
    #[inline(always)]
    pub fn skip(&mut self, width: u32) {
        self.ahead = match L::FIRST {
            First::Lowest => self.ahead >> width,
            First::Highest => self.ahead << width,
        };
        self.used += width;
    }

    /// Like [`Self::skip`], and shows the watcher what those bits are.
    #[inline(always)]
    fn take(&mut self, width: u32, reading: impl FnOnce() -> Reading) {
        if let Some(elements) = self.watcher.elements().filter(|_| width > 0) {
            elements.push(Element {
                reading: reading(),
                bits: located::<L>(self.at, self.used..self.used + width),
            });
        }
        self.skip(width);
    }

    /// Fetches a unit of which only the first `count` bits are data.
    pub fn begin_partial_unit(&mut self, count: u32) {
        self.refill();
        if count < Self::UNIT_BITS {
            self.at = Position {
                fetched: self.at.fetched + L::UNIT,
                buffer: Self::first_bits(self.ahead, count),
                buffered: count,
                unit_start: self.at.fetched,
                unit_used: 0,
            };
            self.load();
        }
    }

    /// Fetches a unit whose data ends at a sentinel: the last of its bits that is set.
    pub fn begin_at_sentinel(&mut self) {
        let unit = self.peek(Self::UNIT_BITS, First::Lowest);
        self.begin_partial_unit(unit.checked_ilog2().unwrap_or(0));
    }

    /// Reads a whole byte from between the units, and adds `base`.
    #[inline(always)]
    pub fn byte(&mut self, part: &'static Part, base: usize) -> usize {
        self.settle();
        let fetched = self.at.fetched;
        if let Some(elements) = self.watcher.elements() {
            elements.push(Element {
                reading: Reading::Number(part, base, First::Highest),
                bits: (0..8).map(|place| (fetched, place)).collect(),
            });
        }
        self.at.fetched += 1;
        self.load();
        base + usize::from(layout::bytes_ahead::<L>(self.input, fetched)[0])
    }

    /// Reads one literal.
    #[inline(always)]
    pub fn literal(&mut self) -> u8 {
        let Some(first) = L::LITERALS else {
            return self.byte(&LITERAL, 0) as u8;
        };
        let byte = self.peek(8, first);
        self.take(8, || Reading::Number(&LITERAL, 0, first));
        byte as u8
    }

    /// How many literals the rest of the input could hold.
    #[inline(always)]
    pub fn literals_left(&self) -> usize {
        match L::LITERALS {
            Some(_) => (self.left() / 8) as usize,
            None => self.input.len().saturating_sub(self.position().fetched),
        }
    }

    /// Reads `count` literals into `window` from `start`. It may overwrite 8 bytes more.
    #[inline(always)]
    pub fn literals(&mut self, mut count: usize, window: &mut impl Window, mut start: usize) {
        if self.watcher.elements().is_some() {
            return (0..count.min(super::steps::MAX_ELEMENTS)).for_each(|_| _ = self.literal());
        }
        let Some(first) = L::LITERALS else {
            self.settle();
            let mut done = 0;
            while done < count {
                let bytes = layout::bytes_ahead::<L>(self.input, self.at.fetched + done);
                window.put(start + done, bytes);
                done += bytes.len();
            }
            self.at.fetched += count;
            return self.load();
        };
        loop {
            let bytes = match (L::FIRST, first) {
                (First::Lowest, First::Lowest) => self.ahead.to_le_bytes(),
                (First::Highest, First::Highest) => self.ahead.to_be_bytes(),
                (First::Lowest, First::Highest) => self.ahead.reverse_bits().to_be_bytes(),
                (First::Highest, First::Lowest) => self.ahead.reverse_bits().to_le_bytes(),
            };
            window.put(start, bytes);
            let taken = count.min((Self::CAPACITY - self.used) as usize / 8);
            self.skip(8 * taken as u32);
            count -= taken;
            start += taken;
            if count == 0 {
                break;
            }
            self.refill();
        }
    }
}

/// Where these `bits` after `at` lie.
#[inline(never)]
fn located<L: Layout>(at: Position, bits: std::ops::Range<u32>) -> Vec<(usize, u8)> {
    let unit_bits = 8 * L::UNIT as u32;
    let locate = |bit: u32| match bit.checked_sub(at.buffered) {
        None => layout::locate::<L>(at.unit_start, at.unit_used + bit),
        Some(later) => layout::locate::<L>(
            at.fetched + (later / unit_bits) as usize * L::UNIT,
            later % unit_bits,
        ),
    };
    bits.map(locate).collect()
}
