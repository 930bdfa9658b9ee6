//! The range decoder: turns input bytes into decisions, and decisions into numbers.

use std::hint::select_unpredictable as select;

use super::model::{LiteralCoder, Probability};
use super::tracer::{Bit, Role, Tracer};

const PROBABILITY_BITS: u32 = 11;
const ADAPT_SHIFT: u32 = 5;
const MIN_RANGE: u32 = 1 << 24;
const CERTAIN: usize = 1 << PROBABILITY_BITS;

/// Each probability after a 0 and after a 1: a 32nd of the way towards that answer. One load is
/// quicker than working it out.
/// It has a row for every `u16`, so that indexing it needs neither a check nor a mask.
static ADAPTED: [[Probability; 2]; 1 << 16] = {
    let mut table = [[0; 2]; 1 << 16];
    let mut probability_of_0 = 0;
    while probability_of_0 < CERTAIN {
        let up = (CERTAIN - probability_of_0) >> ADAPT_SHIFT;
        let down = probability_of_0 >> ADAPT_SHIFT;
        table[probability_of_0] = [
            (probability_of_0 + up) as Probability,
            (probability_of_0 - down) as Probability,
        ];
        probability_of_0 += 1;
    }
    table
};

/// What the range decoder keeps between slices.
#[derive(Clone, Copy, Default)]
pub(super) struct Registers {
    pub range: u32,
    pub code: u32,
    /// Past the end of the input this keeps counting, while zeros are read. So one test a packet
    /// finds a cut.
    pub consumed: usize,
}

impl Registers {
    /// The bits read, less those that the range has yet to use up. It only grows, and normalising
    /// leaves it alone.
    #[inline(always)]
    pub fn bits_spent(self) -> f64 {
        8.0 * self.consumed as f64 - f64::from(self.range).log2()
    }
}

/// Lives for one slice, as a local, so that its registers stay in the processor's.
pub(super) struct RangeDecoder<'a, T> {
    pub registers: Registers,
    pub input: &'a [u8],
    pub tracer: &'a mut T,
}

