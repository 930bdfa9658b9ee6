//! From bitplanes to pixels.

use packlens_protocol::picture::{Color, Layout, Mode, Order};

/// All that it takes to draw some bytes.
#[derive(Clone)]
pub struct Raster {
    /// Where the pixels are.
    pub layout: Layout,
    /// Whether each row of a plane is padded to whole words, and not only to whole bytes.
    pub has_padded_rows: bool,
    /// Whether one more plane follows the others, and says which pixels are opaque.
    pub has_mask: bool,
    /// The palette. Grey stands in for the colours that it lacks.
    pub colors: Vec<Color>,
}

impl Raster {
    /// Grey planes, with nothing between them.
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            has_padded_rows: false,
            has_mask: false,
            colors: Vec::new(),
        }
    }

    /// How many bytes one row takes in one plane.
    fn row_size(&self) -> u64 {
        self.layout
            .row_size()
            .next_multiple_of(1 + u64::from(self.has_padded_rows))
    }

    fn stored_planes(&self) -> u64 {
        self.layout.stored_planes() + u64::from(self.has_mask)
    }

    /// How many bytes one row takes in all planes.
    pub fn line_size(&self) -> u64 {
        self.row_size() * self.stored_planes()
    }

    /// How many bytes all of it takes.
    pub fn size(&self) -> u64 {
        self.line_size().saturating_mul(self.layout.height.into())
    }

    /// For each plane from the lowest, the offset of the byte that has a pixel's bit.
    pub fn offsets(&self, x: u32, y: u32) -> impl Iterator<Item = u64> + use<> {
        let (x, y) = (u64::from(x), u64::from(y));
        let row = self.row_size();
        let planes = self.stored_planes();
        let (first, stride) = match self.layout.order {
            Order::Plane => (y * row + x / 8, row * u64::from(self.layout.height)),
            Order::Row => (y * row * planes + x / 8, row),
            Order::Word => (y * row * planes + x / 16 * 2 * planes + x / 8 % 2, 2),
            Order::Chunky => (y * row + x, 0),
        };
        let first = first.saturating_add(self.layout.offset);
        (0..planes).map(move |plane| first.saturating_add(plane * stride))
    }

    /// The numbers of the pixels in a row, as far as `data` has them. A mask is their top bit.
    pub fn numbers(&self, data: &[u8], y: u32) -> Vec<u64> {
        let byte = |offset| data.get(usize::try_from(offset).ok()?).copied();
        let width = self.layout.width;
        if self.layout.order == Order::Chunky {
            return (0..width)
                .map_while(|x| byte(self.offsets(x, y).next()?).map(u64::from))
                .collect();
        }
        let eight = |x| {
            let mut numbers = [0; 8];
            for (plane, offset) in self.offsets(x, y).enumerate() {
                let bits = byte(offset)?;
                for (place, number) in numbers.iter_mut().enumerate() {
                    *number |= u64::from(bits >> (7 - place) & 1) << plane;
                }
            }
            Some(numbers)
        };
        (0..width)
            .step_by(8)
            .map_while(eight)
            .flatten()
            .take(width as usize)
            .collect()
    }

    /// The colours of a row. Pixels that `data` lacks are transparent.
    pub fn row(&self, data: &[u8], y: u32) -> Vec<[u8; 4]> {
        let planes = self.layout.planes;
        let mut held = self.color(0);
        let paint = |stored: u64| {
            let number = stored as u32 & (u64::MAX >> (64 - planes)) as u32;
            held = self.next_color(number, held);
            let [red, green, blue] = held;
            let alpha = match planes {
                _ if self.has_mask => 255 * (stored >> planes) as u8,
                32 => (number >> 24) as u8,
                _ => 255,
            };
            [red, green, blue, alpha]
        };
        let mut row: Vec<_> = self.numbers(data, y).into_iter().map(paint).collect();
        row.resize(self.layout.width as usize, [0; 4]);
        row
    }

    /// How many bits of a pixel choose from the palette.
    fn index_bits(&self) -> u8 {
        match self.layout.mode {
            Mode::Ham if self.layout.planes > 6 => 6,
            Mode::Ham => 4,
            Mode::HalfBrite => self.layout.planes.max(2) - 1,
            Mode::Indexed | Mode::Direct => self.layout.planes.min(8),
        }
    }

    fn color(&self, index: u32) -> Color {
        let last = (1 << self.index_bits()) - 1;
        let grey = [(index.min(last) * 255 / last) as u8; 3];
        self.colors.get(index as usize).copied().unwrap_or(grey)
    }

    /// The colour of a pixel whose left neighbour is `held`.
    fn next_color(&self, number: u32, mut held: Color) -> Color {
        let bits = self.index_bits();
        let index = number % (1 << bits);
        match (self.layout.mode, number >> bits) {
            (Mode::Direct, _) => [0, 8, 16].map(|shift| (number >> shift) as u8),
            (Mode::HalfBrite, 1) => self.color(index).map(|level| level / 2),
            (Mode::Ham, modified @ 1..=3) => {
                let level = &mut held[[2, 0, 1][modified as usize - 1]];
                // The bits that a pixel does not set are held too.
                *level = (index as u8) << (8 - bits) | *level & u8::MAX >> bits;
                held
            }
            _ => self.color(index),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_order_finds_a_pixel_in_its_own_bytes() {
        for (order, offsets) in [
            (Order::Plane, [7, 15]),
            (Order::Row, [11, 15]),
            (Order::Word, [13, 15]),
        ] {
            let raster = Raster::new(Layout {
                offset: 0,
                width: 32,
                height: 2,
                planes: 2,
                order,
                mode: Mode::Indexed,
            });
            let mut data = [0; 16];
            data[offsets[1] as usize] = 0b0100_0000;
            assert_eq!(Vec::from_iter(raster.offsets(25, 1)), offsets);
            assert_eq!(raster.numbers(&data, 1)[24..26], [0, 2]);
            assert_eq!(raster.row(&data[..15], 1)[25], [0; 4]);
        }
    }
}
