//! What deflate's symbols stand for (RFC 1951, 3.2.5 and 3.2.7).

use packlens_base::Count;

use super::Alphabet;

pub const END_OF_BLOCK: u16 = 256;
pub const FIRST_LENGTH: u16 = 257;
pub const FIRST_RUN: u16 = 16;

/// The numbers that a symbol stands for: a base, plus a number of `extra_bits` bits.
#[derive(Clone, Copy)]
pub struct Span {
    pub base: u16,
    pub extra_bits: u8,
}

pub static LENGTHS: [Span; 29] = {
    let mut lengths = spans(3, 4);
    lengths[28] = Span {
        base: 258,
        extra_bits: 0,
    };
    lengths
};
pub static DISTANCES: [Span; 30] = spans(1, 2);
/// How often the code-length symbols 16, 17 and 18 repeat a length.
pub static RUNS: [Span; 3] = [
    Span {
        base: 3,
        extra_bits: 2,
    },
    Span {
        base: 3,
        extra_bits: 3,
    },
    Span {
        base: 11,
        extra_bits: 7,
    },
];

/// Consecutive spans from `first`. After two groups without extra bits, each group has one more.
const fn spans<const N: usize>(first: u16, group_size: usize) -> [Span; N] {
    let mut spans = [Span {
        base: first,
        extra_bits: 0,
    }; N];
    let mut index = 1;
    while index < N {
        let previous = spans[index - 1];
        spans[index] = Span {
            base: previous.base + (1 << previous.extra_bits),
            extra_bits: (index / group_size).saturating_sub(1) as u8,
        };
        index += 1;
    }
    spans
}

impl Span {
    fn describe(self) -> String {
        let last = u32::from(self.base) + (1 << self.extra_bits) - 1;
        match self.extra_bits {
            0 => Count(self.base, "").to_string(),
            _ => format!("{} to {}", Count(self.base, ""), Count(last, "")),
        }
    }
}

impl Alphabet {
    /// What `symbol` stands for, in a few words.
    pub fn describe(self, symbol: u16) -> String {
        let described = |noun: &str, span: Option<&Span>| match span {
            Some(span) => format!("{noun} {}", span.describe()),
            None => format!("reserved symbol {symbol}"),
        };
        match (self, symbol) {
            (Self::LiteralOrLength, 0x21..0x7F) => {
                format!("byte 0x{symbol:02X} “{}”", symbol as u8 as char)
            }
            (Self::LiteralOrLength, ..END_OF_BLOCK) => format!("byte 0x{symbol:02X}"),
            (Self::LiteralOrLength, END_OF_BLOCK) => "end of block".to_owned(),
            (Self::LiteralOrLength, _) => {
                described("length", LENGTHS.get(usize::from(symbol - FIRST_LENGTH)))
            }
            (Self::Distance, _) => described("distance", DISTANCES.get(usize::from(symbol))),
            (Self::CodeLength, 0) => "no code".to_owned(),
            (Self::CodeLength, ..FIRST_RUN) => format!("a code of {}", Count(symbol, "bit")),
            (Self::CodeLength, FIRST_RUN) => {
                described("the previous length, for", RUNS.first()) + " symbols"
            }
            (Self::CodeLength, _) => {
                described("no code, for", RUNS.get(usize::from(symbol - FIRST_RUN))) + " symbols"
            }
        }
    }
}
