//! Helpers for the text of a packet's steps.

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
