//! Whether an image file in a movie decodes. Such files are copied, so damage would otherwise go
//! unnoticed.

use std::io::Cursor;

use packlens_cursor::limits::MAX_PIXELS;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;

use super::jpeg;
use crate::events::Image;

/// A JPEG spends at least one bit on each block of 8 × 8 pixels.
const MAX_JPEG_PIXELS_PER_BYTE: usize = 8 * 64;
const GIF_TRAILER: [u8; 2] = [0, 0x3B];

/// Returns `false` only for an image that is known to be damaged.
pub(super) fn decodes(movie: &[u8], image: &Image, tables: &[u8]) -> bool {
    let data = &movie[image.data.clone()];
    match image.format {
        Some("JPEG") => jpeg_decodes(&jpeg::whole(
            if image.needs_tables { tables } else { &[] },
            data,
        )),
        Some("PNG") => decode_png(data).is_ok(),
        // There is no GIF decoder here, so this finds only a GIF that is cut short.
        Some("GIF") => data.windows(2).rev().take(16).any(|end| end == GIF_TRAILER),
        _ => true,
    }
}

fn jpeg_decodes(data: &[u8]) -> bool {
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(data), jpeg::options(ColorSpace::RGB));
    if decoder.decode_headers().is_err() {
        return false;
    }
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let pixels = width.saturating_mul(height);
    if pixels / MAX_JPEG_PIXELS_PER_BYTE > data.len() {
        return false;
    }
    // Brightness alone is quicker to decode, and all the data is still read.
    let output = match decoder.input_colorspace() {
        Some(ColorSpace::YCbCr) | None => ColorSpace::Luma,
        Some(other) => other,
    };
    let options = jpeg::options(output).set_strict_mode(true);
    pixels > MAX_PIXELS
        || JpegDecoder::new_with_options(ZCursor::new(data), options)
            .decode()
            .is_ok()
}

fn decode_png(data: &[u8]) -> Result<(), png::DecodingError> {
    let mut reader = png::Decoder::new(Cursor::new(data)).read_info()?;
    while reader.next_row()?.is_some() {}
    Ok(())
}
