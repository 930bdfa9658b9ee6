//! StoneCracker from version 3. Nearly each version has a scheme of its own, named by its magic.

use std::hint::select_unpredictable;
use std::rc::Rc;

use super::bits::{Bits, First, Layout, Watcher};
use super::codec::{BACKWARDS, arbitrary_size};
use super::codes::{PrefixCode, row};
use super::parts::*;
use super::scheme::{Packet, Scheme};
use super::{Cruncher, cruncher};
use crate::{CodecInfo, Direction, Fault};

/// The registry's row for S300, S403 and S404.
pub static BACKWARDS_INFO: CodecInfo = CodecInfo {
    name: "StoneCracker",
    // In S404, eight more bits make a match 255 bytes longer.
    max_expansion: 256,
    arbitrary: |bytes| {
        let size = arbitrary_size(bytes);
        match bytes[0] % 3 {
            0 => s300([8, 9, 10, 8 + bytes[1] % 8], size),
            1 => s403(u16::from(bytes[1] % 18), size),
            _ => s404(bytes[1].into(), size),
        }
    },
    ..BACKWARDS
};

/// The registry's row for S310, S400 and S401.
pub static FORWARDS_INFO: CodecInfo = CodecInfo {
    name: "StoneCracker",
    direction: Direction::Forwards,
    // In S310, four more bits make a match 15 bytes longer.
    max_expansion: 31,
    arbitrary: |bytes| {
        [|size| s310(false, size), s400, s401][usize::from(bytes[0] % 3)](arbitrary_size(bytes))
    },
    ..BACKWARDS
};

/// The codec of version 3.00. `widths` are those of its four kinds of distance, each less one.
pub fn s300(widths: [u8; 4], size: usize) -> Rc<dyn Cruncher> {
    let [two, three, four, far] = widths;
    let widths = [two, three, four, far, 7];
    cruncher(&BACKWARDS_INFO, S300 { widths }, size)
}

/// The codec of versions 3.10 and 3.11. They pad data of an odd size with a zero.
pub fn s310(drops_padding: bool, size: usize) -> Rc<dyn Cruncher> {
    cruncher(
        &FORWARDS_INFO,
        Forwards::<4> {
            least_count: 0,
            drops_padding,
        },
        size,
    )
}

/// The codec of the previews of version 4.
pub fn s400(size: usize) -> Rc<dyn Cruncher> {
    cruncher(
        &FORWARDS_INFO,
        Forwards::<3> {
            least_count: 0,
            drops_padding: false,
        },
        size,
    )
}

/// The codec of version 4.01.
pub fn s401(size: usize) -> Rc<dyn Cruncher> {
    cruncher(
        &FORWARDS_INFO,
        Forwards::<3> {
            least_count: 1,
            drops_padding: false,
        },
        size,
    )
}

/// The codec of version 4.02, whose last word has `spare_bits`.
pub fn s403(spare_bits: u16, size: usize) -> Rc<dyn Cruncher> {
    cruncher(&BACKWARDS_INFO, S403 { spare_bits }, size)
}

/// The codec of version 4.10, whose last word has `spare_bits`.
pub fn s404(spare_bits: u16, size: usize) -> Rc<dyn Cruncher> {
    let scheme = S404 {
        spare_bits,
        far_width: 0,
    };
    cruncher(&BACKWARDS_INFO, scheme, size)
}

#[derive(Clone)]
struct S300 {
    /// For each kind of match, the width of its distance less one.
    widths: [u8; 5],
}

static S300_LENGTHS: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("00", 2, 0),
        row("01", 3, 0),
        row("10", 4, 0),
        row("110", 5, 7).meaning("5 bytes or more, from afar"),
        row("111", 5, 3).meaning("5 bytes or more, from nearby"),
    ],
);

impl Layout for S300 {
    const IS_BACKWARDS: bool = true;
    const UNIT: usize = 4;
    const FIRST: First = First::Lowest;
    const NUMBERS: First = First::Highest;
    const LITERALS: Option<First> = Some(First::Lowest);
}

impl Scheme for S300 {
    fn start(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<(), Fault> {
        if !self.widths[..4]
            .iter()
            .all(|width| (8..=14).contains(width))
        {
            return Err(Fault::Invalid("a width of the distances is not 8 to 14"));
        }
        bits.begin_at_sentinel();
        Ok(())
    }

    #[inline(always)]
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault> {
        if bits.flag(&IS_LITERAL) {
            return Ok(Packet::Literals(bits.sum(&COUNT, 1, 3)));
        }
        let symbol = bits.symbol(&LENGTH, &S300_LENGTHS);
        let length = bits.extra_sum(&LENGTH, symbol);
        let width = self.widths[usize::from(symbol.row)] + 1;
        let distance = bits.number(&DISTANCE, 1, width.into());
        Ok(Packet::Match { length, distance })
    }
}

/// S310 to S401. A long length is a sum of numbers of `WIDTH` bits.
#[derive(Clone)]
struct Forwards<const WIDTH: u32> {
    least_count: usize,
    drops_padding: bool,
}

static FORWARDS_KINDS: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("0", 0, 0).meaning("literal bytes"),
        row("100", 0, 10).meaning("a match of 3 bytes"),
        row("101", 0, 11).meaning("a match of 4 bytes"),
        row("110", 0, 12).meaning("a far match of any length"),
        row("111", 0, 8).meaning("a near match of any length"),
    ],
);

