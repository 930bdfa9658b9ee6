//! Scaleform's dense form of a font. Its numbers are little-endian, with their size or kind in
//! their lowest bits.

use packlens_cursor::{Count, Cursor, Link, Meaning, Parse, Relation, Value};

use crate::context::Context;
use crate::shown::{any_of, bytes, character_code, listed};
use crate::tags::font::kerning_pair;
use crate::tags::font_info::code;

const HORIZONTAL: &[&str] = &["Dx"];
const VERTICAL: &[&str] = &["Dy"];
const LINE: &[&str] = &["Dx", "Dy"];
const CURVE: &[&str] = &["ControlDx", "ControlDy", "AnchorDx", "AnchorDy"];

pub(in crate::tags) fn compacted_font(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.define(c, "FontId")?;
    let first = c.mark();
    movie.label(c, id, || {
        first
            .read(|c| movie.utf8().string(c, "", ""))
            .map(|name| format!("“{name}”"))
            .unwrap_or_default()
    });
    c.repeat_to_end("Fonts", "The fonts. There is normally one.", |c| {
        c.group("Font", "One font.", |c| font(c, movie))
    })
    .map(drop)
}

fn font(c: &mut Cursor, movie: Context) -> Parse {
    let base = c.offset();
    c.relate(Relation::Immovable);
    let name = movie.utf8().string(
        c,
        "FontName",
        "The name of the font. Offsets count from its first byte.",
    )?;
    c.field("Flags", "The font's style.")
        .shown(any_of(&[(1, "italic"), (2, "bold")]))
        .u16()?;
    c.field("NominalSize", "How many units make an em.").u16()?;
    c.field("Ascent", "How far the font reaches above the baseline.")
        .i16()?;
    c.field("Descent", "How far it reaches below the baseline.")
        .i16()?;
    c.field("Leading", "The gap between one line and the next.")
        .i16()?;
    let count = c.field("NumGlyphs", "How many glyphs there are.").u32()?;
    c.label(|| format!("“{name}” · {}", Count(count, "glyph")));
    let size = c
        .field("GlyphBytes", "The size of Glyphs.")
        .shown(bytes)
        .u32()?;
    c.within(size.into(), |c| {
        c.repeat_to_end("Glyphs", "The outlines.", |c| glyph(c, base))
            .map(drop)
    })?;

    c.repeat(
        "GlyphInfo",
        "Each glyph's character, width and offset.",
        count,
        |c, _| {
            c.group("Info", "One glyph's character, width and offset.", |c| {
                let code = code(c, "Code", "Its character, in UCS-2.", true)?;
                c.label(|| character_code(code.into()));
                c.field("Advance", "How far the pen moves after it.")
                    .i16()?;
                let link = |offset: i64| {
                    Meaning::linked(bytes(offset), Some(Link::Item(base + offset as u64)))
                };
                c.field("Offset", "Where its outline begins.")
                    .shown(link)
                    .u32()
            })
        },
    )?;
    let pairs = ui30(
        c,
        "KerningCount",
        "How many kerning pairs follow.",
        |count| count.to_string().into(),
    )?;
    c.repeat(
        "Kerning",
        "Pairs of characters that sit closer or further apart.",
        pairs,
        |c, _| kerning_pair(c, true),
    )
}

fn glyph(c: &mut Cursor, base: u64) -> Parse {
    c.group("Glyph", "The outline of one glyph.", |c| {
        for name in ["Xmin", "Ymin", "Xmax", "Ymax"] {
            int15(c, name, "An edge of the box around the glyph.", true)?;
        }
        let count = int15(c, "NumContours", "How many closed paths follow.", false)?;
        c.label(|| Count(count, "contour").to_string());
        c.repeat("Contours", "The closed paths.", count as u32, |c, _| {
            contour(c, base)
        })
    })
}

fn contour(c: &mut Cursor, base: u64) -> Parse {
    c.group("Contour", "A closed path: its start, and its edges or those of another.", |c| {
        let x = int15(c, "MoveToX", "Where the path starts, across.", true)?;
        let y = int15(c, "MoveToY", "Where it starts, down.", true)?;
        c.label(|| format!("from ({x}, {y})"));
        let about = "Twice the number of edges; or, if it is odd, twice the offset of the path whose edges it shares.";
        let edges = ui30(c, "EdgesOrReference", about, |value| match value % 2 {
            0 => Count(value / 2, "edge").to_string().into(),
            _ => Meaning::linked("the edges of another path", Some(Link::Item(base + value as u64 / 2))),
        })?;
        if edges % 2 == 0 { c.repeat("Edges", "The edges, in order.", edges / 2, |c, _| edge(c)) } else { Ok(()) }
    })
}

/// The low 4 bits give the kind and the size. The deltas share the other bits evenly.
fn edge(c: &mut Cursor) -> Parse {
    let (name, deltas, size) = match c.peek_bits(8)? & 0xF {
        kind @ 0..=1 => ("HorizontalEdge", HORIZONTAL, kind + 2),
        kind @ 2..=3 => ("VerticalEdge", VERTICAL, kind),
        kind @ 4..=7 => ("StraightEdge", LINE, kind - 2),
        kind => ("CurvedEdge", CURVE, kind - 5),
    };
    let rest = &c.data()[c.offset() as usize..];
    let width = (size * 8 - 4) / deltas.len() as u32;
    let stored = &rest[..rest.len().min(size as usize)];
    let bits = stored
        .iter()
        .rfold(0, |bits, &byte| bits << 8 | i128::from(byte));
    let delta = |index: u32| (bits << (128 - 4 - width * (index + 1)) >> (128 - width)) as i64;
    c.field(
        name,
        "An edge: its kind in the lowest 4 bits, and its deltas above them.",
    )
    .shown(|_| format!("({})", listed((0..deltas.len() as u32).map(delta))))
    .packed(size.into(), "packed edge", Value::Bytes(stored), |c| {
        (0..).zip(deltas).try_for_each(|(index, name)| {
            c.field(name, "How far the pen or the control point moves.")
                .derived(delta(index))
        })
    })
}

/// One byte, or two if the lowest bit is set.
fn int15(c: &mut Cursor, name: &'static str, about: &'static str, is_signed: bool) -> Parse<i32> {
    let (length, unsigned, signed) = match c.peek(name)? {
        [byte] if byte & 1 == 0 => (1, i32::from(byte), i32::from(byte as i8)),
        _ => c.peek(name).map(|word| {
            (
                2,
                u16::from_le_bytes(word).into(),
                i16::from_le_bytes(word).into(),
            )
        })?,
    };
    let (value, ty) = if is_signed {
        (signed >> 1, "SI15")
    } else {
        (unsigned >> 1, "UI15")
    };
    c.field(name, about)
        .custom(length, ty, Value::Integer(value.into()))
        .map(|()| value)
}

/// The lowest two bits say how many more bytes there are.
fn ui30(
    c: &mut Cursor,
    name: &'static str,
    about: &'static str,
    shown: impl Fn(i64) -> Meaning,
) -> Parse<u32> {
    let length = (c.peek_bits(8)? & 3) + 1;
    let value = (c.peek_bits(length * 8)? << (32 - length * 8)).swap_bytes() >> 2;
    c.field(name, about)
        .shown(shown)
        .custom(length.into(), "UI30", Value::Integer(value.into()))
        .map(|()| value)
}
