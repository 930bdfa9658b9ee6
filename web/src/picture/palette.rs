//! The colour for each colour number.

/// What the largest palette takes.
pub const MAX_BYTES: u64 = 256 * 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Palette {
    Grey,
    /// Big-endian `0x0RGB`, as the Amiga's colour registers take it.
    Words,
    Bytes,
}

impl Palette {
    /// The kind that `data` most likely is: the top four bits of a colour word are clear.
    pub fn of(data: &[u8]) -> Self {
        if data.iter().step_by(2).all(|&high| high < 0x10) {
            Self::Words
        } else {
            Self::Bytes
        }
    }

    /// Grey stands in for the colours that `data` lacks.
    pub fn colors(self, data: &[u8], planes: usize) -> Vec<[u8; 3]> {
        let last = (1 << planes) - 1;
        let stored = |number: usize| match self {
            Self::Grey => None,
            Self::Words => data
                .as_chunks()
                .0
                .get(number)
                .map(|&[high, low]| [high & 15, low >> 4, low & 15].map(|level| level * 17)),
            Self::Bytes => data.as_chunks().0.get(number).copied(),
        };
        (0..=last)
            .map(|number| stored(number).unwrap_or([(number * 255 / last) as u8; 3]))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Palette;

    #[test]
    fn grey_follows_the_stored_colours() {
        assert_eq!(
            Palette::of(&[0x0F, 0x80]).colors(&[0x0F, 0x80], 1),
            [[0xFF, 0x88, 0], [0xFF; 3]]
        );
        assert_eq!(
            Palette::of(&[1, 2, 30]).colors(&[1, 2, 30], 2),
            [[1, 2, 30], [85; 3], [170; 3], [255; 3]]
        );
    }
}
