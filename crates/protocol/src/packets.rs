//! The packets of a compressed stream, and the steps that decode them.

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{SpaceSummary, Strip};

/// A kind of packet, such as a literal or a match. Each codec declares its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PacketKind {
    /// Its name, as in JSON.
    pub name: Cow<'static, str>,
    /// A line that says what it does.
    pub about: Cow<'static, str>,
    /// The number of its colour, below [`Self::COLORS`]. The kinds of one codec have different
    /// colours.
    pub color: u8,
}

impl PacketKind {
    /// How many colours there are for packets.
    pub const COLORS: usize = 10;
    /// The packet at which a stream fails, in any codec.
    pub const DAMAGED: Self = Self::new("damaged", 9, "A packet that cannot be decoded.");

    /// A kind for a codec's table.
    pub const fn new(name: &'static str, color: u8, about: &'static str) -> Self {
        Self {
            name: Cow::Borrowed(name),
            about: Cow::Borrowed(about),
            color,
        }
    }
}

/// The state of a stream that is being traced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StreamSummary {
    /// The path of the field that holds it. `None` for the file's own stream.
    pub field: Option<String>,
    /// The space that it decompresses to.
    pub output: SpaceSummary,
    /// The space that it is stored in.
    pub input: SpaceSummary,
    /// Whether it is read and written from the end.
    pub is_backwards: bool,
    /// Why its packets' positions and costs are only approximate, in a sentence. `None` if they are
    /// exact.
    pub approximation: Option<String>,
    /// How many packets have been traced.
    pub packets: u64,
    /// The kinds of packet that occur.
    pub kinds: Vec<PacketKind>,
    /// The cost along the output, once all packets are traced.
    pub cost: Option<Strip>,
}

/// One packet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Packet {
    /// How many come before it.
    pub number: u64,
    /// What it does.
    pub kind: PacketKind,
    /// The lowest offset of its output.
    pub offset: u64,
    /// The length of its output.
    pub length: u64,
    /// How far back it copies from. In a stream that runs backwards, that is towards higher
    /// offsets.
    pub distance: Option<u64>,
    /// Its compressed size, in bits.
    pub cost: f64,
    /// Its output.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Packet {
    /// The offsets of its output.
    pub fn output(&self) -> Range<u64> {
        self.offset..self.offset + self.length
    }

    /// Whether its output is spelled out in the stream, and not copied.
    pub fn is_literal(&self) -> bool {
        self.distance.is_none() && self.length > 0
    }
}

/// A way to name a packet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PacketTarget {
    /// By its number.
    Number(u64),
    /// By a byte of its output, or a byte that it is stored in.
    Byte {
        /// Where the byte is.
        space: String,
        /// Its offset.
        offset: u64,
    },
    /// Like `Byte`, but the first packet stands in for a byte that belongs to none.
    Nearest {
        /// Where the byte is.
        space: String,
        /// Its offset.
        offset: u64,
    },
    /// The last, which is the one that fails if any does.
    Last,
}

/// The full description of one packet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PacketDetail {
    /// What its row says.
    pub packet: Packet,
    /// The bytes that it copies.
    pub source: Option<Range<u64>>,
    /// The bytes of the file that hold it.
    pub stored: Range<u64>,
    /// What is particular to its codec, each under a heading.
    pub facts: Vec<(String, String)>,
    /// Why decoding stops at it.
    pub fault: Option<String>,
    /// Its bits, in the order of decoding.
    pub steps: Vec<Step>,
    /// The Huffman codes that it defines.
    pub code_tables: Vec<CodeTable>,
    /// The number of the packet that starts its block, and defines the codes that it uses.
    pub header_packet: Option<u64>,
    /// Its stream, unless that is the file's own.
    pub stream: Option<StreamSummary>,
}

/// A Huffman code, and its use in one block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CodeTable {
    /// What its symbols stand for.
    pub title: String,
    /// Each symbol that has a code, in the order of the codes.
    pub rows: Vec<CodeRow>,
}

