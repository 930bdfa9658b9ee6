//! The tags of Scaleform GFx, whose exporter moves images and sounds into files of their own.

mod compacted_font;

use encoding_rs::UTF_8;
use packlens_cursor::{Count, Cursor, Mark, Parse, Text};

use crate::context::Context;
use crate::shown::{any_of, one_of};
pub(super) use compacted_font::compacted_font;

const FILE_FORMATS: &[(u8, &str)] = &[
    (0, "default"),
    (1, "TGA, in old exporters"),
    (2, "DDS, in old exporters"),
    (10, "JPEG"),
    (11, "PNG"),
    (12, "GIF"),
    (13, "TGA"),
    (14, "DDS"),
    (15, "HDR"),
    (16, "BMP"),
    (17, "DIB"),
    (18, "PFM"),
    (19, "TIFF"),
    (20, "WAV"),
    (21, "PVR"),
    (22, "ETC"),
    (23, "SIF"),
    (24, "GXT"),
    (25, "GTX"),
];
const ID_TYPES: &[(u8, &str)] = &[
    (0, "character"),
    (1, "internal constant"),
    (5, "gradient image"),
    (6, "font image"),
    (9, "dynamic font image"),
];
const GLYPHS_STRIPPED: u8 = 0x10;
const EXPORT_FLAGS: &[(u8, &str)] = &[
    (0x01, "glyph textures"),
    (0x02, "gradient textures"),
    (GLYPHS_STRIPPED, "glyphs stripped"),
];
const FIRST_VERSION_WITH_FLAGS: u16 = 0x10A;

pub(super) fn exporter_info(c: &mut Cursor, movie: Context) -> Parse {
    let version = exporter_version(c)?;
    export_flags(c, version)?;
    file_format(c, "BitmapFormat")?;
    string(
        c,
        "Prefix",
        "What the names of the exported files start with.",
    )?;
    let name = string(c, "SwfName", "The name of the movie that was exported.")?;
    c.label(|| format!("version {} · “{name}”", dotted(version.into())));
    if c.has(1)? {
        let count = c
            .field("NumCodeOffsets", "How many offsets follow.")
            .u16()?;
        if count > 0 {
            movie.catalog.flows.note_unknown_offsets();
        }
        c.repeat(
            "CodeOffsets",
            "Offsets of code, whose use is not documented.",
            count,
            |c, _| c.field("Offset", "An offset of code.").u32(),
        )?;
    }
    Ok(())
}

pub(crate) fn exporter_version(c: &mut Cursor) -> Parse<u16> {
    c.field(
        "Version",
        "The exporter's version: major in the high byte, minor in the low.",
    )
    .shown(dotted)
    .u16()
}

fn dotted(version: i64) -> String {
    format!("{:X}.{:02X}", version >> 8, version & 0xFF)
}

fn export_flags(c: &mut Cursor, version: u16) -> Parse<u32> {
    if version < FIRST_VERSION_WITH_FLAGS {
        return Ok(0);
    }
    c.field("Flags", "What the exporter moved out or left out.")
        .shown(any_of(EXPORT_FLAGS))
        .u32()
}

/// Whether the ExporterInfo tag with this `body` says that fonts have no outlines.
pub(super) fn strips_glyphs(body: &[u8]) -> bool {
    let flags = Mark::from(body).read(|c| {
        let version = exporter_version(c)?;
        export_flags(c, version)
    });
    flags.is_some_and(|flags| flags & u32::from(GLYPHS_STRIPPED) != 0)
}

pub(super) fn external_image(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "CharacterId")?;
    image_file(c, id)
}

pub(super) fn external_image2(c: &mut Cursor, movie: Context) -> Parse {
    let id = match c.peek_bits(32)? & 0xFFFF {
        0 => movie.define(c, "ImageId")?,
        _ => c
            .field("ImageId", "The image's id among those of its type.")
            .u16()?,
    };
    id_type(c)?;
    image_file(c, id)?;
    if c.has(1)? {
        c.field("ExtraData", "Bytes that some exporters add, usually one 0.")
            .unparsed()?;
    }
    Ok(())
}

fn image_file(c: &mut Cursor, id: u16) -> Parse {
    file_format(c, "BitmapFormat")?;
    let width = c
        .field(
            "TargetWidth",
            "The width that the image is scaled to, in pixels.",
        )
        .u16()?;
    let height = c
        .field("TargetHeight", "The height that it is scaled to.")
        .u16()?;
    let export_name = string(c, "ExportName", "The name that it is exported under.")?;
    let name = if c.has(1)? {
        file_name(c)?
    } else {
        export_name
    };
    c.label(|| format!("id {id} · {width} × {height} · “{name}”"));
    Ok(())
}

pub(super) fn sub_image(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "CharacterId")?;
    let image = c
        .field("ImageId", "The external image that it is a part of.")
        .u16()?;
    let left = c.field("X1", "Its left edge, in pixels.").u16()?;
    let top = c.field("Y1", "Its top edge.").u16()?;
    let right = c.field("X2", "Its right edge.").u16()?;
    let bottom = c.field("Y2", "Its bottom edge.").u16()?;
    movie.label(c, id, || {
        format!(
            "{} × {} of image {image}",
            right.abs_diff(left),
            bottom.abs_diff(top)
        )
    });
    Ok(())
}

