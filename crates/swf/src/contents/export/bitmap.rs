//! Converting a movie's pixel formats to PNG.

use crate::events::{PixelFormat, Pixels};
use std::rc::Rc;

use packlens_codec::Stream;
use packlens_codec::zlib::Zlib;
use packlens_cursor::limits::MAX_PIXELS;

use super::{AssetError, ExportResult, Exported};

/// A bitmap this small is padded however little of it there is.
const SMALL: usize = 1 << 16;

pub(super) fn lossless(stream: &[u8], pixels: &Pixels) -> ExportResult<'static> {
    let &Pixels {
        format,
        row_size,
        has_alpha,
        ..
    } = pixels;
    let width = usize::from(pixels.size.0);
    let height = usize::from(pixels.size.1);
    let entry_size = 3 + usize::from(has_alpha);
    let palette_size = if let PixelFormat::Palette(colors) = format {
        usize::from(colors) * entry_size
    } else {
        0
    };
    let data = inflate(stream, (width, height), |height| {
        palette_size + row_size * height
    })?;
    let (palette, rows) = data.split_at(palette_size.min(data.len()));

    // An index past the palette is black, or clear where there is alpha.
    let mut colors = [[0, 0, 0, if has_alpha { 0 } else { u8::MAX }]; 256];
    for (color, entry) in colors.iter_mut().zip(palette.chunks(entry_size)) {
        color[..entry.len()].copy_from_slice(entry);
    }
    let mut rgba = vec![[0; 4]; width * height];
    for (to, from) in rgba.chunks_mut(width).zip(rows.chunks(row_size)) {
        match format {
            PixelFormat::Palette(_) => convert(to, from, |[index]| colors[usize::from(index)]),
            PixelFormat::Rgb15 => convert(to, from, rgb15),
            PixelFormat::Rgb32 => convert(to, from, |[a, r, g, b]| {
                [r, g, b, if has_alpha { a } else { u8::MAX }]
            }),
        }
    }
    let exported = png(rgba, width, height)?;
    Ok(if rows.len() < row_size * height {
        exported.with_remark("Its data is cut short, so its last pixels are clear.")
    } else {
        exported
    })
}

fn convert<const N: usize>(to: &mut [[u8; 4]], from: &[u8], pixel: impl Fn([u8; N]) -> [u8; 4]) {
    for (to, &from) in to.iter_mut().zip(from.as_chunks().0) {
        *to = pixel(from);
    }
}

fn rgb15(bytes: [u8; 2]) -> [u8; 4] {
    let level = |shift: u16| (((u16::from_be_bytes(bytes) >> shift & 31) * 255 + 15) / 31) as u8;
    [level(10), level(5), level(0), u8::MAX]
}

/// Decompresses as much of a bitmap's data as `stream` holds. `size_of` returns the size of a
/// number of rows.
///
/// Memory for the declared size is allocated only once a sixteenth of it has been decompressed.
pub(super) fn inflate(
    stream: &[u8],
    (width, height): (usize, usize),
    size_of: impl Fn(usize) -> usize,
) -> Result<Vec<u8>, AssetError> {
    match width.checked_mul(height) {
        Some(0) => return Err(AssetError::Empty),
        Some(..=MAX_PIXELS) => {}
        _ => return Err(AssetError::TooManyPixels(width, height)),
    }
    let size = size_of(height);
    let mut pixels = Stream::new(Rc::new(Zlib::default()), 0..stream.len()).with_limit(size);
    pixels.finish(stream);
    let data = pixels.into_output();
    if width * height > SMALL && data.len() < size / 16 {
        Err(AssetError::TooFewPixels(width, height))
    } else {
        Ok(data)
    }
}

/// The colours of `rgba` are multiplied by their alpha, as Flash keeps them.
pub(super) fn png(mut rgba: Vec<[u8; 4]>, width: usize, height: usize) -> ExportResult<'static> {
    for [red, green, blue, alpha] in rgba.iter_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let alpha = u16::from(*alpha);
        for level in [red, green, blue] {
            // Some tools do not multiply, and a player then clamps.
            *level = (u16::from(*level).min(alpha) * 255 + alpha / 2)
                .checked_div(alpha)
                .unwrap_or(0) as u8;
        }
    }
    let file = packlens_media::png(&rgba, width as u32, height as u32)?;
    Ok(Exported::new(file, "png"))
}
