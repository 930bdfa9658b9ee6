//! A token as the 68000 reads it: one bit at a time, shifted out of a register that a sentinel
//! keeps count of.

use std::ops::Range;

use super::head::Head;

/// What a bit of a token belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// What kind of token it is.
    Prefix,
    /// The length of its output.
    Count,
    /// Where a match copies from.
    Offset,
    /// The literal with this number.
    Literal(usize),
}

/// The reading of one bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shift {
    /// What it belongs to.
    pub part: Part,
    /// The bit.
    pub bit: bool,
    /// Which long it is in, counted from the last, which is 0.
    pub long: usize,
    /// Its place in that long, where the lowest is 0.
    pub place: u32,
    /// The register before and after.
    pub register: (u32, u32),
    /// The long that was loaded for it, because only the sentinel was left.
    pub loaded: Option<u32>,
}

/// The shifts that read the token with these [`bits`](super::Token::bits) of `stream`.
pub(super) fn shifts(stream: &[u8], bits: Range<u64>) -> Vec<Shift> {
    let longs = stream.as_rchunks().1;
    let shift = |position: u64| {
        let long = (position / 32) as usize;
        let value = u32::from_be_bytes(*longs.iter().nth_back(long)?);
        // The first chunk brings its own sentinel. Each other long gets one as its first bit is
        // shifted out.
        let (marked, place) = match long {
            0 => (
                value.into(),
                (position as u32).checked_sub(value.leading_zeros() + 1)?,
            ),
            _ => (u64::from(value) | 1 << 32, position as u32 % 32),
        };
        let loaded = (long > 0 && place == 0).then_some(value);
        let register = (
            if loaded.is_some() {
                1
            } else {
                (marked >> place) as u32
            },
            (marked >> place >> 1) as u32,
        );
        Some(Shift {
            part: Part::Prefix,
            bit: value >> place & 1 == 1,
            long,
            place,
            register,
            loaded,
        })
    };
    let mut shifts: Vec<_> = bits.map_while(shift).collect();

    let first_bits = shifts.iter().zip(0..64).fold(0, |bits, (shift, place)| {
        bits | u64::from(shift.bit) << place
    });
    let head = Head::of(first_bits);
    let prefix_end = 2 + first_bits as usize % 2;
    let count_end = usize::from(head.own_width);
    let width = usize::from(head.own_width + head.offset_width);
    for (number, shift) in shifts.iter_mut().enumerate().skip(prefix_end) {
        shift.part = match number {
            _ if number < count_end => Part::Count,
            _ if number < width => Part::Offset,
            _ => Part::Literal((number - width) / 8),
        };
    }
    shifts
}
