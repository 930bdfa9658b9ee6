//! Reading the format and the size from the header of a JPEG, PNG or GIF.

use std::fmt;

const START_OF_IMAGE: u8 = 0xD8;
const END_OF_IMAGE: u8 = 0xD9;
const START_OF_SCAN: u8 = 0xDA;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ImageHeader {
    /// `None` for a format that no player shows.
    pub format: Option<&'static str>,
    pub size: Option<(u32, u32)>,
    /// Where a JPEG has an end marker before its picture, as Flash's own tools write it.
    pub early_end: Option<usize>,
}

impl ImageHeader {
    pub fn of(data: &[u8]) -> Self {
        let at = |offset: usize| data.get(offset..)?.first_chunk().copied();
        let (format, size) = match data {
            [0xFF, START_OF_IMAGE | END_OF_IMAGE, ..] => return jpeg(data),
            [0x89, b'P', b'N', b'G', ..] => (
                "PNG",
                at(16)
                    .map(u32::from_be_bytes)
                    .zip(at(20).map(u32::from_be_bytes)),
            ),
            [b'G', b'I', b'F', b'8', ..] => (
                "GIF",
                at(6)
                    .map(u32::from_le_bytes)
                    .map(|both| (both & 0xFFFF, both >> 16)),
            ),
            [b'I', b'I', 0xBC, ..] => ("JPEG XR", None),
            _ => return Self::default(),
        };
        Self {
            format: Some(format),
            size,
            early_end: None,
        }
    }

    pub fn is_jpeg(self) -> bool {
        self.format == Some("JPEG")
    }
}

impl fmt::Display for ImageHeader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((width, height)) = self.size {
            write!(f, "{width} × {height} · ")?;
        }
        f.write_str(self.format.unwrap_or("unknown format"))
    }
}

/// Walks the segments up to the one that has the size. Image libraries stop at an early end marker.
fn jpeg(data: &[u8]) -> ImageHeader {
    let mut image = ImageHeader {
        format: Some("JPEG"),
        ..ImageHeader::default()
    };
    let mut offset = 0;
    while let Some(&[0xFF, marker, ref rest @ ..]) = data.get(offset..) {
        offset += match (marker, rest) {
            (0xFF, _) => 1,
            (START_OF_IMAGE, _) => 2,
            (END_OF_IMAGE, _) => {
                image.early_end.get_or_insert(offset);
                2
            }
            (
                0xC0..=0xC3 | 0xC5..=0xC7 | 0xC9..=0xCB | 0xCD..=0xCF,
                &[_, _, _, h1, h0, w1, w0, ..],
            ) => {
                image.size = Some((
                    u16::from_be_bytes([w1, w0]).into(),
                    u16::from_be_bytes([h1, h0]).into(),
                ));
                break;
            }
            (_, &[high, low, ..]) if marker != START_OF_SCAN => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => break,
        };
    }
    image
}
