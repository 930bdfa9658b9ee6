//! The packets of an LZMA or Bytekiller stream, and the steps that decode them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Strip;

/// What a packet does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "`about` documents each")]
pub enum Kind {
    Literal,
    Literals,
    Match,
    Rep0,
    Rep1,
    Rep2,
    Rep3,
    ShortRep,
    End,
    Damaged,
}

impl Kind {
    /// Each, in the order of their discriminants.
    pub const ALL: [Self; 10] = {
        use Kind::*;
        [Literal, Literals, Match, Rep0, Rep1, Rep2, Rep3, ShortRep, End, Damaged]
    };

    /// Its name, as in JSON.
    pub fn name(self) -> &'static str {
        ["literal", "literals", "match", "rep0", "rep1", "rep2", "rep3", "shortrep", "end", "damaged"][self as usize]
    }

    /// A line on what it does.
    pub fn about(self) -> &'static str {
        match self {
            Self::Literal => "Spells out one byte.",
            Self::Literals => "Spells out a run of bytes, at 8 bits each.",
            Self::Match => "Copies bytes that are already written, from a distance that it spells out.",
            Self::Rep0 => "Copies from the same distance as the last copy.",
            Self::Rep1 => "Copies from the second-last distance that was used.",
            Self::Rep2 => "Copies from the third-last distance that was used.",
            Self::Rep3 => "Copies from the fourth-last distance that was used.",
            Self::ShortRep => "Copies one byte, from the same distance as the last copy.",
            Self::End => "Ends the stream: a match with the largest distance that there is.",
            Self::Damaged => "A packet that cannot be carried out.",
        }
    }
}

/// The state of a file's stream.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StreamSummary {
    /// The space that it gives.
    pub space: String,
    /// Whether it is Bytekiller, which is read and written from the end, and whose packets own exact bits.
    pub is_backwards: bool,
    /// How many packets have been traced.
    pub packets: u64,
    /// The kinds that they have.
    pub kinds: Vec<Kind>,
    /// What the bytes of the space cost, once all are traced.
    pub cost: Option<Strip>,
}

/// One packet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Packet {
    /// How many come before it.
    pub number: u64,
    /// What it does.
    pub kind: Kind,
    /// The lowest offset of the bytes that it gives.
    pub offset: u64,
    /// How many it gives.
    pub length: u64,
    /// How far from them it copies: below in LZMA, and above in Bytekiller.
    pub distance: Option<u64>,
    /// In bits.
    pub cost: f64,
    /// The bytes that it gives.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Packet {
    /// The offsets of the bytes that it gives.
    pub fn output(&self) -> Range<u64> {
        self.offset..self.offset + self.length
    }
}

/// A way to name a packet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PacketTarget {
    /// By its number.
    Number(u64),
    /// By a byte that it gives, or that it is stored in.
    Byte {
        /// Where the byte is.
        space: String,
        /// Its offset.
        offset: u64,
    },
    /// The last, which is the one that fails if any does.
    Last,
}

/// All that there is to say of one packet.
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
    /// What that comes to.
    pub answer: String,
    /// The byte of the file that comes in, or that holds the bit.
    pub offset: Option<u64>,
    /// What the decoder does.
    pub machine: Machine,
}

/// A decoder at one bit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Machine {
    /// LZMA's.
    Range(Split),
    /// Bytekiller's.
    Register {
        /// The register before and after.
        register: (u32, u32),
        /// The long that was loaded in between, because only the sentinel was left.
        loaded: Option<u32>,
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

/// One of LZMA's probabilities.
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
    /// The bytes that they give.
    pub output: Range<u64>,
    /// What those cost, in bits. A packet's cost is spread evenly over its bytes.
    pub cost: f64,
    /// The numbers of the packets concerned.
    pub packets: Range<u64>,
}
