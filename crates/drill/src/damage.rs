//! Seeded damage, of the kinds that make lengths and counts lie.

use fastrand::Rng;

/// A copy of `file` with a few faults.
pub fn damage(file: &[u8], seed: u64) -> Vec<u8> {
    let (mut random, mut copy) = (Rng::with_seed(seed), file.to_vec());
    for _ in 0..random.u8(1..6) {
        let Some(place) = random.choice(0..copy.len()) else { break };
        let end = copy.len().min(place + 4);
        match random.u8(..16) {
            0 => copy.truncate(place),
            1 => drop(copy.drain(place..end)),
            2..6 => {
                let extremes = [
                    [0xFF; 4],
                    [0xFF, 0xFF, 0xFF, 0x7F],
                    [0, 0, 0, 0x40],
                    [0xFF, 0xFF, 0xFF, 0x03],
                    [0x7F, 0xFF, 0xFF, 0xFC],
                ];
                copy[place..end].copy_from_slice(&extremes[usize::from(random.u8(..5))][..end - place]);
            }
            6..10 => copy[place] ^= 1 << random.u8(..8),
            _ => copy[place] = random.u8(..),
        }
    }
    copy
}
