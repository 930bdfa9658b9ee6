//! The filter that packers apply to sampled sound: each byte is stored as its difference from the
//! one before.

/// The bytes that have these `differences`.
pub fn summed(differences: &[u8]) -> Vec<u8> {
    let mut bytes = differences.to_vec();
    sum_in_place(&mut bytes);
    bytes
}

pub(crate) fn sum_in_place(bytes: &mut [u8]) {
    let mut sum = 0_u8;
    for byte in bytes {
        sum = sum.wrapping_add(*byte);
        *byte = sum;
    }
}
