//! The ways in which crunchers spell a number.

use std::hint::select_unpredictable;

use packlens_protocol::packets::Candidate;

use super::{Bits, First, Layout, Reading, Watcher};
use crate::Fault;
use crate::crunchers::codes::{LOOKUP_BITS, PrefixCode, Symbol};
use crate::crunchers::parts::{Flag, Part};
use crate::huffman::{HuffmanCode, MAX_LENGTH};

/// Sums stop growing here, far above any size, so that they cannot overflow.
const MAX_SUM: usize = 1 << 30;

impl<L: Layout, W: Watcher> Bits<'_, L, W> {
    #[inline(always)]
    pub fn flag(&mut self, flag: &'static Flag) -> bool {
        self.flag_if(true, flag)
    }

    /// Reads a flag only if it `is_present`, without a branch. One that is absent is not set.
    #[inline(always)]
    pub fn flag_if(&mut self, is_present: bool, flag: &'static Flag) -> bool {
        let bit = self.peek(1, L::NUMBERS);
        self.take(is_present.into(), || Reading::Flag(flag));
        is_present & (bit == 1)
    }

    /// Reads a number of `width` bits, and adds `base`.
    #[inline(always)]
    pub fn number(&mut self, part: &'static Part, base: usize, width: u32) -> usize {
        let number = self.peek(width, L::NUMBERS);
        self.take(width, || Reading::Number(part, base, L::NUMBERS));
        base + number
    }

    /// Adds numbers of `width` bits to `base`, up to the first that is not all ones. With a width of
    /// 0 there are none.
    #[inline(always)]
    pub fn sum(&mut self, part: &'static Part, mut base: usize, width: u32) -> usize {
        let all_ones = ((1 << width) - 1) | 1;
        let mut sum = self.number(part, base, width);
        // Whether there is a second is hard to predict, so it is read without a branch.
        let second_width = select_unpredictable(sum - base == all_ones, width, 0);
        base = sum;
        sum = self.number(part, base, second_width);
        while sum - base == all_ones {
            base = MAX_SUM.min(sum);
            sum = self.number(part, base, width);
        }
        sum
    }

    /// Reads the sum that `symbol` starts. Each of its numbers is as wide as the extra bits.
    #[inline(always)]
    pub fn extra_sum(&mut self, part: &'static Part, symbol: Symbol) -> usize {
        self.sum(part, symbol.base.into(), symbol.extra_bits.into())
    }

    /// Like [`Self::sum`], where each number has a width of its own. The last ends the sum.
    #[inline(always)]
    pub fn cascade(&mut self, part: &'static Part, base: usize, widths: &[u8]) -> usize {
        let mut sum = base;
        for &width in widths {
            let base = sum;
            sum = self.number(part, base, width.into());
            if sum - base < (1 << width) - 1 {
                break;
            }
        }
        sum
    }

    /// Reads a code, without its extra bits.
    #[inline(always)]
    pub fn symbol(&mut self, part: &'static Part, code: &'static PrefixCode) -> Symbol {
        let symbol = code.lookup[self.peek(LOOKUP_BITS, L::NUMBERS)];
        self.take(symbol.length.into(), || Reading::Code(part, code.rows));
        symbol
    }

    /// Reads the extra bits of `symbol`, and returns its number.
    #[inline(always)]
    pub fn extra(&mut self, part: &'static Part, symbol: Symbol) -> usize {
        self.number(part, symbol.base.into(), symbol.extra_bits.into())
    }

    /// Reads a code and its extra bits.
    #[inline(always)]
    pub fn coded(&mut self, part: &'static Part, code: &'static PrefixCode) -> usize {
        let symbol = self.symbol(part, code);
        self.extra(part, symbol)
    }

    /// Reads a code of a block. `describe` says what a symbol stands for.
    #[inline(always)]
    pub fn huffman(
        &mut self,
        part: &'static Part,
        code: &HuffmanCode,
        describe: fn(u16) -> String,
    ) -> Result<u16, Fault> {
        let next = self.peek(MAX_LENGTH as u32, First::Lowest);
        let (symbol, length) = code
            .decode(next as u64)
            .ok_or(Fault::Invalid("the bits are no code of this block"))?;
        self.take(length, || {
            Reading::Huffman(part, candidates(code, describe))
        });
        Ok(symbol)
    }
}

#[inline(never)]
fn candidates(code: &HuffmanCode, describe: fn(u16) -> String) -> Vec<Candidate> {
    let words = code.words().iter();
    words
        .map(|word| Candidate {
            code: word.digits(),
            symbol: describe(word.symbol),
        })
        .collect()
}
