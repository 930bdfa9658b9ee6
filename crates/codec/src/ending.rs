//! The ways in which a stream can end.

use crate::deflate::DeflateFault;

/// Why a decoder stopped for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The stream marked its own end, and its checksum holds if it has one.
    Marked,
    /// The stream produced all its output, and has no end marker.
    Unmarked,
    /// All expected output is there, but the end marker or checksum after it is cut or unreadable.
    TrailerLost,
    /// The stream is damaged. All output up to the fault is kept.
    Failed(Fault),
}

/// What is wrong with a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Fault {
    #[error("the compressed data is cut short")]
    Cut,
    #[error("{0}")]
    Invalid(&'static str),
    #[error("{0}")]
    Unsupported(&'static str),
    #[error("{what} must be {expected}, but is 0x{found:02X}")]
    Unexpected {
        what: &'static str,
        expected: u32,
        found: u32,
    },
    #[error("a match reaches before the start of the output, with a distance of {distance}")]
    BeforeStart { distance: u64 },
    #[error(
        "a match reaches beyond the dictionary size of {dictionary}, with a distance of {distance}"
    )]
    BeyondDictionary { distance: u64, dictionary: u32 },
    #[error(
        "the stored {name} is 0x{stored:08X}, but the one computed from the data is 0x{computed:08X}"
    )]
    Checksum {
        name: &'static str,
        stored: u32,
        computed: u32,
    },
    #[error("a match has offset 0")]
    ZeroOffset,
    #[error("a match reads beyond the end of the output, with an offset of {offset}")]
    BeyondEnd { offset: usize },
    #[error("the last packet makes the output too long, by {bytes}")]
    Overshoot { bytes: usize },
    /// `bit` is the last bad one in the last byte that was used, where 0 is the highest.
    #[error("{fault}")]
    Deflate { fault: DeflateFault, bit: u8 },
    #[error("there is no memory for more output")]
    OutOfMemory,
}

impl Fault {
    pub(crate) const EARLY_END: Self =
        Self::Invalid("the stream ends before its output is complete");
    pub(crate) const SPARE_BITS: Self =
        Self::Invalid("the last word cannot have more than 16 bits");
    pub(crate) const OVERSUBSCRIBED: Self =
        Self::Invalid("a block has more Huffman codes than their lengths allow");
}
