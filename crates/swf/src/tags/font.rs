//! Fonts: their glyphs, codes and layout.

use packlens_cursor::{Count, Cursor, Item, Parse};

use super::font_info::{code, code_table, font_name, language, style};
use crate::context::{Context, joined};
use crate::events::{BytesKind, Record, behind};
use crate::findings::GLYPH_OFFSET;
use crate::records::edges::outline;
use crate::records::styles::Styles;
use crate::records::{is_present, rect, reserved};
use crate::shown::{bytes, character_code};

/// The size of the square that glyphs are drawn in, before DefineFont3.
const EM: u32 = 1024;
const ABOUT_GLYPH: &str = "The outline of one glyph.";
const ABOUT_OFFSET: &str = "How far after the start of OffsetTable this glyph begins.";

/// The offsets of a font's glyphs, which the cursor has passed.
#[derive(Clone, Copy)]
struct OffsetTable<'a> {
    /// From the table's first byte on. Its offsets count from there.
    bytes: &'a [u8],
    start: u64,
    count: u32,
    width: usize,
    /// Where the last glyph ends.
    end: u64,
}

impl OffsetTable<'_> {
    /// Where the glyph with this index is said to begin, and to end.
    fn span(self, index: u32) -> (u64, u64) {
        let at = |index: u32| match index < self.count {
            true => self.start + little_endian(&self.bytes[index as usize * self.width..][..self.width]),
            false => self.end,
        };
        (at(index), at(index + 1))
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte))
}

pub(super) fn define(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "FontID")?;
    if !c.has(1)? {
        return Ok(());
    }
    // The first glyph follows the table, so its offset is the table's size.
    let count = u16::from_le_bytes(c.peek("OffsetTable")?) / 2;
    movie.label(c, id, || Count(count, "glyph"));
    let table = offset_table(c, count, false)?;
    glyphs(c, movie, OffsetTable { end: c.frame_end(), ..table }, EM, |_| None)
}

pub(super) fn define_with_codes(c: &mut Cursor, movie: Context, version: u8) -> Parse {
    let id = movie.define(c, "FontID")?;
    let has_layout = c.field("FontFlagsHasLayout", "Metrics and kerning follow the codes.").flag()?;
    let is_shift_jis = c.field("FontFlagsShiftJIS", "The codes are Shift-JIS.").flag()?;
    c.field("FontFlagsSmallText", "The glyphs are aligned to pixels, for small sizes.").flag()?;
    c.field("FontFlagsANSI", "The codes are those of Windows-1252.").flag()?;
    let wide_offsets = c.field("FontFlagsWideOffsets", "Offsets take 4 bytes, not 2.").flag()?;
    let wide_codes = c.field("FontFlagsWideCodes", "Codes take 2 bytes, not 1.").flag()?;
    let style = style(c)?;
    language(c)?;
    let name = font_name(c, movie)?;
    let count = c.field("NumGlyphs", "How many glyphs there are. With none, a font of the device is used.").u16()?;
    movie.label(c, id, || joined([format!("“{name}”"), style.to_owned(), Count(count, "glyph").to_string()]));

    let (table, em) = (offset_table(c, count, wide_offsets)?, if version >= 3 { 20 * EM } else { EM });
    if has_code_table_offset(c, table, has_layout)? {
        let end = table.start
            + u64::from(offset(
                c,
                "CodeTableOffset",
                "How far after the start of OffsetTable the codes begin.",
                wide_offsets,
            )?);
        let (data, code_width) = (c.data(), if wide_codes { 2 } else { 1 });
        let code_of = |index: u32| {
            data.get(usize::try_from(end + u64::from(index) * code_width).ok()?..)?.get(..code_width as usize)
        };
        glyphs(c, movie, OffsetTable { end, ..table }, em, |index| code_of(index).map(little_endian))?;
        movie.tell(c, || Record::CodeTable { font: id, is_shift_jis });
        code_table(c, movie, count, wide_codes)?;
    }
    if has_layout { layout(c, count, wide_codes, em) } else { Ok(()) }
}

/// A font with no glyphs may lack the offset, and only what is left of the tag tells.
fn has_code_table_offset(c: &mut Cursor, table: OffsetTable, has_layout: bool) -> Parse<bool> {
    const EMPTY_LAYOUT_SIZE: u64 = 8;
    Ok(table.count > 0 || c.has(1)? && !(has_layout && c.frame_end() - c.offset() == EMPTY_LAYOUT_SIZE))
}

fn offset(c: &mut Cursor, name: &'static str, about: &'static str, is_wide: bool) -> Parse<u32> {
    let field = c.field(name, about).shown(bytes);
    if is_wide { field.u32() } else { field.u16().map(u32::from) }
}

fn offset_table<'a>(c: &mut Cursor<'a>, count: u16, is_wide: bool) -> Parse<OffsetTable<'a>> {
    let start = c.offset();
    c.repeat("OffsetTable", "Where each glyph begins.", count, |c, _| offset(c, "Offset", ABOUT_OFFSET, is_wide))?;
    let width = if is_wide { 4 } else { 2 };
    Ok(OffsetTable { bytes: &c.data()[start as usize..], start, count: count.into(), width, end: 0 })
}

