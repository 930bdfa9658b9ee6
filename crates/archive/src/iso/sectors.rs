//! Where a sector's data lies in an image.

use std::ops::Range;

use packlens_codec::Extents;

/// How many bytes of data a sector has.
pub(super) const DATA_SIZE: usize = 2048;
/// The volume descriptors start at this sector.
pub(super) const FIRST_DESCRIPTOR: usize = 16;
pub(super) const STANDARD_ID: &[u8] = b"CD001";
const RAW_SIZE: usize = 2352;

/// The layout of an image's sectors.
#[derive(Clone, Copy)]
pub(super) struct Sectors {
    /// How many bytes the image has for each.
    pub size: usize,
    /// How many of them come before its data.
    pub header_size: usize,
    /// How many whole ones it has.
    pub count: usize,
}

impl Sectors {
    /// The layout in which the `start` of an image has a volume descriptor: data alone, raw mode 1, or raw mode 2.
    pub fn of(start: &[u8], image_size: usize) -> Option<Self> {
        [(DATA_SIZE, 0), (RAW_SIZE, 16), (RAW_SIZE, 24)]
            .map(|(size, header_size)| Self {
                size,
                header_size,
                count: image_size / size,
            })
            .into_iter()
            .find(|sectors| {
                sectors
                    .data(FIRST_DESCRIPTOR)
                    .and_then(|data| start.get(data))
                    .is_some_and(|data| data[1..].starts_with(STANDARD_ID))
            })
    }

    pub fn is_raw(self) -> bool {
        self.size == RAW_SIZE
    }

    /// The offsets of a sector's data, if the image has it.
    pub fn data(self, sector: usize) -> Option<Range<usize>> {
        let start = (sector < self.count).then(|| sector * self.size + self.header_size)?;
        Some(start..start + DATA_SIZE)
    }

    /// The offsets of the first `size` bytes of data in these `sectors`.
    pub fn extents(self, sectors: Range<usize>, size: usize) -> Extents {
        let whole: Extents = sectors.map_while(|sector| self.data(sector)).collect();
        whole.truncated(size)
    }
}
