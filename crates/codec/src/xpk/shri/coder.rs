//! The arithmetic decoder. Its rounding is that of the 68000's 16-bit multiplications.

use super::counts::Counts;
use crate::Fault;

const MIN_RANGE: u32 = 1 << 24;

/// The two libraries differ in how they round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::xpk) enum Version {
    Shri,
    Shr3,
}

pub(super) struct Coder<'a> {
    version: Version,
    input: &'a [u8],
    code: u32,
    pub range: u32,
}

impl<'a> Coder<'a> {
    pub fn new(version: Version, range: u32, input: &'a [u8]) -> Result<Self, Fault> {
        let (&code, input) = input.split_first_chunk().ok_or(Fault::Cut)?;
        Ok(Self {
            version,
            input,
            code: u32::from_be_bytes(code),
            range,
        })
    }

    /// The part of the range that `count` of `total` get.
    #[inline(always)]
    fn scaled(&self, count: u32, total: u32) -> u32 {
        let (numerator, factor) = match self.version {
            Version::Shri => (count, 1),
            Version::Shr3 => (1, count),
        };
        let fraction = (u64::from(numerator) << 32) / u64::from(total);
        let [high, low] = [(fraction >> 16) as u32, fraction as u32 & 0xFFFF];
        let [range_high, range_low] = [self.range >> 16, self.range & 0xFFFF];
        factor * (range_high * high + ((range_high * low) >> 16) + ((range_low * high) >> 16))
    }

    #[inline(always)]
    pub fn symbol(&mut self, counts: &Counts) -> Result<usize, Fault> {
        let total = counts.total();
        // Scaling only rounds down, so the exact quotient is never too high.
        let estimate = u64::from(self.code) * u64::from(total) / u64::from(self.range);
        let mut share = counts.find(estimate.min(u64::from(total - 1)) as u32);
        while let next = share.start + share.count
            && next < total
            && self.scaled(next, total) <= self.code
        {
            share = counts.find(next);
        }
        self.code -= self.scaled(share.start, total);
        self.range = self.scaled(share.count, total);
        self.normalize()?;
        Ok(share.symbol)
    }

    /// Reads a number of `width` bits at even odds.
    #[inline(always)]
    pub fn bits(&mut self, width: usize) -> Result<usize, Fault> {
        let mut number = 0;
        for _ in 0..width {
            self.range /= 2;
            let bit = self.code >= self.range;
            self.code -= self.range * u32::from(bit);
            number = 2 * number + usize::from(bit);
            self.normalize()?;
        }
        Ok(number)
    }

    #[inline(always)]
    fn normalize(&mut self) -> Result<(), Fault> {
        while self.range < MIN_RANGE {
            self.code =
                self.code << 8 | u32::from(*self.input.split_off_first().ok_or(Fault::Cut)?);
            self.range <<= 8;
        }
        Ok(())
    }
}