pub(super) fn external_gradient(c: &mut Cursor, _: Context) -> Parse {
    let id = c
        .field(
            "GradientId",
            "The gradient's id. These are apart from the ids of characters.",
        )
        .u16()?;
    file_format(c, "BitmapFormat")?;
    c.field("GradientSize", "The size of its image.").u16()?;
    file_name(c).map(|name| c.label(|| format!("gradient {id} · “{name}”")))
}

pub(super) fn gradient_map(c: &mut Cursor, _: Context) -> Parse {
    let count = c.field("NumGradients", "How many indexes follow.").u16()?;
    c.label(|| Count(count, "gradient").to_string());
    c.repeat("Indices", "An index for each gradient.", count, |c, _| {
        c.field("Index", "Likely the id of an external gradient.")
            .u16()
    })
}

pub(super) fn font_texture_info(c: &mut Cursor, movie: Context) -> Parse {
    c.field("TextureId", "The texture's id among those of its type.")
        .u16()?;
    id_type(c)?;
    file_format(c, "TextureFormat")?;
    let name = file_name(c)?;
    let width = c
        .field("TextureWidth", "The texture's width, in pixels.")
        .u16()?;
    let height = c.field("TextureHeight", "Its height.").u16()?;
    c.label(|| format!("{width} × {height} · “{name}”"));
    c.field("PadPixels", "The gap around each glyph.").u8()?;
    c.field("NominalGlyphSize", "The size that glyphs were drawn at.")
        .u16()?;
    let glyphs = c
        .field("NumTexGlyphs", "How many glyphs the texture has.")
        .u16()?;
    c.repeat("TexGlyphs", "Where each glyph lies.", glyphs, |c, _| {
        c.group(
            "TexGlyph",
            "A glyph's box and origin in the texture.",
            |c| {
                let names = ["Left", "Top", "Right", "Bottom", "OriginX", "OriginY"];
                for name in names {
                    c.field(name, "As a share of the texture's size.").f32()?;
                }
                Ok(())
            },
        )
    })?;
    let fonts = c
        .field("NumFonts", "How many fonts use the texture.")
        .u16()?;
    c.repeat("Fonts", "The fonts that use the texture.", fonts, |c, _| {
        textured_font(c, movie)
    })
}

fn textured_font(c: &mut Cursor, movie: Context) -> Parse {
    c.group(
        "FontInfo",
        "Which of a font's glyphs are in the texture.",
        |c| {
            let id = movie.refer(c, "FontId", "The font.")?;
            let count = c
                .field("NumGlyphs", "How many of its glyphs follow.")
                .u16()?;
            movie.label(c, id, || Count(count, "glyph"));
            c.repeat(
                "GlyphIndices",
                "Each glyph's two indexes.",
                count,
                |c, _| {
                    c.group("Glyph", "One glyph.", |c| {
                        let in_font = c.field("IndexInFont", "Its index in the font.").u16()?;
                        let in_texture =
                            c.field("IndexInTexture", "Its index in TexGlyphs.").u16()?;
                        c.label(|| format!("{in_font} → {in_texture}"));
                        Ok(())
                    })
                },
            )
        },
    )
}

pub(super) fn external_sound(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "CharacterId")?;
    sound_format(c)?;
    string(c, "ExportName", "The name that it is exported under.")?;
    file_name(c).map(|name| movie.label(c, id, || format!("“{name}”")))
}

pub(super) fn external_stream_sound(c: &mut Cursor, _: Context) -> Parse {
    sound_format(c)?;
    c.field("StartFrame", "The frame at which it starts, from 0.")
        .u32()?;
    c.field("LastFrame", "The last frame that it plays in.")
        .u32()?;
    file_name(c).map(|name| c.label(|| format!("“{name}”")))
}

fn sound_format(c: &mut Cursor) -> Parse {
    file_format(c, "SoundFormat")?;
    c.field("Bits", "How many bits a sample has.").u16()?;
    c.field("Channels", "How many channels there are.").u16()?;
    c.field("SampleRate", "Samples a second.").u32()?;
    c.field("SampleCount", "How many samples each channel has.")
        .u32()?;
    c.field("SeekSample", "How many samples to skip at the start.")
        .u32()
        .map(drop)
}

fn file_format(c: &mut Cursor, name: &'static str) -> Parse {
    c.field(name, "The format of the outside file.")
        .shown(one_of(FILE_FORMATS))
        .u16()
        .map(drop)
}

fn id_type(c: &mut Cursor) -> Parse {
    c.field("IdType", "What the id is of. Only type 0 is a character's.")
        .shown(one_of(ID_TYPES))
        .u16()
        .map(drop)
}

fn file_name<'a>(c: &mut Cursor<'a>) -> Parse<Text<'a>> {
    string(c, "FileName", "The name of the outside file.")
}

fn string<'a>(c: &mut Cursor<'a>, name: &'static str, about: &'static str) -> Parse<Text<'a>> {
    c.group(name, about, |c| {
        let length = c.field("Length", "How many bytes the text has.").u8()?;
        c.spans_next(length);
        let text = c.field("Text", about).text(length.into(), UTF_8)?;
        c.label(|| format!("“{text}”"));
        Ok(text)
    })
}
