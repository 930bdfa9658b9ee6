//! What the first bits of a token say.

/// The most bits that a prefix and a count take together.
const DECIDING_BITS: u32 = 11;
const MAX_OFFSET_BITS: u32 = 12;

/// A token, but for its offset or its literals.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Head {
    /// The bits of the whole token.
    pub width: u16,
    /// The length of its output.
    pub length: u16,
    /// The bits of its prefix and its count.
    pub own_width: u8,
    /// 0 for literals.
    pub offset_width: u8,
}

/// A lookup, because a branch on the kind of token would often be mispredicted.
static HEADS: [Head; 1 << DECIDING_BITS] = {
    let mut heads = [Head::worked_out(0); 1 << DECIDING_BITS];
    let mut bits = 0;
    while bits < heads.len() {
        heads[bits] = Head::worked_out(bits as u16);
        bits += 1;
    }
    heads
};

/// A number is stored highest bit first, and so arrives mirrored.
static MIRRORED: [u16; 1 << MAX_OFFSET_BITS] = {
    let mut numbers = [0; 1 << MAX_OFFSET_BITS];
    let mut bits = 0;
    while bits < numbers.len() {
        numbers[bits] = (bits as u16).reverse_bits() >> (16 - MAX_OFFSET_BITS);
        bits += 1;
    }
    numbers
};

impl Head {
    /// That of the token that starts with the lowest of `bits`.
    #[inline(always)]
    pub fn of(bits: u64) -> Self {
        HEADS[bits as usize % HEADS.len()]
    }

    /// The offset of that same token. Literals get 0.
    #[inline(always)]
    pub fn offset(self, bits: u64) -> usize {
        let mirrored = MIRRORED[(bits >> (self.own_width % 64)) as usize % MIRRORED.len()];
        usize::from(mirrored) << (self.offset_width % 16) >> MAX_OFFSET_BITS
    }

    const fn worked_out(bits: u16) -> Self {
        let bits = bits.reverse_bits();
        let short_count = bits >> 11 & 7;
        let long_count = bits >> 5 & 0xFF;
        let (own_width, length, offset_width) = match bits >> 13 {
            0b000 | 0b001 => (5, short_count + 1, 0),
            0b010 | 0b011 => (2, 2, 8),
            0b100 => (3, 3, 9),
            0b101 => (3, 4, 10),
            0b110 => (11, long_count + 1, 12),
            _ => (11, long_count + 9, 0),
        };
        let width = own_width as u16
            + if offset_width == 0 {
                8 * length
            } else {
                offset_width as u16
            };
        Self {
            width,
            length,
            own_width,
            offset_width,
        }
    }
}