impl<T: Tracer> RangeDecoder<'_, T> {
    /// Done before each bit rather than after, so that a cut stream gives every packet that it
    /// holds.
    #[inline(always)]
    pub fn normalize(&mut self) {
        let Registers {
            range,
            code,
            consumed,
        } = self.registers;
        if range < MIN_RANGE {
            let byte = self.input.get(consumed).copied().unwrap_or(0);
            self.registers = Registers {
                range: range << 8,
                code: code << 8 | u32::from(byte),
                consumed: consumed + 1,
            };
            self.tracer.input(consumed, byte);
        }
    }

    /// A decision that the caller branches on anyway.
    #[inline(always)]
    pub fn choice(&mut self, role: Role, probability: &mut Probability) -> bool {
        self.normalize();
        self.decide(
            role,
            0,
            u32::from(*probability),
            probability,
            |bit, one, zero| if bit { one } else { zero },
        )
    }

    /// A bit of a number. These are close to random, so a branch on one would often be
    /// mispredicted.
    ///
    /// The caller normalises first and loads the next probabilities after that, which leaves fewer
    /// values to keep in registers.
    #[inline(always)]
    fn digit(
        &mut self,
        role: Role,
        node: usize,
        probability_of_0: u32,
        probability: &mut Probability,
    ) -> bool {
        self.decide(role, node, probability_of_0, probability, select)
    }

    /// Splits the range in the ratio `probability_of_0`, keeps the side that `code` is on, and
    /// stores the adapted probability.
    #[inline(always)]
    fn decide(
        &mut self,
        role: Role,
        node: usize,
        probability_of_0: u32,
        probability: &mut Probability,
        pick: impl Fn(bool, u32, u32) -> u32,
    ) -> bool {
        let Registers { range, code, .. } = self.registers;
        let bound = (range >> PROBABILITY_BITS) * probability_of_0;
        let bit = code >= bound;
        self.registers.range = pick(bit, range - bound, bound);
        self.registers.code = pick(bit, code.wrapping_sub(bound), code);
        *probability = ADAPTED[probability_of_0 as usize][usize::from(bit)];
        let probability = Some((probability_of_0 as Probability, *probability));
        let after = (self.registers.range, self.registers.code);
        self.tracer.bit(Bit {
            role,
            node,
            probability,
            range,
            code,
            bound,
            after,
        });
        bit
    }

    /// A number below `N`, highest bit first. Each bit's probability depends on the bits before it.
    #[inline(always)]
    pub fn tree<const N: usize>(&mut self, role: Role, tree: &mut [Probability; N]) -> usize {
        let mut node = 1;
        let mut probability_of_0 = u32::from(tree[1]);
        for _ in 1..N.ilog2() {
            self.normalize();
            // Loading both children first takes the load off the chain from one bit to the next.
            let [zero, one] = tree.as_chunks().0[node % (N / 2)].map(u32::from);
            let bit = self.digit(role, node, probability_of_0, &mut tree[node % N]);
            probability_of_0 = select(bit, one, zero);
            node = 2 * node + usize::from(bit);
        }
        self.normalize();
        2 * node + usize::from(self.digit(role, node, probability_of_0, &mut tree[node % N])) - N
    }

    /// A number of `bits` bits, lowest bit first.
    #[inline(always)]
    pub fn reverse_tree<const N: usize>(
        &mut self,
        role: Role,
        tree: &mut [Probability; N],
        bits: u32,
    ) -> u32 {
        let mut node = 1;
        let mut value = 0;
        for place in 0..bits {
            self.normalize();
            let probability = &mut tree[node % N];
            let bit = self.digit(role, node, u32::from(*probability), probability);
            node = 2 * node + usize::from(bit);
            value |= u32::from(bit) << place;
        }
        value
    }

    /// A literal whose probabilities also depend on the bits of `match_byte`, for as long as it
    /// agrees with them.
    #[inline(always)]
    pub fn matched_literal(&mut self, coder: &mut LiteralCoder, match_byte: u8) -> u8 {
        // `agreeing` is 0x100 until a bit differs, and the bit of `guess` in that place is the one
        // that is guessed.
        let node_for =
            |symbol: usize, agreeing: usize, guess: usize| agreeing + (guess & agreeing) + symbol;
        let size = coder.len();
        let mut agreeing = 0x100;
        let mut guess = usize::from(match_byte) << 1;
        let mut node = node_for(1, agreeing, guess);
        let mut probability_of_0 = u32::from(coder[node]);
        for _ in 1..8 {
            self.normalize();
            let symbol = node & 0xFF;
            let if_one = agreeing & guess;
            let if_zero = agreeing & !guess;
            guess <<= 1;
            let zero = node_for(2 * symbol, if_zero, guess);
            let one = node_for(2 * symbol + 1, if_one, guess);
            let after_zero = u32::from(coder[zero % size]);
            let after_one = u32::from(coder[one % size]);
            let bit = self.digit(
                Role::Literal,
                node,
                probability_of_0,
                &mut coder[node % size],
            );
            (probability_of_0, node) = (select(bit, after_one, after_zero), select(bit, one, zero));
            agreeing = select(bit, if_one, if_zero);
        }
        self.normalize();
        (2 * node
            + usize::from(self.digit(
                Role::Literal,
                node,
                probability_of_0,
                &mut coder[node % size],
            ))) as u8
    }

    /// A number of `bits` bits at even odds, highest bit first.
    #[inline(always)]
    pub fn direct(&mut self, bits: u32) -> u32 {
        let mut value = 0;
        for _ in 0..bits {
            self.normalize();
            let Registers { range, code, .. } = self.registers;
            let bound = range >> 1;
            let bit = code >= bound;
            self.registers.range = bound;
            self.registers.code = select(bit, code.wrapping_sub(bound), code);
            value = 2 * value + u32::from(bit);
            let after = (bound, self.registers.code);
            self.tracer.bit(Bit {
                role: Role::Direct,
                node: 0,
                probability: None,
                range,
                code,
                bound,
                after,
            });
        }
        value
    }
}
