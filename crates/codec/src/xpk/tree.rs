//! A prefix code of bytes whose codes are in no canonical order, and have up to 32 bits.

use super::Reader;
use crate::Fault;
use crate::crunchers::bits::{First, Layout};

const LOOKUP_BITS: u32 = 10;

/// A byte and its code.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    /// Its code, in the highest bits.
    pub code: u32,
    pub length: u8,
    pub byte: u8,
}

impl Word {
    #[inline(always)]
    fn is_start_of(self, bits: u32) -> bool {
        u64::from(bits ^ self.code) >> (32 - self.length) == 0
    }
}

pub(super) struct Tree {
    /// In the order of their codes.
    words: Vec<Word>,
    /// For each value of the next bits, the word that they start with. Its length is 0 if it is longer.
    lookup: [Word; 1 << LOOKUP_BITS],
}

impl Tree {
    pub fn new(mut words: Vec<Word>) -> Self {
        words.sort_by_key(|word| word.code);
        let mut lookup = [Word::default(); 1 << LOOKUP_BITS];
        for word in &words {
            if let Some(free_bits) = LOOKUP_BITS.checked_sub(word.length.into()) {
                lookup[(word.code >> (32 - LOOKUP_BITS)) as usize..][..1 << free_bits].fill(*word);
            }
        }
        Self { words, lookup }
    }

    #[inline(always)]
    pub fn read<L: Layout>(&self, bits: &mut Reader<L>) -> Result<u8, Fault> {
        let mut word = self.lookup[bits.peek(LOOKUP_BITS, First::Highest)];
        if word.length == 0 {
            word = self.long_word(bits.peek(32, First::Highest) as u32)?;
        }
        bits.skip(word.length.into());
        Ok(word.byte)
    }

    #[cold]
    fn long_word(&self, bits: u32) -> Result<Word, Fault> {
        let not_above = &self.words[..self.words.partition_point(|word| word.code <= bits)];
        let word = not_above.last().filter(|word| word.is_start_of(bits));
        word.copied()
            .ok_or(Fault::Invalid("the bits are no code of this chunk"))
    }
}
