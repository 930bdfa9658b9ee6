//! The events of bitmaps, sounds and video.

use std::ops::Range;

/// The kind of a byte range that is saved without conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BytesKind {
    /// The data of DefineBinaryData.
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
    /// The byte range of the file.
    pub data: Range<usize>,
    /// `JPEG`, `PNG`, `GIF` or `JPEG XR`, if it is one of those.
    pub format: Option<&'static str>,
    /// The width and the height, if its header has them.
    pub size: Option<(u32, u32)>,
    /// Whether it is a JPEG whose tables are elsewhere.
    pub needs_tables: bool,
    /// The zlib stream of its alpha channel, with a byte for each pixel. It may be empty.
    pub alpha: Range<usize>,
}

/// The pixel format of a lossless bitmap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelFormat {
    /// An index into a palette of this many colours.
    Palette(u16),
    /// Five bits for each colour, in two bytes.
    Rgb15,
    /// Eight bits for each channel, in four bytes.
    Rgb32,
}

/// A lossless bitmap, which is compressed with zlib.
#[derive(Clone, Debug)]
pub struct Pixels {
    /// The pixel format.
    pub format: PixelFormat,
    /// The width and the height.
    pub size: (u16, u16),
    /// The bytes of a row, with its padding.
    pub row_size: usize,
    /// Whether colours have alpha. They are then premultiplied.
    pub has_alpha: bool,
    /// The zlib stream.
    pub data: Range<usize>,
}

/// The format of a sound.
#[derive(Clone, Copy, Debug)]
pub struct SoundFormat {
    /// The number of its codec.
    pub codec: u32,
    /// The name of its codec.
    pub codec_name: &'static str,
    /// Samples a second.
    pub rate: f64,
    /// Whether a sample has 16 bits, and not 8.
    pub is_wide: bool,
    /// The number of channels: 1 or 2.
    pub channels: u16,
    /// How many samples each channel has: in all, or else in a frame of a stream.
    pub samples: u32,
}

/// The format of a video.
#[derive(Clone, Copy, Debug)]
pub struct Video {
    /// The number of its codec, which is the same in FLV.
    pub codec: u8,
    /// The width and the height.
    pub size: (u16, u16),
}
