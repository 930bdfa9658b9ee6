//! Static text, and text fields.

use packlens_cursor::{Count, Cursor, Item, Parse};

use crate::context::Context;
use crate::events::{Align, EditText, Event, ParagraphStyle, string_just_read};
use crate::records::{Alpha, RESERVED, color, matrix, rect, reserved};
use crate::shown::{one_of, pixels, twips};

const ALIGNMENTS: &[(u8, &str)] = &[(0, "left"), (1, "right"), (2, "centre"), (3, "justified")];
const RENDERERS: &[(u8, &str)] = &[(0, "normal"), (1, "advanced")];
const GRID_FITS: &[(u8, &str)] = &[(0, "none"), (1, "pixel"), (2, "sub-pixel")];

pub(super) fn define(c: &mut Cursor, movie: Context, alpha: Alpha) -> Parse {
    let id = movie.define(c, "CharacterID")?;
    let size = rect(c, "TextBounds", "The box around the text.")?;
    movie.label(c, id, || size);
    let matrix = matrix(
        c,
        "TextMatrix",
        "Where the text goes, and how it is scaled and turned.",
    )?;
    movie.emit(c, || Event::StaticText(matrix.into()));
    let glyph_bits = width(c, "GlyphBits", "How many bits each glyph's index takes.")?;
    c.width_of(&["GlyphIndex"]);
    let advance_bits = width(
        c,
        "AdvanceBits",
        "How many bits each glyph's advance takes.",
    )?;
    c.width_of(&["GlyphAdvance"]);

    let records = c.list(
        "TextRecords",
        "Runs of glyphs that share a style.",
        0,
        |c, glyphs: &mut u64| {
            if c.peek_bits(8)? == 0 {
                return Ok(Item::None);
            }
            let run = c.group(
                "TextRecord",
                "Changes of style or position, and the glyphs that follow them.",
                |c| {
                    style(c, movie, alpha)?;
                    glyph_run(c, movie, glyph_bits, advance_bits)
                },
            )?;
            *glyphs += u64::from(run);
            Ok(Item::More)
        },
    )?;
    movie.label(c, id, || {
        format!("{} · {size}", Count(records.carry, "glyph"))
    });
    c.field("EndOfRecordsFlag", "0 ends the records.")
        .u8()
        .map(drop)
}

fn width(c: &mut Cursor, name: &'static str, about: &'static str) -> Parse<u32> {
    match c.field(name, about).u8()? {
        bits @ ..=32 => Ok(bits.into()),
        bits => c.invalid(name, bits),
    }
}

fn style(c: &mut Cursor, movie: Context, alpha: Alpha) -> Parse {
    c.field("TextRecordType", "Always 1.").flag()?;
    reserved(c, 3)?;
    let has_font = c
        .field("StyleFlagsHasFont", "A font and a size follow.")
        .flag()?;
    let has_color = c.field("StyleFlagsHasColor", "A colour follows.").flag()?;
    let has_y = c.field("StyleFlagsHasYOffset", "A new y follows.").flag()?;
    let has_x = c.field("StyleFlagsHasXOffset", "A new x follows.").flag()?;
    if has_font {
        let font = movie.refer(c, "FontID", "The font of the glyphs from here on.")?;
        movie.emit(c, || Event::TextFont(font));
    }
    if has_color {
        let color = color(
            c,
            "TextColor",
            "The colour of the glyphs from here on.",
            alpha,
        )?;
        movie.emit_detail(c, || Event::TextColor(color.0));
    }
    if has_x {
        let x = c
            .field("XOffset", "Where the next glyph goes, across.")
            .shown(twips)
            .i16()?;
        movie.emit_detail(c, || Event::TextPen(x));
    }
    if has_y {
        let y = c
            .field("YOffset", "Where its baseline lies.")
            .shown(twips)
            .i16()?;
        movie.emit(c, || Event::TextLine(y));
    }
    if has_font {
        let height = c
            .field("TextHeight", "The size of the font.")
            .shown(twips)
            .u16()?;
        movie.emit_detail(c, || Event::TextHeight(height));
    }
    Ok(())
}

fn glyph_run(c: &mut Cursor, movie: Context, glyph_bits: u32, advance_bits: u32) -> Parse<u8> {
    let count = c.field("GlyphCount", "How many glyphs follow.").u8()?;
    c.label(|| Count(count, "glyph").to_string());
    c.repeat(
        "GlyphEntries",
        "The glyphs, in reading order.",
        count,
        |c, _| {
            c.group("GlyphEntry", "One glyph.", |c| {
                let index = c
                    .field("GlyphIndex", "Which glyph of the font this is.")
                    .ub(glyph_bits)?;
                let advance = c
                    .field("GlyphAdvance", "How far the pen then moves.")
                    .shown(twips)
                    .sb(advance_bits)?;
                movie.emit(c, || Event::TextGlyph { index, advance });
                c.label(|| format!("glyph {index} · {} px", pixels(advance)));
                Ok(())
            })
        },
    )?;
    c.align().map(|()| count)
}

