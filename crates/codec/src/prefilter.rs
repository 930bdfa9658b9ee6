//! Finding rare offsets fast: whole blocks are tested without a branch, which the compiler turns
//! into SIMD.

const BLOCK: usize = 64;

/// The first place where `near` and `far` have these values, each under its mask.
pub fn find_pair(
    near: &[u8],
    far: &[u8],
    [(a, a_mask), (b, b_mask)]: [(u8, u8); 2],
) -> Option<usize> {
    first(near, far, |near, far| {
        (near & a_mask == a) & (far & b_mask == b)
    })
}

/// The first place where `near` and `far` differ in one of these ways, as they still do under any
/// XOR.
pub fn find_difference(near: &[u8], far: &[u8], [a, b]: [u8; 2]) -> Option<usize> {
    first(near, far, |near, far| (near ^ far == a) | (near ^ far == b))
}

#[inline(always)]
fn first(near: &[u8], far: &[u8], test: impl Fn(u8, u8) -> bool) -> Option<usize> {
    let has_none = |(near, far): &(&[u8; BLOCK], &[u8; BLOCK])| {
        !near
            .iter()
            .zip(*far)
            .fold(false, |any, (&near, &far)| any | test(near, far))
    };
    let start = BLOCK
        * near
            .as_chunks()
            .0
            .iter()
            .zip(far.as_chunks().0)
            .take_while(has_none)
            .count();
    near[start..]
        .iter()
        .zip(&far[start..])
        .position(|(&near, &far)| test(near, far))
        .map(|place| start + place)
}
