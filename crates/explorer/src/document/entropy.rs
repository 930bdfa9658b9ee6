//! How evenly a file's bytes are spread: near 8 bits a byte it is packed or encrypted, and text is
//! near 4.5.

/// The strip has at most this many blocks.
const BLOCKS: usize = 256;
/// A smaller block could not hold every value.
const MIN_BLOCK: usize = 256;

pub(crate) struct Entropy {
    block_size: usize,
    in_block: usize,
    block: [u32; 256],
    whole: [u32; 256],
    finished_blocks: Vec<f32>,
}

impl Entropy {
    pub fn for_size(size: usize) -> Self {
        let block_size = size.div_ceil(BLOCKS).max(MIN_BLOCK);
        Self {
            block_size,
            in_block: 0,
            block: [0; 256],
            whole: [0; 256],
            finished_blocks: Vec::new(),
        }
    }

    pub fn feed(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let (now, later) = bytes.split_at(bytes.len().min(self.block_size - self.in_block));
            for &byte in now.iter() {
                self.block[usize::from(byte)] += 1;
            }
            self.in_block += now.len();
            bytes = later;
            if self.in_block == self.block_size {
                self.finished_blocks.push(bits_per_byte(&self.block));
                self.whole = self.counts();
                self.block = [0; 256];
                self.in_block = 0;
            }
        }
    }

    /// In bits a byte.
    pub fn of_all(&self) -> f32 {
        bits_per_byte(&self.counts())
    }

    /// The size of a block, and the entropy of each.
    pub fn strip(&self) -> (u64, Vec<f32>) {
        let last = (self.in_block > 0).then(|| bits_per_byte(&self.block));
        (
            self.block_size as u64,
            self.finished_blocks.iter().copied().chain(last).collect(),
        )
    }

    fn counts(&self) -> [u32; 256] {
        std::array::from_fn(|value| self.whole[value] + self.block[value])
    }
}

fn bits_per_byte(counts: &[u32; 256]) -> f32 {
    let total = f64::from(counts.iter().sum::<u32>());
    (packlens_base::entropy(counts.map(u64::from)) / total.max(1.0)) as f32
}

#[cfg(test)]
mod tests {
    use super::Entropy;

    #[test]
    fn each_block_and_the_whole_have_their_own() {
        let bytes: Vec<u8> = (0..=255).chain([7; 256]).chain([1, 2]).collect();
        let mut entropy = Entropy::for_size(bytes.len());
        for piece in bytes[..512].chunks(100) {
            entropy.feed(piece);
        }
        // 255 values at 1 in 512, and one at 257 in 512.
        assert!((entropy.of_all() - 4.9816).abs() < 0.001);
        entropy.feed(&bytes[512..]);
        assert_eq!(entropy.strip(), (256, vec![8.0, 0.0, 1.0]));
    }
}
