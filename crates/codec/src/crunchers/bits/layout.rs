//! How a stream's bits are laid out in its bytes.

/// Which bit comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum First {
    Lowest,
    Highest,
}

/// The order of a stream's bits.
pub(crate) trait Layout {
    /// Whether it is read from its last byte to its first.
    const IS_BACKWARDS: bool;
    /// How many bytes are fetched when the bits run out: 1, 2 or 4.
    const UNIT: usize = 1;
    /// Which bit of such a unit is used first.
    const FIRST: First;
    /// Which bit of a number comes first.
    const NUMBERS: First = Self::FIRST;
    /// The same for a literal. `None` if literals are whole bytes that lie between the units.
    const LITERALS: Option<First>;
}

/// The byte after those that have been `fetched`, or zero past the end.
#[inline(always)]
pub(super) fn byte_ahead<L: Layout>(input: &[u8], fetched: usize) -> u8 {
    let index = if L::IS_BACKWARDS {
        input.len().wrapping_sub(fetched + 1)
    } else {
        fetched
    };
    input.get(index).copied().unwrap_or(0)
}

/// The 8 bytes after those that have been `fetched`, in reading order, with zeros past the end.
#[inline(always)]
pub(super) fn bytes_ahead<L: Layout>(input: &[u8], fetched: usize) -> [u8; 8] {
    let bytes = if L::IS_BACKWARDS {
        let unread = input.get(..input.len().wrapping_sub(fetched));
        let last = unread.and_then(<[u8]>::last_chunk);
        last.map(|&bytes| u64::from_be_bytes(bytes).to_le_bytes())
    } else {
        input.get(fetched..).and_then(<[u8]>::first_chunk).copied()
    };
    bytes.unwrap_or_else(|| bytes_near_the_end(input, fetched, L::IS_BACKWARDS))
}

#[cold]
fn bytes_near_the_end(input: &[u8], fetched: usize, is_backwards: bool) -> [u8; 8] {
    std::array::from_fn(|index| {
        let byte = if is_backwards {
            input.iter().nth_back(fetched + index)
        } else {
            input.get(fetched + index)
        };
        byte.copied().unwrap_or(0)
    })
}

/// The 64 bits of the next units. The first is at the end of the result that `L::FIRST` names.
#[inline(always)]
pub(super) fn units_ahead<L: Layout>(input: &[u8], fetched: usize) -> u64 {
    const LOW_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
    let bytes = bytes_ahead::<L>(input, fetched);
    let highest_first = u64::from_be_bytes(bytes);
    match (L::FIRST, L::IS_BACKWARDS, L::UNIT) {
        (First::Lowest, ..) => u64::from_le_bytes(bytes),
        // A big-endian unit that is fetched backwards arrives with its lowest byte first.
        (First::Highest, true, 2) => {
            (highest_first & LOW_BYTES) << 8 | highest_first >> 8 & LOW_BYTES
        }
        (First::Highest, true, 4) => u64::from_le_bytes(bytes).rotate_left(32),
        (First::Highest, ..) => highest_first,
    }
}

/// Where the bit with this `index` of a unit lies: how many bytes come before its own in reading
/// order, and its place in that byte, where 0 is the highest.
pub(super) fn locate<L: Layout>(unit_start: usize, index: u32) -> (usize, u8) {
    let byte = index as usize / 8;
    let bit = index as u8 % 8;
    match L::FIRST {
        First::Lowest => (unit_start + byte, 7 - bit),
        First::Highest if L::IS_BACKWARDS => (unit_start + L::UNIT - 1 - byte, bit),
        First::Highest => (unit_start + byte, bit),
    }
}
