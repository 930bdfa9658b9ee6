//! Helpers for the text of a packet's steps.

use packlens_protocol::packets::{Candidate, Machine};

/// How many of the codes that still fit are shown.
const CANDIDATES_SHOWN: usize = 8;

/// A decoder of a prefix code, whose `codes` are narrowed to those that start with the bits `read`.
pub(crate) fn narrowed(codes: &[Candidate], read: &[bool], place: u8) -> Machine {
    let read = partial(read, 0);
    let fitting = codes.iter().filter(|word| word.code.starts_with(&read));
    Machine::PrefixCode {
        candidates: fitting.clone().take(CANDIDATES_SHOWN).cloned().collect(),
        fitting: fitting.count() as u32,
        total: codes.len() as u32,
        read,
        place,
    }
}

/// The number that `bits` spell, highest first.
pub(crate) fn number(bits: &[bool]) -> u32 {
    bits.iter()
        .fold(0, |number, &bit| number << 1 | u32::from(bit))
}

/// The first `bits` of a field of `width`, with a dot for each that is still to come.
pub(crate) fn partial(bits: &[bool], width: usize) -> String {
    format!(
        "{:·<width$}",
        bits.iter()
            .map(|&bit| if bit { '1' } else { '0' })
            .collect::<String>()
    )
}
