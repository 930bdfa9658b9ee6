//! Exporting image files: adding a JPEG's tables, and merging its alpha channel.

use crate::events::Image;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{AssetError, ExportResult, Exported, bitmap};

const START_OF_IMAGE: [u8; 2] = [0xFF, 0xD8];
const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
const START_OF_SCAN: u8 = 0xDA;

pub(super) fn image_file<'a>(movie: &'a [u8], image: &Image, tables: &[u8]) -> ExportResult<'a> {
    let data = &movie[image.data.clone()];
    let alpha = &movie[image.alpha.clone()];
    let jpeg = match image.format {
        _ if data.is_empty() => return Err(AssetError::Empty),
        Some("JPEG") => whole(if image.needs_tables { tables } else { &[] }, data),
        Some("PNG") => return Ok(Exported::new(data, "png")),
        Some("GIF") => return Ok(Exported::new(data, "gif")),
        Some(_) => return Ok(Exported::new(data, "jxr")),
        None => {
            return Ok(Exported::new(data, "bin")
                .with_remark("It is no image that a player shows, so these are its bytes."));
        }
    };
    if alpha.is_empty() {
        return Ok(Exported::new(jpeg, "jpg"));
    }
    with_alpha(&jpeg, alpha).or_else(|reason| {
        let mut file = Exported::new(jpeg, "jpg")
            .with_remark(format_args!("Its alpha is left out: {reason}."));
        file.is_past_limit = reason.is_past_limit();
        Ok(file)
    })
}

/// Joins the segments of both parts between one start marker and one end marker. Flash leaves extra
/// markers between them.
pub(super) fn whole(tables: &[u8], data: &[u8]) -> Vec<u8> {
    let mut jpeg = START_OF_IMAGE.to_vec();
    for mut rest in [tables, data] {
        while !rest.is_empty() {
            let (length, is_kept) = match *rest {
                [0xFF, 0xD8 | 0xD9, ..] => (2, false),
                [0xFF, 0xFF, ..] => (1, false),
                [0xFF, marker, high, low, ..] if marker != START_OF_SCAN => {
                    (2 + usize::from(u16::from_be_bytes([high, low])), true)
                }
                _ => (rest.len(), true),
            };
            let (segment, after) = rest.split_at(length.min(rest.len()));
            if is_kept {
                jpeg.extend(segment);
            }
            rest = after;
        }
    }
    if !jpeg.ends_with(&END_OF_IMAGE) {
        jpeg.extend(END_OF_IMAGE);
    }
    jpeg
}

/// The decoder's settings. Callers check the size against the limit themselves.
pub(super) fn options(output: ColorSpace) -> DecoderOptions {
    DecoderOptions::default()
        .jpeg_set_out_colorspace(output)
        .set_max_width(1 << 16)
        .set_max_height(1 << 16)
}

fn with_alpha(jpeg: &[u8], stream: &[u8]) -> ExportResult<'static> {
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(jpeg), options(ColorSpace::RGB));
    decoder.decode_headers().map_err(|_| AssetError::BadJpeg)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let alpha = bitmap::inflate(stream, (width, height), |rows| width * rows)?;
    if alpha.len() < width * height {
        return Err(AssetError::CutShort);
    }
    let levels = decoder.decode().map_err(|_| AssetError::BadJpeg)?;
    // A grey image may come as one level a pixel.
    let pixels = levels
        .chunks((levels.len() / (width * height)).max(1))
        .zip(alpha);
    let rgba = pixels
        .map(|(rgb, alpha)| [rgb[0], rgb[1 % rgb.len()], rgb[2 % rgb.len()], alpha])
        .collect();
    bitmap::png(rgba, width, height)
}
