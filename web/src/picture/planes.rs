//! Where the bits of a pixel are, in data that is laid out in bitplanes.

pub use packlens_protocol::limits::MAX_SIDE;

pub const MAX_PLANES: usize = 8;
/// What the largest picture takes.
pub const MAX_BYTES: u64 = (MAX_SIDE * MAX_SIDE * MAX_PLANES / 8) as u64;

/// Common screens, as width and height, the likeliest first.
const SCREENS: [(usize, usize); 6] = [
    (320, 200),
    (320, 256),
    (320, 240),
    (640, 200),
    (640, 256),
    (640, 512),
];

/// How often the data turns to the next plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Plane,
    Row,
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planes {
    pub width: usize,
    /// Without one, as many rows as the data has.
    pub height: Option<usize>,
    pub count: usize,
    pub order: Order,
}

impl Planes {
    /// The screen that fills `size` bytes exactly, or else a single plane, in which shapes are
    /// easiest to spot.
    pub fn suggested(size: u64) -> Self {
        let mut screens = SCREENS
            .iter()
            .flat_map(|&screen| (1..=MAX_PLANES).map(move |count| (screen, count)));
        let fit =
            screens.find(|((width, height), count)| (width / 8 * height * count) as u64 == size);
        let (width, count) = fit.map_or((320, 1), |((width, _), count)| (width, count));
        Self {
            width,
            height: None,
            count,
            order: Order::Plane,
        }
    }

    /// The height of the picture in `size` bytes.
    pub fn rows(&self, size: usize) -> usize {
        self.height
            .unwrap_or(size / (self.row_bytes() * self.count))
            .clamp(1, MAX_SIDE)
    }

    /// Whether `size` bytes have more rows than are drawn, without the user having asked for that.
    pub fn is_cut_off(&self, size: u64) -> bool {
        self.height.is_none() && size / (self.row_bytes() * self.count) as u64 > MAX_SIDE as u64
    }

    /// For each plane, from the lowest, the offset of the byte that holds this pixel's bit.
    pub fn offsets(&self, size: usize, x: usize, y: usize) -> impl Iterator<Item = usize> + use<> {
        let row = self.row_bytes();
        let count = self.count;
        let (first, stride) = match self.order {
            Order::Plane => (y * row + x / 8, row * self.rows(size)),
            Order::Row => (y * row * count + x / 8, row),
            Order::Word => (y * row * count + x / 16 * 2 * count + x / 8 % 2, 2),
        };
        (0..count).map(move |plane| first + plane * stride)
    }

    /// A pixel's colour number, unless the data ends before it.
    pub fn pixel(&self, data: &[u8], x: usize, y: usize) -> Option<usize> {
        let bit = |(plane, offset): (usize, usize)| {
            Some(usize::from(data.get(offset)? >> (7 - x % 8) & 1) << plane)
        };
        self.offsets(data.len(), x, y).enumerate().map(bit).sum()
    }

    fn row_bytes(&self) -> usize {
        if self.order == Order::Word {
            self.width.div_ceil(16) * 2
        } else {
            self.width.div_ceil(8)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Order, Planes};

    #[test]
    fn each_order_finds_a_pixel_in_its_own_bytes() {
        for (order, offsets) in [
            (Order::Plane, [7, 15]),
            (Order::Row, [11, 15]),
            (Order::Word, [13, 15]),
        ] {
            let planes = Planes {
                width: 32,
                height: None,
                count: 2,
                order,
            };
            let mut data = [0; 16];
            data[offsets[1]] = 0b0100_0000;
            assert_eq!(Vec::from_iter(planes.offsets(16, 25, 1)), offsets);
            assert_eq!(
                [24, 25].map(|x| planes.pixel(&data, x, 1)),
                [Some(0), Some(2)]
            );
            assert_eq!(planes.pixel(&data, 25, 2), None);
        }
    }

    #[test]
    fn a_screens_size_suggests_it() {
        for (size, expected) in [
            (64_000, (320, 200, 8)),
            (51_200, (320, 256, 5)),
            (1000, (320, 25, 1)),
        ] {
            let planes = Planes::suggested(size as u64);
            assert_eq!((planes.width, planes.rows(size), planes.count), expected);
        }
    }
}
