//! The records of bitmaps, sounds and video.

use std::ops::Range;

/// What some bytes are, that need no converting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BytesKind {
    /// Those of DefineBinaryData.
    Binary,
    /// The font of DefineFont4.
    OpenType,
    /// The XML of Metadata.
    Metadata,
    /// A block of ActionScript 3 bytecode.
    Abc,
}

/// An image file in a tag.
#[derive(Clone, Debug)]
pub struct Image {
    /// The file.
    pub data: Range<usize>,
    /// `JPEG`, `PNG`, `GIF` or `JPEG XR`, if it is one of those.
    pub format: Option<&'static str>,
    /// The width and the height, if its header has them.
    pub size: Option<(u32, u32)>,
    /// Whether it is a JPEG whose tables are elsewhere.
    pub needs_tables: bool,
    /// A byte for each pixel, under zlib. It may be empty.
    pub alpha: Range<usize>,
}

/// How a pixel is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelFormat {
    /// As an index into a palette of so many colours.
    Palette(u16),
    /// In two bytes.
    Rgb15,
    /// In four bytes.
    Rgb32,
}

/// A bitmap under zlib.
#[derive(Clone, Debug)]
pub struct Pixels {
    /// How each is stored.
    pub format: PixelFormat,
    /// The width and the height.
    pub size: (u16, u16),
    /// The bytes of a row, with its padding.
    pub row_size: usize,
    /// Whether colours have alpha, by which they are then multiplied.
    pub has_alpha: bool,
    /// The zlib stream.
    pub data: Range<usize>,
}

/// How a sound is stored.
#[derive(Clone, Copy, Debug)]
pub struct SoundFormat {
    /// The number of its codec.
    pub codec: u32,
    /// The name of that.
    pub codec_name: &'static str,
    /// Samples a second.
    pub rate: f64,
    /// Whether a sample has 16 bits, and not 8.
    pub is_wide: bool,
    /// 1 or 2.
    pub channels: u16,
    /// How many samples each channel has: in all, or else in a frame of a stream.
    pub samples: u32,
}

/// How a video is stored.
#[derive(Clone, Copy, Debug)]
pub struct Video {
    /// The number of its codec, which is the same in FLV.
    pub codec: u8,
    /// The width and the height.
    pub size: (u16, u16),
}
