//! The ways in which deflate data can be invalid.

use std::fmt;

/// What is wrong with a deflate stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum DeflateFault {
    #[error("the compressed data is cut short")]
    Cut,
    #[error("a block has the reserved type 3")]
    ReservedBlockType,
    #[error(
        "a stored block's LEN is 0x{length:04X}, but its NLEN of 0x{complement:04X} is not the complement"
    )]
    StoredLength { length: u16, complement: u16 },
    #[error("a block declares {count} symbols for its {alphabet} code, which is too many")]
    TooManySymbols { alphabet: Alphabet, count: u16 },
    #[error("a block's {0} code is over-subscribed: its lengths ask for more codes than there are")]
    OverSubscribed(Alphabet),
    #[error("a block's {0} code is incomplete: its lengths leave some codes unassigned")]
    Incomplete(Alphabet),
    #[error("a block repeats the previous code length before it has given one")]
    NothingToRepeat,
    #[error("a run of code lengths goes past the last symbol")]
    RunTooLong,
    #[error("a block has no code for the end of the block")]
    NoEndOfBlock,
    #[error("the bits match no symbol of the {0} code")]
    UnassignedCode(Alphabet),
    #[error("the {alphabet} symbol {symbol} has no meaning")]
    ReservedSymbol { alphabet: Alphabet, symbol: u16 },
    #[error("a match reaches before the start of the output, with a distance of {distance}")]
    BeforeStart { distance: u32 },
}

/// One of the three sets of symbols that deflate has Huffman codes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// Bytes, the end of the block, and the lengths of matches.
    LiteralOrLength,
    /// The distances of matches.
    Distance,
    /// The code lengths of the other two.
    CodeLength,
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::LiteralOrLength => "literal/length",
            Self::Distance => "distance",
            Self::CodeLength => "code-length",
        })
    }
}