impl<const WIDTH: u32> Layout for Forwards<WIDTH> {
    const IS_BACKWARDS: bool = false;
    const FIRST: First = First::Highest;
    const LITERALS: Option<First> = Some(First::Highest);
}

impl<const WIDTH: u32> Scheme for Forwards<WIDTH> {
    const MAY_OVERSHOOT: bool = true;

    #[inline(always)]
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault> {
        let kind = bits.symbol(&KIND, &FORWARDS_KINDS);
        if kind.row == 0 {
            return match bits.sum(&COUNT, self.least_count, 3) {
                0 => Err(Fault::Invalid("a run has no literals")),
                count => Ok(Packet::Literals(count)),
            };
        }
        let distance = bits.extra(&DISTANCE, kind);
        let least = 3 + usize::from(kind.row == 2);
        let length = bits.sum(&LENGTH, least, WIDTH * u32::from(kind.row > 2));
        Ok(Packet::Match { length, distance })
    }

    fn filtered(&self, output: &[u8]) -> Option<Vec<u8>> {
        output
            .strip_suffix(&[0])
            .filter(|_| self.drops_padding)
            .map(<[u8]>::to_vec)
    }
}

#[derive(Clone)]
struct S403 {
    spare_bits: u16,
}

static S403_DISTANCES: PrefixCode = PrefixCode::new(
    First::Lowest,
    &[
        row("00", 1, 5),
        row("10", 33, 8),
        row("01", 289, 10),
        row("11", 1313, 12),
    ],
);
static S403_LENGTHS: PrefixCode = PrefixCode::new(
    First::Lowest,
    &[
        row("1", 2, 0),
        row("01", 3, 0),
        row("001", 4, 0),
        row("000", 5, 3).meaning("5 bytes or more"),
    ],
);

impl Layout for S403 {
    const IS_BACKWARDS: bool = true;
    const UNIT: usize = 2;
    const FIRST: First = First::Lowest;
    const LITERALS: Option<First> = Some(First::Lowest);
}

impl Scheme for S403 {
    fn start(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<(), Fault> {
        if self.spare_bits > 16 {
            return Err(Fault::SPARE_BITS);
        }
        bits.begin_partial_unit(self.spare_bits.into());
        Ok(())
    }

    #[inline(always)]
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault> {
        if !bits.flag(&IS_MATCH) {
            return Ok(Packet::Literal(bits.literal()));
        }
        let distance = bits.coded(&DISTANCE, &S403_DISTANCES);
        let symbol = bits.symbol(&LENGTH, &S403_LENGTHS);
        let length = bits.extra_sum(&LENGTH, symbol);
        Ok(Packet::Match { length, distance })
    }
}

#[derive(Clone)]
struct S404 {
    spare_bits: u16,
    far_width: u32,
}

const ONE_LITERAL: u8 = 0;
const LONG: u8 = 3;
const LITERALS: u8 = 8;
static S404_KINDS: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("0", 1, 0).meaning("one literal"),
        row("11", 2, 1).meaning("a match of 2 or 3 bytes"),
        row("101", 4, 2).meaning("a match of 4 to 7 bytes"),
        row("1000", 23, 8).meaning("a match of 23 bytes or more"),
        row("10010", 8, 3).meaning("a match of 8 to 15 bytes"),
        row("100110", 16, 2).meaning("a match of 16 to 19 bytes"),
        row("1001110", 20, 1).meaning("a match of 20 or 21 bytes"),
        row("10011110", 22, 0).meaning("a match of 22 bytes"),
        row("10011111", 14, 5).meaning("14 to 45 literals"),
    ],
);
const FAR: u8 = 0;
static S404_DISTANCES: PrefixCode = PrefixCode::new(
    First::Highest,
    &[
        row("1", 545, 0).meaning("545 bytes or more"),
        row("00", 33, 9),
        row("01", 1, 5),
    ],
);

impl Layout for S404 {
    const IS_BACKWARDS: bool = true;
    const UNIT: usize = 2;
    const FIRST: First = First::Highest;
    const LITERALS: Option<First> = Some(First::Highest);
}

impl Scheme for S404 {
    fn start(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<(), Fault> {
        bits.begin_partial_unit(u32::from(self.spare_bits % 16));
        // The next word has the width, and its low byte is read first.
        self.far_width = (bits.byte(&TABLE, 0) + 256 * bits.byte(&TABLE, 0)) as u32;
        match self.far_width {
            10..=14 => Ok(()),
            _ => Err(Fault::Invalid("the width of far distances is not 10 to 14")),
        }
    }

    #[inline(always)]
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault> {
        let kind = bits.symbol(&KIND, &S404_KINDS);
        let length = match kind.row {
            ONE_LITERAL => return Ok(Packet::Literal(bits.literal())),
            LITERALS => return Ok(Packet::Literals(bits.extra(&COUNT, kind))),
            LONG => bits.extra_sum(&LENGTH, kind),
            _ => bits.extra(&LENGTH, kind),
        };
        let range = bits.symbol(&DISTANCE, &S404_DISTANCES);
        let width = select_unpredictable(range.row == FAR, self.far_width, range.extra_bits.into());
        let distance = bits.number(&DISTANCE, range.base.into(), width);
        Ok(Packet::Match { length, distance })
    }
}
