//! Bitmaps: whole image files, and pixels under zlib.

use std::ops::Range;

use packlens_cursor::{Count, Cursor, Mark, Parse};

use super::image_format::ImageHeader;
use crate::context::Context;
use crate::events::{Event, Image, PixelFormat, Pixels, just_read};
use crate::findings::{IMAGE_QUIRK, NO_JPEG_TABLES, UNKNOWN_IMAGE};
use crate::records::{Alpha, color};
use crate::shown::{as_fixed8, bytes, name_in, one_of};
use packlens_format::stream::deflate::BlockCache;
use packlens_format::stream::zlib;

const DEFINE_BITS: u16 = 6;
const PALETTE: u8 = 3;
const RGB15: u8 = 4;
const RGB32: u8 = 5;
const PIXEL_FORMATS: &[(u8, &str)] = &[
    (PALETTE, "8-bit palette"),
    (RGB15, "15-bit colour"),
    (RGB32, "32-bit colour"),
];

pub(super) fn jpeg_tables(c: &mut Cursor, movie: Context) -> Parse {
    if c.is_validating() {
        movie.catalog.has_jpeg_tables.set(true);
    }
    let tables = c
        .field(
            "JPEGData",
            "Quantisation and Huffman tables. Empty if each image has its own.",
        )
        .rest()?;
    movie.emit(c, || Event::JpegTables(just_read(c, tables)));
    c.label(|| Count(tables.len(), "byte").to_string());
    Ok(())
}

pub(super) fn define_bits(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "CharacterID")?;
    if !movie.catalog.has_jpeg_tables.get() {
        c.report(NO_JPEG_TABLES, || {
            "No JPEGTables tag comes before this image, so it needs tables of its own.".to_owned()
        });
    }
    image(c, movie, id, "JPEGData", None).map(drop)
}

pub(super) fn define_image(c: &mut Cursor, movie: Context, version: u8) -> Parse {
    let id = movie.define(c, "CharacterID")?;
    if version == 2 {
        return image(c, movie, id, "ImageData", None).map(drop);
    }
    let length = c
        .field("AlphaDataOffset", "The size of ImageData.")
        .shown(bytes)
        .u32()?;
    let deblock_size = if version >= 4 { 2 } else { 0 };
    c.spans(c.offset() + deblock_size, length);
    if version >= 4 {
        c.field(
            "DeblockParam",
            "How strongly block edges are smoothed, from 0 to 1.",
        )
        .shown(as_fixed8)
        .u16()?;
    }
    let image = image(c, movie, id, "ImageData", Some(length))?;
    if !c.has(1)? {
        return Ok(());
    }
    if !image.is_jpeg() {
        c.report(IMAGE_QUIRK, || {
            "Alpha data follows an image that is no JPEG. A player ignores it.".to_owned()
        });
    }
    let size = image.size.filter(|_| image.is_jpeg());
    let start = c.mark();
    c.field(
        "BitmapAlphaData",
        "How opaque each pixel is, compressed with zlib.",
    )
    .zlib_space("Alpha", move |c| match size {
        Some((width, height)) => rows(
            c,
            "Alpha",
            "A byte for each pixel, from 0 (clear) to 255.",
            width,
            height,
        ),
        None => c
            .field(
                "Alpha",
                "A byte for each pixel, of an image whose size is not known.",
            )
            .rest()
            .map(drop),
    })?;
    zlib_blocks(c, start)
}

/// An image file of `length` bytes, or else to the end of the tag.
fn image(
    c: &mut Cursor,
    movie: Context,
    id: u16,
    name: &'static str,
    length: Option<u32>,
) -> Parse<ImageHeader> {
    let start = c.position();
    let field = c.field(name, "The image, as a JPEG, PNG or GIF file would hold it.");
    let data = if let Some(length) = length {
        field.bytes(length.into())
    } else {
        field.rest()
    }?;
    let image = ImageHeader::of(data);
    movie.label(c, id, || image);
    let needs_tables = movie.code == DEFINE_BITS;
    let alpha = rest_of_tag(c);
    movie.emit(c, || {
        Event::Image(Image {
            data: just_read(c, data),
            format: image.format,
            size: image.size,
            needs_tables,
            alpha,
        })
    });

    if image.format.is_none() {
        c.report_on(name, start, UNKNOWN_IMAGE, || {
            "This is no JPEG, PNG or GIF, so a player cannot show it.".to_owned()
        });
    } else if let Some(offset) = image.early_end {
        c.report_on(name, start + 8 * offset as u64, IMAGE_QUIRK, || {
            "The JPEG has an end marker before its picture. Flash Player and Ruffle skip it; other programs stop there."
                .to_owned()
        });
    } else if image.is_jpeg() && !data.ends_with(&[0xFF, 0xD9]) && !c.is_cut_short()? {
        c.report_on(name, start, IMAGE_QUIRK, || {
            "The JPEG does not end with an end marker. Ruffle adds one.".to_owned()
        });
    }
    Ok(image)
}

