//! Canonical Huffman codes, in a stream that is read from the lowest bit of each byte.

/// The length of the longest code.
pub const MAX_LENGTH: usize = 15;
/// Codes up to this length are decoded with one lookup.
const TABLE_BITS: usize = 10;

/// A symbol and its code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CodeWord {
    /// What it stands for.
    pub symbol: u16,
    /// Its bits. The first that is read is the highest.
    pub code: u16,
    /// How many there are.
    pub length: u8,
}

impl CodeWord {
    /// Its code as binary digits, in the order of reading.
    pub fn digits(&self) -> String {
        format!("{:0width$b}", self.code, width = usize::from(self.length))
    }
}

/// How the code lengths fill the space of all bit sequences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fullness {
    /// Every sequence of bits starts with a code.
    Complete,
    /// Some sequences start with no code.
    Incomplete,
}

/// A prefix code, defined by the length of each symbol's code.
pub struct HuffmanCode {
    /// In the order of their codes.
    words: Vec<CodeWord>,
    /// For each value of the next bits, `symbol << 4 | length`. 0 if no short code matches.
    table: [u16; 1 << TABLE_BITS],
    /// For each length, the index in `words` of the first code that is longer.
    ends: [u16; MAX_LENGTH + 1],
    fullness: Fullness,
}

impl HuffmanCode {
    /// Assigns the codes. A length of 0 means that the symbol is not used.
    ///
    /// Returns `None` if the lengths are over-subscribed, so that there are not enough codes.
    pub fn new(lengths: &[u8]) -> Option<Self> {
        let mut words: Vec<_> = (0..)
            .zip(lengths)
            .filter(|&(_, &length)| length > 0)
            .map(|(symbol, &length)| CodeWord {
                symbol,
                code: 0,
                length,
            })
            .collect();
        words.sort_by_key(|word| word.length);
        Self::in_order(words)
    }

    /// Like [`Self::new`], for `words` that are in the order of their codes, shortest first.
    pub fn in_order(mut words: Vec<CodeWord>) -> Option<Self> {
        let mut table = [0; 1 << TABLE_BITS];
        let mut ends = [0; MAX_LENGTH + 1];
        // The next free code, padded with zeros to the greatest length.
        let mut next = 0_u32;
        for (count, word) in (1..).zip(&mut words) {
            let length = usize::from(word.length);
            word.code = (next >> (MAX_LENGTH - length)) as u16;
            next += 1 << (MAX_LENGTH - length);
            if next > 1 << MAX_LENGTH {
                return None;
            }
            ends[length..].fill(count);
            if length <= TABLE_BITS {
                let as_read = usize::from(word.code.reverse_bits() >> (16 - length));
                for entry in table[as_read..].iter_mut().step_by(1 << length) {
                    *entry = word.symbol << 4 | u16::from(word.length);
                }
            }
        }
        let fullness = if next == 1 << MAX_LENGTH {
            Fullness::Complete
        } else {
            Fullness::Incomplete
        };
        Some(Self {
            words,
            table,
            ends,
            fullness,
        })
    }

    /// Whether every sequence of bits starts with a code.
    pub fn fullness(&self) -> Fullness {
        self.fullness
    }

    /// All symbols that have a code, in the order of their codes.
    pub fn words(&self) -> &[CodeWord] {
        &self.words
    }

    /// The symbol whose code `bits` start with, from their lowest, and the length of that code.
    #[inline(always)]
    pub fn decode(&self, bits: u64) -> Option<(u16, u32)> {
        match self.table[bits as usize % (1 << TABLE_BITS)] {
            0 => self.decode_long(bits),
            entry => Some((entry >> 4, u32::from(entry & 15))),
        }
    }

    /// The codes of one length are consecutive numbers, so each length takes one comparison.
    #[cold]
    fn decode_long(&self, bits: u64) -> Option<(u16, u32)> {
        (TABLE_BITS + 1..=MAX_LENGTH).find_map(|length| {
            let words = &self.words[self.ends[length - 1].into()..self.ends[length].into()];
            let code = (bits as u16).reverse_bits() >> (16 - length);
            let word = words.get(usize::from(code.checked_sub(words.first()?.code)?))?;
            Some((word.symbol, length as u32))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_of_rfc_1951_gets_its_codes() {
        let mut words = HuffmanCode::new(&[3, 3, 3, 3, 3, 2, 4, 4]).unwrap().words;
        words.sort_by_key(|word| word.symbol);
        let codes: Vec<_> = words.iter().map(|word| word.code).collect();
        assert_eq!(
            codes,
            [0b010, 0b011, 0b100, 0b101, 0b110, 0b00, 0b1110, 0b1111]
        );
    }

    #[test]
    fn every_code_decodes_to_its_symbol_at_any_length() {
        let lengths: Vec<_> = (1..=15).chain([15]).collect();
        let code = HuffmanCode::new(&lengths).unwrap();
        assert_eq!(code.fullness(), Fullness::Complete);
        for word in code.words() {
            let as_read = u64::from(word.code.reverse_bits() >> (16 - word.length));
            let followed_by_ones = as_read | u64::MAX << word.length;
            assert_eq!(
                code.decode(followed_by_ones),
                Some((word.symbol, word.length.into()))
            );
        }
    }

    #[test]
    fn too_many_and_too_few_codes_are_told_apart() {
        assert!(HuffmanCode::new(&[1, 1, 1]).is_none());
        let code = HuffmanCode::new(&[1, 2]).unwrap();
        assert_eq!(
            (code.fullness(), code.decode(0b11)),
            (Fullness::Incomplete, None)
        );
    }
}
