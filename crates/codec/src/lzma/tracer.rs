//! Watching the decoder work. The unit tracer `()` watches nothing, and compiles away.

/// Sees every step of the decoder, in order.
pub(super) trait Tracer {
    /// The range fell below 2²⁴, and the byte at this offset was shifted into `code`.
    #[inline(always)]
    fn input(&mut self, _offset: usize, _byte: u8) {}

    /// A decision was decoded.
    #[inline(always)]
    fn bit(&mut self, _bit: Bit) {}

    /// The bits since the last packet made this one.
    #[inline(always)]
    fn packet(&mut self, _packet: DecodedPacket) {}
}

impl Tracer for () {}

/// One decision of the range decoder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bit {
    /// What the bit decides.
    pub role: Role,
    /// Which probability of that role's tree was used: 1 is the root, and 0 means that there is no
    /// tree.
    pub node: usize,
    /// The probability of a 0 in 2,048ths, before and after. Direct bits have none.
    pub probability: Option<(u16, u16)>,
    /// The range before the split.
    pub range: u32,
    /// The code before the split.
    pub code: u32,
    /// Where the range was split. The bit is 1 if `code` is not below it.
    pub bound: u32,
    /// The range and the code after the split.
    pub after: (u32, u32),
}

impl Bit {
    /// Whether it is 1.
    pub fn value(self) -> bool {
        self.code >= self.bound
    }
}

/// What a bit decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A literal, or a copy.
    IsMatch,
    /// A new distance, or one of the last four.
    IsRep,
    /// The last distance, or an older one.
    IsRepG0,
    /// The second-last distance, or an older one.
    IsRepG1,
    /// The third-last distance, or the fourth-last.
    IsRepG2,
    /// One byte, or a length of its own.
    IsRep0Long,
    /// A bit of a literal.
    Literal,
    /// Which of the three length trees follows.
    LengthChoice,
    /// A bit of a length.
    Length,
    /// A bit of the distance's slot, which gives its size.
    Slot,
    /// A low bit of a distance below 128.
    DistanceBit,
    /// A middle bit of a longer distance, at even odds.
    Direct,
    /// One of the lowest four bits of a longer distance.
    Align,
}

/// What a packet does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operation {
    /// Writes one byte.
    Literal {
        /// The byte written.
        byte: u8,
        /// Straight after a copy, the byte that would have come next, which serves as a guess.
        match_byte: Option<u8>,
    },
    /// Copies from a new distance.
    Match,
    /// Copies from one of the last four distances; 0 is the latest.
    Rep(u8),
    /// Copies one byte from the latest distance.
    ShortRep,
    /// The end marker.
    End,
}

/// One literal, copy or end marker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct DecodedPacket {
    /// What it does.
    pub kind: Operation,
    /// How many bytes the stream gave before it.
    pub offset: usize,
    /// The length of its output.
    pub length: usize,
    /// The state (0 to 11) before and after it.
    pub states: (usize, usize),
    /// The last four distances after it, each less one. A copy comes from `reps[0] + 1` bytes back.
    pub reps: [u32; 4],
    /// How many bits of the stream are spent after it. The step from the packet before is its cost.
    pub bits_spent: f64,
}