pub(super) fn define_lossless(c: &mut Cursor, movie: Context, alpha: Alpha) -> Parse {
    let id = movie.define(c, "CharacterID")?;
    let format = c
        .field("BitmapFormat", "How each pixel is stored.")
        .shown(one_of(PIXEL_FORMATS))
        .u8()?;
    let width = c.field("BitmapWidth", "The width, in pixels.").u16()?;
    let height = c.field("BitmapHeight", "The height, in pixels.").u16()?;
    movie.label(c, id, || {
        format!("{width} × {height} · {}", name_in(PIXEL_FORMATS, format))
    });

    let (pixel_size, about) = match (format, alpha) {
        (PALETTE, _) => (
            1,
            "An index into ColorTableRGB for each pixel, and padding up to a multiple of 4 bytes.",
        ),
        (RGB15, _) => (
            2,
            "Two bytes a pixel (a 0 bit, then 5 each of red, green and blue), and padding to 4 bytes.",
        ),
        (RGB32, Alpha::Without) => (4, "Four bytes a pixel: an unused one, red, green and blue."),
        (RGB32, Alpha::With) => (
            4,
            "Four bytes a pixel: alpha, then red, green and blue, each multiplied by it.",
        ),
        _ => return c.invalid("BitmapFormat", format),
    };
    let last_color = (format == PALETTE).then(|| {
        c.field(
            "BitmapColorTableSize",
            "How many colours the palette has, less one.",
        )
        .u8()
    });
    let last_color = last_color.transpose()?;
    let row_size = (u32::from(width) * pixel_size).next_multiple_of(4);
    let direct = if format == RGB15 {
        PixelFormat::Rgb15
    } else {
        PixelFormat::Rgb32
    };
    let format = last_color.map_or(direct, |last| PixelFormat::Palette(u16::from(last) + 1));
    let size = (width, height);
    let has_alpha = alpha == Alpha::With;
    let data = rest_of_tag(c);
    movie.emit(c, || {
        Event::Pixels(Pixels {
            format,
            size,
            row_size: row_size as usize,
            has_alpha,
            data,
        })
    });
    let start = c.mark();
    c.field(
        "ZlibBitmapData",
        "The pixels, and any palette, compressed with zlib.",
    )
    .zlib_space("Pixels", move |c| {
        let Some(last_color) = last_color else {
            return rows(c, "BitmapPixelData", about, row_size, height.into());
        };
        let entry = |c: &mut Cursor, _| color(c, "Color", "A colour of the palette.", alpha);
        c.repeat(
            "ColorTableRGB",
            "The palette.",
            u32::from(last_color) + 1,
            entry,
        )?;
        rows(c, "ColormapPixelData", about, row_size, height.into())
    })?;
    zlib_blocks(c, start)
}

fn rest_of_tag(c: &Cursor) -> Range<usize> {
    c.offset() as usize..c.mark().end() as usize
}

fn rows(
    c: &mut Cursor,
    name: &'static str,
    about_row: &'static str,
    row_size: u32,
    height: u32,
) -> Parse {
    let height = if row_size == 0 { 0 } else { height };
    c.repeat(name, "The rows of pixels, from the top.", height, |c, _| {
        c.field("Row", about_row).bytes(row_size.into())
    })
}

/// Adds an overlay for the zlib stream that runs from `start` to the end of the tag.
fn zlib_blocks(c: &mut Cursor, start: Mark) -> Parse {
    zlib::overlay(c, start.offset(), start.rest(), &BlockCache::new())
}