impl CodeTable {
    /// How many symbols the block has.
    pub fn uses(&self) -> u64 {
        self.rows.iter().map(|row| row.uses).sum()
    }

    /// How many bits their codes take, without extra bits.
    pub fn bits(&self) -> u64 {
        self.rows.iter().map(CodeRow::bits).sum()
    }

    /// The fewest bits that any code could take, given how often each symbol is used.
    pub fn entropy(&self) -> f64 {
        packlens_base::entropy(self.rows.iter().map(|row| row.uses))
    }
}

/// One symbol of a [`CodeTable`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CodeRow {
    /// What it stands for.
    pub symbol: String,
    /// Its code as binary digits, in the order of reading.
    pub code: String,
    /// How often it occurs.
    pub uses: u64,
}

impl CodeRow {
    /// How many bits all its uses take.
    pub fn bits(&self) -> u64 {
        self.uses * self.code.len() as u64
    }
}

/// A code that starts with the bits that have been read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// The code as binary digits, in the order of reading.
    pub code: String,
    /// What it stands for.
    pub symbol: String,
}

/// The decoding of one bit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// The part of the packet that it belongs to, such as `isMatch` or `length`.
    pub part: String,
    /// What it decides.
    pub question: String,
    /// The bit.
    pub bit: bool,
    /// What that comes to. It is empty if nothing is decided yet.
    pub answer: String,
    /// The byte of the file that comes in, or that holds the bit.
    pub offset: Option<u64>,
    /// What the decoder does.
    pub machine: Machine,
}

/// A decoder at one bit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Machine {
    /// A range decoder.
    Range(Split),
    /// A shift register that a sentinel bit keeps count of.
    Register {
        /// The register before and after.
        register: (u32, u32),
        /// The long that was loaded in between, because only the sentinel was left.
        loaded: Option<u32>,
        /// Which bit of its byte this is, where 0 is the highest.
        place: u8,
    },
    /// A Huffman decoder, which reads bits until only one code fits.
    PrefixCode {
        /// The bits so far, as binary digits.
        read: String,
        /// The shortest of the codes that start with them.
        candidates: Vec<Candidate>,
        /// How many codes start with them.
        fitting: u32,
        /// How many codes there are in all.
        total: u32,
        /// Which bit of its byte this is, where 0 is the highest.
        place: u8,
    },
    /// A plain number.
    Sum {
        /// What it is added to.
        base: u32,
        /// Its bits so far, each with what a 1 in its place is worth.
        bits: Vec<(bool, u32)>,
        /// Which bit of its byte this is, where 0 is the highest.
        place: u8,
    },
}

/// One decision of the range decoder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Split {
    /// The byte that normalising has just brought in. `range` and `code` include it.
    pub input: Option<u8>,
    /// Direct bits have none.
    pub probability: Option<Probability>,
    /// The range before and after.
    pub range: (u32, u32),
    /// The code before and after.
    pub code: (u32, u32),
    /// Where the range is split.
    pub bound: u32,
}

impl Split {
    /// In bits: how often the range was halved.
    pub fn cost(&self) -> f64 {
        (f64::from(self.range.0) / f64::from(self.range.1)).log2()
    }
}

/// An adaptive probability of a range decoder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probability {
    /// Its table and its indexes.
    pub name: String,
    /// Why it is this one.
    pub why: String,
    /// The probability of a 0 in 2,048ths, before and after.
    pub value: (u16, u16),
}

/// What some bytes are on the other side of the stream.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mapping {
    /// The bytes of the file.
    pub stored: Range<u64>,
    /// The bytes that they decompress to.
    pub output: Range<u64>,
    /// What those cost, in bits. A packet's cost is spread evenly over its bytes.
    pub cost: f64,
    /// The numbers of the packets concerned.
    pub packets: Range<u64>,
}
