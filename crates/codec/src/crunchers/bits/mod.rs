//! The bit reader that all crunchers share.
//!
//! A 68000 decruncher fetches a unit of bytes whenever its bits run out, and some take whole bytes
//! from between the units. This reader loads up to 64 bits ahead, and gives back the units that the
//! 68000 would not have fetched yet, so that it needs no branch for each bit. Past the input it reads zeros.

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
    /// The next bits. The first is at the end that `L::NUMBERS` names.
    ahead: u64,
    /// How many of them count. It is at most 63.
    available: u32,
    /// How many bytes of the input are used, or are among those bits.
    loaded: usize,
    /// Where the units began to follow each other without a gap. Only a watcher needs this.
    origin: Position,
    pub watcher: &'a mut W,
    layout: PhantomData<L>,
}

impl<'a, L: Layout, W: Watcher> Bits<'a, L, W> {
    const UNIT_BITS: u32 = 8 * L::UNIT as u32;

    #[inline(always)]
    pub fn new(input: &'a [u8], at: Position, watcher: &'a mut W) -> Self {
        let mut bits = Self {
            input,
            ahead: 0,
            available: 0,
            loaded: 0,
            origin: at,
            watcher,
            layout: PhantomData,
        };
        bits.go_to(at);
        bits.refill();
        bits
    }

    /// Where it is now.
    #[inline(always)]
    pub fn position(&self) -> Position {
        let buffered = self.available % Self::UNIT_BITS;
        let fetched = self.loaded - (self.available / Self::UNIT_BITS) as usize * L::UNIT;
        let origin = self.origin;
        let (unit_start, unit_used) = if !W::IS_ACTIVE {
            (0, 0)
        } else if fetched == origin.fetched {
            (
                origin.unit_start,
                origin.unit_used + origin.buffered - buffered,
            )
        } else {
            (fetched - L::UNIT, Self::UNIT_BITS - buffered)
        };
        Position {
            fetched,
            buffer: Self::first_bits(self.ahead, buffered),
            buffered,
            unit_start,
            unit_used,
        }
    }

    #[inline(always)]
    fn go_to(&mut self, at: Position) {
        self.ahead = at.buffer;
        self.available = at.buffered;
        self.loaded = at.fetched;
        self.origin = at;
    }

    /// How many bits have been used.
    #[inline(always)]
    pub fn count(&self) -> u64 {
        8 * self.loaded as u64 - u64::from(self.available)
    }

    /// How many bits are left.
    #[inline(always)]
    pub fn left(&self) -> u64 {
        (8 * self.input.len() as u64).saturating_sub(self.count())
    }

    /// Whether it has used more bits than there are.
    #[inline(always)]
    pub fn has_overrun(&self) -> bool {
        self.loaded > self.input.len() && self.count() > 8 * self.input.len() as u64
    }

    /// Loads as many units as fit. Doing this for each packet is quicker than waiting until the bits
    /// run out, and the address to load from is known before the packet ends.
    #[inline(always)]
    pub fn refill(&mut self) {
        let mut units = layout::units_ahead::<L>(self.input, self.loaded);
        if L::FIRST != L::NUMBERS {
            units = units.reverse_bits();
        }
        self.ahead |= match L::NUMBERS {
            First::Lowest => units << self.available,
            First::Highest => units >> self.available,
        };
        self.loaded += ((63 - self.available) / Self::UNIT_BITS) as usize * L::UNIT;
        self.available |= 64 - Self::UNIT_BITS;
    }

    #[inline(always)]
    fn first_bits(bits: u64, count: u32) -> u64 {
        bits & match L::NUMBERS {
            First::Lowest => !(u64::MAX << count),
            First::Highest => !(u64::MAX >> count),
        }
    }

    /// The next `width` bits (at most 32), as a number whose `first` bit is the next.
    #[inline(always)]
    pub fn peek(&mut self, width: u32, first: First) -> usize {
        if width > self.available {
            std::hint::cold_path();
            self.refill();
        }
        let number = match (L::NUMBERS, first) {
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
        self.ahead = match L::NUMBERS {
            First::Lowest => self.ahead >> width,
            First::Highest => self.ahead << width,
        };
        self.available -= width;
    }

    /// Like [`Self::skip`], and shows the watcher what those bits are.
    #[inline(always)]
    fn take(&mut self, width: u32, reading: impl FnOnce() -> Reading) {
        if self.watcher.elements().is_some() && width > 0 {
            let bits = located::<L>(self.position(), width);
            self.watcher.show(reading(), bits);
        }
        self.skip(width);
    }

    /// Fetches a unit of which only the first `count` bits are data.
    pub fn begin_partial_unit(&mut self, count: u32) {
        self.refill();
        if count < Self::UNIT_BITS {
            let unit_start = self.position().fetched;
            self.go_to(Position {
                fetched: unit_start + L::UNIT,
                buffer: Self::first_bits(self.ahead, count),
                buffered: count,
                unit_start,
                unit_used: 0,
            });
            self.refill();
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
        let fetched = self.skip_bytes(1);
        if self.watcher.elements().is_some() {
            let bits = (0..8).map(|place| (fetched, place)).collect();
            self.watcher
                .show(Reading::Number(part, base, First::Highest), bits);
        }
        base + usize::from(layout::byte_ahead::<L>(self.input, fetched))
    }

    /// Moves past `count` whole bytes between the units, and returns how many come before them.
    #[inline(always)]
    fn skip_bytes(&mut self, count: usize) -> usize {
        let at = self.position();
        self.go_to(Position {
            fetched: at.fetched + count,
            ..at
        });
        at.fetched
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
            let fetched = self.skip_bytes(count);
            let mut done = 0;
            while done < count {
                let bytes = layout::bytes_ahead::<L>(self.input, fetched + done);
                window.put(start + done, bytes);
                done += bytes.len();
            }
            return;
        };
        loop {
            let bytes = match (L::NUMBERS, first) {
                (First::Lowest, First::Lowest) => self.ahead.to_le_bytes(),
                (First::Highest, First::Highest) => self.ahead.to_be_bytes(),
                (First::Lowest, First::Highest) => self.ahead.reverse_bits().to_be_bytes(),
                (First::Highest, First::Lowest) => self.ahead.reverse_bits().to_le_bytes(),
            };
            window.put(start, bytes);
            let taken = count.min(self.available as usize / 8);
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

/// Where the `count` bits after `at` lie.
#[inline(never)]
fn located<L: Layout>(at: Position, count: u32) -> Vec<(usize, u8)> {
    let unit_bits = 8 * L::UNIT as u32;
    let locate = |bit: u32| match bit.checked_sub(at.buffered) {
        None => layout::locate::<L>(at.unit_start, at.unit_used + bit),
        Some(later) => layout::locate::<L>(
            at.fetched + (later / unit_bits) as usize * L::UNIT,
            later % unit_bits,
        ),
    };
    (0..count).map(locate).collect()
}
