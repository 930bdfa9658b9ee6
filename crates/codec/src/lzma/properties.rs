//! The five bytes that set up an LZMA decoder.

use super::model::{LITERAL_CODER_SIZE, Model};

/// The settings of a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Properties {
    lc: u8,
    lp: u8,
    pb: u8,
    dictionary_size: u32,
}

impl Properties {
    /// The largest valid properties byte: lc 8, lp 4, pb 4.
    pub const MAX_BYTE: u8 = 224;
    /// That of nearly every file: lc 3, lp 0, pb 2.
    pub const USUAL_BYTE: u8 = 0x5D;
    /// A smaller declared dictionary counts as this size.
    pub const MIN_DICTIONARY: u32 = 4096;

    /// Unpacks `byte = lc + 9 × (lp + 5 × pb)`, or gives `None` above [`Self::MAX_BYTE`].
    pub fn new(byte: u8, declared_dictionary_size: u32) -> Option<Self> {
        (byte <= Self::MAX_BYTE).then_some(Self {
            lc: byte % 9,
            lp: byte / 9 % 5,
            pb: byte / 45,
            dictionary_size: declared_dictionary_size.max(Self::MIN_DICTIONARY),
        })
    }

    /// `None` above lc 8, lp 4 or pb 4.
    pub fn from_parts(lc: u8, lp: u8, pb: u8, dictionary_size: u32) -> Option<Self> {
        (lc <= 8 && lp <= 4 && pb <= 4).then(|| {
            Self::new(
                Self {
                    lc,
                    lp,
                    pb,
                    dictionary_size,
                }
                .byte(),
                dictionary_size,
            )
        })?
    }

    /// lc, lp and pb in one byte.
    pub fn byte(self) -> u8 {
        self.lc + 9 * (self.lp + 5 * self.pb)
    }

    /// Whether xz reads such a stream.
    pub fn suits_xz(self) -> bool {
        self.lc + self.lp <= 4
    }

    /// How many high bits of the previous byte choose the literal coder.
    pub fn lc(self) -> u8 {
        self.lc
    }

    /// How many low bits of the position choose the literal coder.
    pub fn lp(self) -> u8 {
        self.lp
    }

    /// How many low bits of the position make the position state.
    pub fn pb(self) -> u8 {
        self.pb
    }

    /// How far back a match may reach.
    pub fn dictionary_size(self) -> u32 {
        self.dictionary_size
    }

    /// How many sets of probabilities there are for literals.
    pub fn literal_coders(self) -> usize {
        1 << (self.lc + self.lp)
    }

    /// Which of them codes a literal after `position` bytes, the last of which is `previous`.
    #[inline(always)]
    pub fn literal_coder(self, position: usize, previous: u8) -> usize {
        (position << 8 | usize::from(previous)) >> (8 - self.lc) & (self.literal_coders() - 1)
    }

    /// The size of the whole probability table, as the LZMA specification counts it.
    pub fn probabilities(self) -> usize {
        Model::SPECIFIED_SIZE + LITERAL_CODER_SIZE * self.literal_coders()
    }
}

impl std::fmt::Display for Properties {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "lc {}, lp {}, pb {}", self.lc, self.lp, self.pb)
    }
}
