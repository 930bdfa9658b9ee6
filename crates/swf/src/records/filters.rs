//! Bitmap filters and blend modes.

use packlens_cursor::{Count, Cursor, Parse};

use super::{Alpha, color, reserved};
use crate::shown::{fixed8, fixed16, one_of};

const BLEND_MODES: &[(u8, &str)] = &[
    (0, "normal"),
    (1, "normal"),
    (2, "layer"),
    (3, "multiply"),
    (4, "screen"),
    (5, "lighten"),
    (6, "darken"),
    (7, "difference"),
    (8, "add"),
    (9, "subtract"),
    (10, "invert"),
    (11, "alpha"),
    (12, "erase"),
    (13, "overlay"),
    (14, "hard light"),
];

type Body = fn(&mut Cursor) -> Parse;

/// By their ids.
const FILTERS: [(&str, Body); 8] = [
    ("DropShadow", drop_shadow),
    ("Blur", blur),
    ("Glow", glow),
    ("Bevel", bevel),
    ("GradientGlow", gradient),
    ("Convolution", convolution),
    ("ColorMatrix", color_matrix),
    ("GradientBevel", gradient),
];

pub(crate) fn blend_mode(c: &mut Cursor) -> Parse {
    c.field(
        "BlendMode",
        "How the object's colours mix with those behind it.",
    )
    .shown(one_of(BLEND_MODES))
    .u8()
    .map(drop)
}

pub(crate) fn filter_list(c: &mut Cursor, name: &'static str) -> Parse {
    c.group(
        name,
        "Effects that are applied to the object once it is drawn.",
        |c| {
            let count = c
                .field("NumberOfFilters", "How many filters follow.")
                .u8()?;
            c.label(|| Count(count, "filter").to_string());
            c.repeat(
                "Filter",
                "The filters, in the order that they apply.",
                count,
                |c, _| filter(c),
            )
        },
    )
}

fn filter(c: &mut Cursor) -> Parse {
    let filter = FILTERS.get(c.peek_bits(8)? as usize);
    let name = filter.map_or("Unknown", |(name, _)| name);
    c.group(name, "One effect.", |c| {
        let id = c
            .field("FilterID", "Which effect this is.")
            .shown(|id| format!("{id}: {name}"))
            .u8()?;
        if let Some((_, body)) = filter {
            body(c)
        } else {
            c.invalid("FilterID", id)
        }
    })
}

fn drop_shadow(c: &mut Cursor) -> Parse {
    main_color(c, "DropShadowColor")?;
    blur_size(c)?;
    direction(c)?;
    compositing(c, "InnerShadow")?;
    passes(c, 5)
}

fn blur(c: &mut Cursor) -> Parse {
    blur_size(c)?;
    passes(c, 5)?;
    reserved(c, 3)
}

fn glow(c: &mut Cursor) -> Parse {
    main_color(c, "GlowColor")?;
    blur_size(c)?;
    compositing(c, "InnerGlow")?;
    passes(c, 5)
}

/// The specification has the two colours the other way round.
fn bevel(c: &mut Cursor) -> Parse {
    main_color(c, "HighlightColor")?;
    color(
        c,
        "ShadowColor",
        "The colour of the side away from the light.",
        Alpha::With,
    )?;
    relief(c)
}

fn gradient(c: &mut Cursor) -> Parse {
    let count = c
        .field("NumColors", "How many stops the gradient has.")
        .u8()?;
    c.repeat(
        "GradientColors",
        "The colour of each stop.",
        count,
        |c, _| color(c, "Color", "A stop's colour.", Alpha::With),
    )?;
    c.repeat(
        "GradientRatio",
        "The position of each stop.",
        count,
        |c, _| c.field("Ratio", "From 0 to 255.").u8(),
    )?;
    relief(c)
}

fn convolution(c: &mut Cursor) -> Parse {
    let columns = c.field("MatrixX", "The width of the matrix.").u8()?;
    let rows = c.field("MatrixY", "The height of the matrix.").u8()?;
    c.label(|| format!("{columns} × {rows}"));
    c.field("Divisor", "What each weighted sum is divided by.")
        .f32()?;
    c.field("Bias", "What is then added to it.").f32()?;
    weights(
        c,
        "The weight of each neighbouring pixel, row by row.",
        u32::from(columns) * u32::from(rows),
    )?;
    color(
        c,
        "DefaultColor",
        "The colour of pixels beyond the edge.",
        Alpha::With,
    )?;
    reserved(c, 6)?;
    c.field(
        "Clamp",
        "Pixels beyond the edge repeat the nearest one instead.",
    )
    .flag()?;
    c.field("PreserveAlpha", "The alpha channel is left alone.")
        .flag()
        .map(drop)
}

fn color_matrix(c: &mut Cursor) -> Parse {
    weights(
        c,
        "Four rows of five: how much of R, G, B and A goes into each channel, and what is added.",
        20,
    )
}

fn weights(c: &mut Cursor, about: &'static str, count: u32) -> Parse {
    c.repeat("Matrix", about, count, |c, _| {
        c.field("Weight", "One entry of the matrix.").f32()
    })
}

fn main_color(c: &mut Cursor, name: &'static str) -> Parse {
    color(c, name, "The colour of the effect.", Alpha::With).map(|color| c.label(|| color))
}

/// What bevels and gradient filters have after their colours.
fn relief(c: &mut Cursor) -> Parse {
    blur_size(c)?;
    direction(c)?;
    compositing(c, "InnerShadow")?;
    c.field(
        "OnTop",
        "The effect is drawn over the object as well as around it.",
    )
    .flag()?;
    passes(c, 4)
}

fn blur_size(c: &mut Cursor) -> Parse {
    c.field("BlurX", "How far the blur reaches sideways, in pixels.")
        .shown(fixed16)
        .i32()?;
    c.field("BlurY", "How far the blur reaches up and down, in pixels.")
        .shown(fixed16)
        .i32()
        .map(drop)
}

fn direction(c: &mut Cursor) -> Parse {
    let degrees = |raw| {
        format!(
            "{} = {:.1}°",
            fixed16(raw),
            (raw as f64 / 65536.0).to_degrees()
        )
    };
    c.field("Angle", "The direction of the light, in radians.")
        .shown(degrees)
        .i32()?;
    c.field("Distance", "How far the effect is shifted, in pixels.")
        .shown(fixed16)
        .i32()
        .map(drop)
}

fn compositing(c: &mut Cursor, inner: &'static str) -> Parse {
    c.field("Strength", "How strongly the effect shows. 1 is normal.")
        .shown(fixed8)
        .i16()?;
    c.field(inner, "The effect lies inside the object's outline.")
        .flag()?;
    c.field("Knockout", "The object itself is cut out of the result.")
        .flag()?;
    c.field("CompositeSource", "The object itself is drawn too.")
        .flag()
        .map(drop)
}

fn passes(c: &mut Cursor, width: u32) -> Parse {
    c.field(
        "Passes",
        "How many times the blur is applied. More is smoother.",
    )
    .ub(width)
    .map(drop)
}
