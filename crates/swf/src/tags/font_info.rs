//! A font's name, style, character codes and alignment zones.

use std::ops::Range;

use packlens_cursor::{Count, Cursor, Parse, Text, Value};

use crate::context::{Context, joined};
use crate::events::{Event, FontName, FontStyle};
use crate::records::reserved;
use crate::shown::{character_code, one_of};

const LANGUAGES: &[(u8, &str)] = &[
    (0, "none"),
    (1, "Latin"),
    (2, "Japanese"),
    (3, "Korean"),
    (4, "Simplified Chinese"),
    (5, "Traditional Chinese"),
];
const THICKNESSES: &[(u8, &str)] = &[(0, "thin"), (1, "medium"), (2, "thick")];
const ABOUT_FONT: &str = "The font that this is about.";

pub(super) fn info(c: &mut Cursor, movie: Context, version: u8) -> Parse {
    let id = movie.refer(c, "FontID", ABOUT_FONT)?;
    let (name, name_bytes) = font_name(c, movie)?;
    reserved(c, 2)?;
    // The specification has ANSI and Shift-JIS the other way round.
    small_text_and_ansi(c)?;
    let is_shift_jis = shift_jis(c)?;
    let style = style(c)?;
    let wide_codes = c
        .field("FontFlagsWideCodes", "Codes take 2 bytes, not 1.")
        .flag()?;
    movie.label(c, id, || {
        joined([format!("“{name}”"), style.name().to_owned()])
    });
    movie.emit(c, || {
        Event::FontName(
            id,
            FontName {
                name: name_bytes,
                style,
            },
        )
    });
    if version >= 2 {
        language(c)?;
    }
    movie.emit(c, || Event::CodeTable {
        font: id,
        is_shift_jis,
    });
    c.repeat_to_end("CodeTable", ABOUT_CODES, |c| {
        glyph_code(c, movie, wide_codes)
    })
    .map(drop)
}

pub(super) fn name(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.refer(c, "FontID", ABOUT_FONT)?;
    let name = movie.string(c, "FontName", "The font's full name.")?;
    movie.label(c, id, || format!("“{name}”"));
    movie
        .string(c, "FontCopyright", "Who holds the rights to it.")
        .map(drop)
}

pub(super) fn align_zones(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.refer(c, "FontID", ABOUT_FONT)?;
    c.field("CSMTableHint", "How heavy the font's strokes are.")
        .shown(one_of(THICKNESSES))
        .ub(2)?;
    reserved(c, 6)?;
    let zones = c.repeat_to_end(
        "ZoneTable",
        "For each glyph, the edges that snap to pixels.",
        zone,
    )?;
    movie.label(c, id, || Count(zones, "glyph"));
    Ok(())
}

fn zone(c: &mut Cursor) -> Parse {
    c.group(
        "ZoneRecord",
        "The edges of one glyph that snap to pixels.",
        |c| {
            let count = c
                .field("NumZoneData", "How many directions follow: always 2.")
                .u8()?;
            c.repeat(
                "ZoneData",
                "The zone across, and then the zone down.",
                count,
                |c, _| {
                    c.group("Zone", "Two edges of the glyph.", |c| {
                        let start =
                            half(c, "AlignmentCoordinate", "The left or the baseline edge.")?;
                        let range = half(c, "Range", "The width or the height.")?;
                        c.label(|| format!("{start:.3} + {range:.3}"));
                        Ok(())
                    })
                },
            )?;
            reserved(c, 6)?;
            c.field("ZoneMaskY", "The zone down is used.").flag()?;
            c.field("ZoneMaskX", "The zone across is used.")
                .flag()
                .map(drop)
        },
    )
}

/// SWF's 16-bit float, whose exponent has a bias of 16 where IEEE's has 15.
fn half(c: &mut Cursor, name: &'static str, about: &'static str) -> Parse<f64> {
    let bits = u16::from_le_bytes(c.peek(name)?);
    let exponent = i32::from(bits >> 10 & 0x1F);
    let fraction = f64::from(bits & 0x3FF) / 1024.0;
    let size = match exponent {
        0 => fraction * 2f64.powi(-15),
        0x1F if fraction == 0.0 => f64::INFINITY,
        0x1F => f64::NAN,
        _ => (1.0 + fraction) * 2f64.powi(exponent - 16),
    };
    let value = if bits >> 15 == 1 { -size } else { size };
    c.field(name, about)
        .custom(2, "FLOAT16", Value::Float(value))
        .map(|()| value)
}

const ABOUT_CODES: &str = "The character that each glyph stands for.";
const ABOUT_CODE: &str = "A glyph's character: from version 6 on, in UCS-2.";

pub(super) fn code_table(c: &mut Cursor, movie: Context, count: u16, is_wide: bool) -> Parse {
    c.repeat("CodeTable", ABOUT_CODES, count, |c, _| {
        glyph_code(c, movie, is_wide)
    })
}

fn glyph_code(c: &mut Cursor, movie: Context, is_wide: bool) -> Parse {
    code(c, "Code", ABOUT_CODE, is_wide).map(|code| movie.emit(c, || Event::Code(code)))
}

pub(super) fn code(
    c: &mut Cursor,
    name: &'static str,
    about: &'static str,
    is_wide: bool,
) -> Parse<u16> {
    let field = c.field(name, about).shown(character_code);
    if is_wide {
        field.u16()
    } else {
        field.u8().map(u16::from)
    }
}

/// Returns the name without the zero byte that many tools end it with, and where it is.
pub(super) fn font_name<'a>(c: &mut Cursor<'a>, movie: Context) -> Parse<(Text<'a>, Range<usize>)> {
    let length = c
        .field("FontNameLen", "How many bytes the name has.")
        .u8()?;
    c.spans_next(length);
    let name = c
        .field(
            "FontName",
            "The name of the font, which a device's own font is matched by.",
        )
        .text(length.into(), movie.encoding)?;
    let name = Text {
        bytes: name.bytes.strip_suffix(&[0]).unwrap_or(name.bytes),
        ..name
    };
    let start = c.offset() - u64::from(length);
    movie.emit(c, || Event::text(start, name));
    Ok((name, start as usize..start as usize + name.bytes.len()))
}

pub(super) fn shift_jis(c: &mut Cursor) -> Parse<bool> {
    c.field("FontFlagsShiftJIS", "The codes are Shift-JIS.")
        .flag()
}

pub(super) fn small_text_and_ansi(c: &mut Cursor) -> Parse {
    c.field(
        "FontFlagsSmallText",
        "The glyphs are aligned to pixels, for small sizes.",
    )
    .flag()?;
    c.field("FontFlagsANSI", "The codes are those of Windows-1252.")
        .flag()?;
    Ok(())
}

pub(super) fn style(c: &mut Cursor) -> Parse<FontStyle> {
    let is_italic = c.field("FontFlagsItalic", "The font is italic.").flag()?;
    let is_bold = c.field("FontFlagsBold", "The font is bold.").flag()?;
    Ok(FontStyle { is_bold, is_italic })
}

pub(super) fn language(c: &mut Cursor) -> Parse {
    c.field(
        "LanguageCode",
        "The language, which decides where lines may break.",
    )
    .shown(one_of(LANGUAGES))
    .u8()
    .map(drop)
}
