//! SWF's ADPCM: IMA's, with codes of 2 to 5 bits, in blocks of 4,096 samples.

const BLOCK: usize = 4096;
/// A block starts with a sample of 16 bits and a step index of 6, for each channel.
const BLOCK_HEADER_BITS: usize = 22;

#[rustfmt::skip]
const STEPS: [i32; 89] = [
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107,
    118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963,
    1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894,
    6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794,
    32767,
];
/// How the step index moves, by the width of the codes and by a code's magnitude.
const MOVES: [&[isize]; 4] = [
    &[-1, 2],
    &[-1, -1, 2, 4],
    &[-1, -1, -1, -1, 2, 4, 6, 8],
    &[-1, -1, -1, -1, -1, -1, -1, -1, 1, 2, 4, 6, 8, 10, 13, 16],
];

/// The samples of `data`, with the channels interleaved.
pub(super) fn decode(data: &[u8], channels: usize) -> Vec<i16> {
    let mut bits = BitReader { data, position: 0 };
    let mut samples = Vec::new();
    let width = bits.take(2) + 2;
    while bits.left() >= BLOCK_HEADER_BITS * channels {
        let mut states: Vec<_> = (0..channels)
            .map(|_| Channel {
                sample: bits.take(16) as i16,
                index: bits.take(6),
            })
            .collect();
        samples.extend(states.iter().map(|state| state.sample));
        for _ in 0..(BLOCK - 1).min(bits.left() / (width * channels)) {
            samples.extend(
                states
                    .iter_mut()
                    .map(|state| state.next(bits.take(width), width)),
            );
        }
    }
    samples
}

struct Channel {
    sample: i16,
    index: usize,
}

impl Channel {
    fn next(&mut self, code: usize, width: usize) -> i16 {
        let step = STEPS[self.index];
        let sign = width - 1;
        let magnitude = code & !(1 << sign);
        // Each part is rounded down by itself, as a player does it.
        let parts = (0..sign)
            .filter(|bit| magnitude >> bit & 1 == 1)
            .map(|bit| step >> (sign - 1 - bit));
        let change = parts.sum::<i32>() + (step >> sign);
        let sample = i32::from(self.sample) + if code == magnitude { change } else { -change };
        self.sample = sample.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        self.index = self
            .index
            .saturating_add_signed(MOVES[width - 2][magnitude])
            .min(STEPS.len() - 1);
        self.sample
    }
}

struct BitReader<'a> {
    data: &'a [u8],
    position: u64,
}

impl BitReader<'_> {
    fn left(&self) -> usize {
        (8 * self.data.len() as u64)
            .saturating_sub(self.position)
            .min(1 << 30) as usize
    }

    /// At most 16, highest first.
    fn take(&mut self, width: usize) -> usize {
        let byte = |ahead| {
            self.data
                .get((self.position / 8) as usize + ahead)
                .copied()
                .unwrap_or(0)
        };
        let value = u32::from_be_bytes([byte(0), byte(1), byte(2), 0]) << (self.position % 8)
            >> (32 - width);
        self.position += width as u64;
        value as usize
    }
}
