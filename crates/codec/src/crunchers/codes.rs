//! Prefix codes that are fixed by a format.

use super::bits::First;

/// No code is longer, so one lookup decodes any.
pub(super) const LOOKUP_BITS: u32 = 8;

/// A code, and the range of numbers that it stands for.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    /// Binary digits, in the order of reading.
    pub code: &'static str,
    pub base: u16,
    /// How many bits follow, as a number to add.
    pub extra_bits: u8,
    /// What it means, if its numbers do not say that.
    pub meaning: Option<&'static str>,
}

/// A code for the numbers from `base` that `extra_bits` can tell apart.
pub(crate) const fn row(code: &'static str, base: u16, extra_bits: u8) -> Row {
    Row {
        code,
        base,
        extra_bits,
        meaning: None,
    }
}

impl Row {
    pub const fn meaning(self, meaning: &'static str) -> Self {
        Self {
            meaning: Some(meaning),
            ..self
        }
    }
}

/// A row as the decoder needs it.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(crate) struct Symbol {
    pub base: u16,
    pub extra_bits: u8,
    /// The number of its row.
    pub row: u8,
    pub length: u8,
}

/// A complete prefix code.
pub(crate) struct PrefixCode {
    pub rows: &'static [Row],
    /// The symbol for each value of the next bits.
    pub(super) lookup: [Symbol; 1 << LOOKUP_BITS],
}

impl PrefixCode {
    /// The code for a stream whose numbers start with the `first` bit.
    pub const fn new(first: First, rows: &'static [Row]) -> Self {
        let mut lookup = [symbol_at(rows, 0); 1 << LOOKUP_BITS];
        let mut index = 0;
        while index < lookup.len() {
            let bits = match first {
                First::Lowest => index as u8,
                First::Highest => (index as u8).reverse_bits(),
            };
            lookup[index] = symbol_at(rows, bits);
            index += 1;
        }
        Self { rows, lookup }
    }
}

/// The symbol whose code `bits` start with, from their lowest.
const fn symbol_at(rows: &[Row], bits: u8) -> Symbol {
    let mut index = 0;
    loop {
        let row = rows[index];
        let code = row.code.as_bytes();
        let mut agreeing = 0;
        while agreeing < code.len() && code[agreeing] - b'0' == bits >> agreeing & 1 {
            agreeing += 1;
        }
        if agreeing == code.len() {
            return Symbol {
                base: row.base,
                extra_bits: row.extra_bits,
                row: index as u8,
                length: code.len() as u8,
            };
        }
        index += 1;
    }
}