pub(super) fn define_editable(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "CharacterID")?;
    let size = rect(c, "Bounds", "The box of the field.")?;
    movie.label(c, id, || size);
    let mut field = EditText {
        bounds: size.0,
        ..EditText::default()
    };
    let has_text = c
        .field("HasText", "The field starts with some text.")
        .flag()?;
    field.wraps = c.field("WordWrap", "Long lines wrap.").flag()?;
    field.is_multiline = c
        .field("Multiline", "The field may have several lines.")
        .flag()?;
    field.is_password = c
        .field("Password", "Characters show as asterisks.")
        .flag()?;
    c.field("ReadOnly", "The user cannot edit it.").flag()?;
    let has_color = c.field("HasTextColor", "A colour follows.").flag()?;
    let has_max_length = c
        .field("HasMaxLength", "A greatest length follows.")
        .flag()?;
    let has_font = c.field("HasFont", "A font's id follows.").flag()?;
    let has_font_class = c.field("HasFontClass", "A font's class follows.").flag()?;
    field.grows = c
        .field("AutoSize", "The field grows to fit its text.")
        .flag()?;
    let has_layout = c
        .field("HasLayout", "Alignment and margins follow.")
        .flag()?;
    c.field("NoSelect", "The user cannot select the text.")
        .flag()?;
    field.has_border = c.field("Border", "The field has a border.").flag()?;
    c.field("WasStatic", "It was static text in the authoring tool.")
        .flag()?;
    field.is_html = c.field("HTML", "Its text is a subset of HTML.").flag()?;
    field.uses_outlines = c
        .field(
            "UseOutlines",
            "It is drawn with the movie's glyphs, not the device's font.",
        )
        .flag()?;

    if has_font {
        field.font = Some(movie.refer(c, "FontID", "The font.")?);
    }
    if has_font_class {
        movie.string(c, "FontClass", "The class of the font.")?;
    }
    // The specification has a height only with a font's id.
    if has_font || has_font_class {
        field.height = Some(
            c.field("FontHeight", "The size of the font.")
                .shown(twips)
                .u16()?,
        );
    }
    if has_color {
        field.color = Some(color(c, "TextColor", "The colour of the text.", Alpha::With)?.0);
    }
    if has_max_length {
        c.field("MaxLength", "How many characters the user may type.")
            .u16()?;
    }
    if has_layout {
        field.paragraph = paragraph_style(c)?;
    }
    movie.string(
        c,
        "VariableName",
        "The variable that holds the field's text, if any.",
    )?;
    if has_text {
        let text = movie.string(c, "InitialText", "The text that the field starts with.")?;
        movie.label(c, id, || format!("“{text}”"));
        field.text = string_just_read(c, text);
    }
    movie.emit(c, || Event::EditText(Box::new(field)));
    Ok(())
}

fn paragraph_style(c: &mut Cursor) -> Parse<ParagraphStyle> {
    let align = c
        .field("Align", "How lines are aligned.")
        .shown(one_of(ALIGNMENTS))
        .u8()?;
    let left_margin = c
        .field("LeftMargin", "The margin on the left.")
        .shown(twips)
        .u16()?;
    let right_margin = c
        .field("RightMargin", "The margin on the right.")
        .shown(twips)
        .u16()?;
    let indent = c
        .field("Indent", "How far a paragraph's first line is indented.")
        .shown(twips)
        .i16()?;
    let leading = c
        .field("Leading", "The gap between lines.")
        .shown(twips)
        .i16()?;
    Ok(ParagraphStyle {
        align: match align {
            1 => Align::Right,
            2 => Align::Center,
            3 => Align::Justify,
            _ => Align::Left,
        },
        left_margin: left_margin.into(),
        right_margin: right_margin.into(),
        indent: indent.into(),
        leading: leading.into(),
    })
}

pub(super) fn settings(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.refer(c, "TextID", "The text that these settings are for.")?;
    movie.label(c, id, String::new);
    c.field("UseFlashType", "Which renderer draws it.")
        .shown(one_of(RENDERERS))
        .ub(2)?;
    c.field("GridFit", "What its stems snap to.")
        .shown(one_of(GRID_FITS))
        .ub(3)?;
    reserved(c, 3)?;
    c.field("Thickness", "How heavy its edges are. 0 is the font's own.")
        .f32()?;
    c.field("Sharpness", "How crisp its edges are. 0 is the font's own.")
        .f32()?;
    c.field("Reserved2", RESERVED).u8().map(drop)
}
