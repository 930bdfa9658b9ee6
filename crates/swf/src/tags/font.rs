//! The tags that define fonts.

use packlens_cursor::{Count, Cursor, Parse};

use super::font_info::{
    code, code_table, font_name, language, shift_jis, small_text_and_ansi, style,
};
use super::glyphs::{OffsetTable, glyphs, little_endian, offset};
use crate::context::{Context, joined};
use crate::events::{BytesKind, Event, FontMetrics, FontName, just_read};
use crate::records::{is_present, rect, reserved};
use crate::shown::character_code;

/// The size of the square that glyphs are drawn in, before DefineFont3.
const EM: u32 = 1024;

pub(super) fn define(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "FontID")?;
    if !c.has(1)? {
        return Ok(());
    }
    if movie.has_stripped_glyphs {
        return stripped_glyphs(c);
    }
    // The first glyph follows the table, so its offset is the table's size.
    let count = u16::from_le_bytes(c.peek("OffsetTable")?) / 2;
    movie.label(c, id, || Count(count, "glyph"));
    let table = OffsetTable::read(c, count, false)?;
    glyphs(c, movie, table, c.frame_end(), EM, |_| None)
}

pub(super) fn define_with_codes(c: &mut Cursor, movie: Context, version: u8) -> Parse {
    let id = movie.define(c, "FontID")?;
    let has_layout = c
        .field(
            "FontFlagsHasLayout",
            "Metrics and kerning follow the codes.",
        )
        .flag()?;
    let is_shift_jis = shift_jis(c)?;
    small_text_and_ansi(c)?;
    let wide_offsets = c
        .field("FontFlagsWideOffsets", "Offsets take 4 bytes, not 2.")
        .flag()?;
    let wide_codes = c
        .field("FontFlagsWideCodes", "Codes take 2 bytes, not 1.")
        .flag()?;
    let style = style(c)?;
    language(c)?;
    let (name, name_bytes) = font_name(c, movie)?;
    movie.emit(c, || {
        Event::FontName(
            id,
            FontName {
                name: name_bytes,
                style,
            },
        )
    });
    let count = c
        .field(
            "NumGlyphs",
            "How many glyphs there are. With none, a font of the device is used.",
        )
        .u16()?;
    movie.label(c, id, || {
        joined([
            format!("“{name}”"),
            style.name().to_owned(),
            Count(count, "glyph").to_string(),
        ])
    });

    let em = if version >= 3 { 20 * EM } else { EM };
    let table = if movie.has_stripped_glyphs {
        None
    } else {
        Some(OffsetTable::read(c, count, wide_offsets)?)
    };
    if count > 0 || has_code_table_offset(c, has_layout)? {
        if let Some(table) = table {
            let about = "How far after the start of OffsetTable the codes begin.";
            let codes_start = table.start
                + u64::from(offset(
                    c,
                    "CodeTableOffset",
                    about,
                    wide_offsets,
                    table.start,
                )?);
            let data = c.data();
            let code_size = if wide_codes { 2 } else { 1 };
            glyphs(c, movie, table, codes_start, em, |glyph| {
                let start = usize::try_from(codes_start + u64::from(glyph) * code_size).ok()?;
                data.get(start..)?
                    .get(..code_size as usize)
                    .map(little_endian)
            })?;
        } else {
            stripped_glyphs(c)?;
        }
        movie.emit(c, || Event::CodeTable {
            font: id,
            is_shift_jis,
        });
        code_table(c, movie, count, wide_codes)?;
    }
    if has_layout {
        layout(c, movie, count, wide_codes, em)
    } else {
        Ok(())
    }
}

/// A font with no glyphs may lack the offset. Only the size of the rest of the tag shows whether it
/// does.
fn has_code_table_offset(c: &mut Cursor, has_layout: bool) -> Parse<bool> {
    const EMPTY_LAYOUT_SIZE: u64 = 8;
    Ok(c.has(1)? && !(has_layout && c.frame_end() - c.offset() == EMPTY_LAYOUT_SIZE))
}

fn stripped_glyphs(c: &mut Cursor) -> Parse {
    let about = "Replaces the offsets and outlines that Scaleform's exporter removed. Its value is not documented.";
    c.field("StrippedGlyphs", about).u32().map(drop)
}

/// `em` is the size of the square that the glyphs are drawn in.
fn layout(c: &mut Cursor, movie: Context, count: u16, wide_codes: bool, em: u32) -> Parse {
    let in_ems = |value: i64| format!("{value} = {:.3} em", value as f64 / f64::from(em));
    let ascent = c
        .field("FontAscent", "How far the font reaches above the baseline.")
        .shown(in_ems)
        .u16()?;
    let descent = c
        .field("FontDescent", "How far it reaches below the baseline.")
        .shown(in_ems)
        .u16()?;
    let leading = c
        .field("FontLeading", "The gap between one line and the next.")
        .shown(in_ems)
        .i16()?;
    movie.emit_detail(c, || {
        Event::FontMetrics(FontMetrics {
            ascent,
            descent,
            leading,
        })
    });
    c.repeat(
        "FontAdvanceTable",
        "The width of each glyph.",
        count,
        |c, _| {
            let advance = c
                .field("Advance", "How far the pen moves after this glyph.")
                .shown(in_ems)
                .i16()?;
            movie.emit_detail(c, || Event::Advance(advance));
            Ok(())
        },
    )?;
    if !is_present(c, "FontBoundsTable")? {
        return Ok(());
    }
    c.repeat(
        "FontBoundsTable",
        "The box around each glyph. Most tools leave these empty.",
        count,
        |c, _| rect(c, "Bounds", "The box around one glyph."),
    )?;
    if !is_present(c, "KerningCount")? {
        return Ok(());
    }
    let pairs = c
        .field("KerningCount", "How many kerning pairs follow.")
        .u16()?;
    c.repeat(
        "FontKerningTable",
        "Pairs of characters that sit closer or further apart.",
        pairs,
        |c, _| {
            let (left, right, change) = kerning_pair(c, wide_codes)?;
            movie.emit_detail(c, || Event::Kerning(left, right, change));
            Ok(())
        },
    )
}

/// Returns the two codes, and the change.
pub(super) fn kerning_pair(c: &mut Cursor, wide_codes: bool) -> Parse<(u16, u16, i16)> {
    c.group(
        "KerningRecord",
        "Two characters, and the change to the gap between them.",
        |c| {
            let left = code(
                c,
                "FontKerningCode1",
                "The character on the left.",
                wide_codes,
            )?;
            let right = code(
                c,
                "FontKerningCode2",
                "The character on the right.",
                wide_codes,
            )?;
            let change = c
                .field(
                    "FontKerningAdjustment",
                    "What is added to the left one's advance.",
                )
                .i16()?;
            c.label(|| {
                format!(
                    "{} {} {change:+}",
                    character_code(left.into()),
                    character_code(right.into())
                )
            });
            Ok((left, right, change))
        },
    )
}

pub(super) fn define_open_type(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "FontID")?;
    reserved(c, 5)?;
    let has_data = c
        .field("FontFlagsHasFontData", "The font itself follows.")
        .flag()?;
    let style = style(c)?;
    let name = movie.string(c, "FontName", "The name of the font.")?;
    movie.label(c, id, || {
        joined([format!("“{name}”"), style.name().to_owned()])
    });
    if has_data {
        let data = c
            .field("FontData", "An OpenType font, with CFF outlines.")
            .rest()?;
        movie.emit(c, || Event::Bytes(BytesKind::OpenType, just_read(c, data)));
    }
    Ok(())
}