/// Each glyph is a frame where the offsets allow it, so that damage to one spoils no other.
fn glyphs(c: &mut Cursor, movie: Context, table: OffsetTable, em: u32, code_of: impl Fn(u32) -> Option<u64>) -> Parse {
    if table.count > 0 {
        movie.tell(c, || Record::Glyphs { em });
    }
    if table.count > 0 && table.span(0).0 > c.offset() {
        let first = (0..table.count)
            .map(|index| table.span(index).0)
            .min()
            .filter(|&first| first > c.offset() && first <= c.frame_end());
        if let Some(first) = first {
            c.field("BeforeGlyphs", "Bytes that the offsets pass over.").unparsed_to(first)?;
        }
    }
    let turn = |c: &mut Cursor, index: &mut u32| {
        let ((start, end), here, glyph) = (table.span(*index), c.offset(), *index);
        let is_in_place = start == here && (start..=c.frame_end()).contains(&end);
        // Glyphs may share an outline, so there can be fewer outlines than offsets.
        if glyph == table.count || !is_in_place && here >= table.end {
            return Ok(Item::None);
        }
        *index += 1;
        if is_in_place {
            c.frame("Glyph", ABOUT_GLYPH, end - start, |c| outline_of(c, movie, || code_of(glyph)))
        } else {
            c.group("Glyph", ABOUT_GLYPH, |c| {
                if start != here {
                    c.report(GLYPH_OFFSET, || format!("A player reads glyph {glyph} at 0x{start:X}. This is the outline at 0x{here:X}, which is stored in its place."));
                }
                outline_of(c, movie, || code_of(glyph).filter(|_| start == here))
            })
        }
        .map(|()| Item::More)
    };
    c.list("GlyphShapeTable", "The glyphs, by the indexes that text refers to them with.", 0, turn)?;
    if table.count > 0 && (c.offset() + 1..=c.frame_end()).contains(&table.end) && c.has(1)? {
        c.field("UnusedGlyphData", "Bytes between the last glyph and the codes.").unparsed_to(table.end)?;
    }
    Ok(())
}

fn outline_of(c: &mut Cursor, movie: Context, code: impl Fn() -> Option<u64>) -> Parse {
    movie.tell(c, || Record::Glyph(c.offset() as usize));
    let is_empty = c.offset() == c.frame_end();
    let records = if is_empty { 0 } else { outline(c, Styles { movie, version: 1, morphs: false })? };
    c.label(|| {
        joined([
            code().map(|code| character_code(code as i64)).unwrap_or_default(),
            Count(records, "record").to_string(),
        ])
    });
    Ok(())
}

/// `em` is the size of the square that the glyphs are drawn in.
fn layout(c: &mut Cursor, count: u16, wide_codes: bool, em: u32) -> Parse {
    let in_ems = |value: i64| format!("{value} = {:.3} em", value as f64 / f64::from(em));
    c.field("FontAscent", "How far the font reaches above the baseline.").shown(in_ems).u16()?;
    c.field("FontDescent", "How far it reaches below the baseline.").shown(in_ems).u16()?;
    c.field("FontLeading", "The gap between one line and the next.").shown(in_ems).i16()?;
    c.repeat("FontAdvanceTable", "The width of each glyph.", count, |c, _| {
        c.field("Advance", "How far the pen moves after this glyph.").shown(in_ems).i16()
    })?;
    if !is_present(c, "FontBoundsTable")? {
        return Ok(());
    }
    c.repeat("FontBoundsTable", "The box round each glyph. Most tools leave these empty.", count, |c, _| {
        rect(c, "Bounds", "The box round one glyph.")
    })?;
    if !is_present(c, "KerningCount")? {
        return Ok(());
    }
    let pairs = c.field("KerningCount", "How many kerning pairs follow.").u16()?;
    c.repeat("FontKerningTable", "Pairs of characters that sit closer or further apart.", pairs, |c, _| {
        kerning_pair(c, wide_codes)
    })
}

pub(super) fn kerning_pair(c: &mut Cursor, wide_codes: bool) -> Parse {
    c.group("KerningRecord", "Two characters, and the change to the gap between them.", |c| {
        let left = code(c, "FontKerningCode1", "The character on the left.", wide_codes)?;
        let right = code(c, "FontKerningCode2", "The character on the right.", wide_codes)?;
        let change = c.field("FontKerningAdjustment", "What is added to the left one's advance.").i16()?;
        c.label(|| format!("{} {} {change:+}", character_code(left.into()), character_code(right.into())));
        Ok(())
    })
}

pub(super) fn define_open_type(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "FontID")?;
    reserved(c, 5)?;
    let has_data = c.field("FontFlagsHasFontData", "The font itself follows.").flag()?;
    let style = style(c)?;
    let name = movie.string(c, "FontName", "The name of the font.")?;
    movie.label(c, id, || joined([format!("“{name}”"), style.to_owned()]));
    if has_data {
        let data = c.field("FontData", "An OpenType font, with CFF outlines.").rest()?;
        movie.tell(c, || Record::Bytes(BytesKind::OpenType, behind(c, data)));
    }
    Ok(())
}
