//! Bitmap filters and blend modes.

use packlens_cursor::{Count, Cursor, Meaning, Parse};

use super::{Alpha, color, reserved};
use crate::context::Context;
use crate::events::{BlendMode, Blur, Convolution, Effect, Filter};
use crate::shown::{as_fixed8, as_fixed16, fixed16, one_of};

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

type Body = fn(&mut Cursor, Context) -> Parse<Filter>;

/// The ratio and the colour of each stop of a gradient.
type Stops = Vec<(u8, [u8; 4])>;

/// By their ids.
const FILTERS: [(&str, Body); 8] = [
    ("DropShadow", drop_shadow),
    ("Blur", blur),
    ("Glow", glow),
    ("Bevel", bevel),
    ("GradientGlow", |c, movie| {
        gradient(c, movie, Filter::GradientGlow)
    }),
    ("Convolution", convolution),
    ("ColorMatrix", color_matrix),
    ("GradientBevel", |c, movie| {
        gradient(c, movie, Filter::GradientBevel)
    }),
];

pub(crate) fn blend_mode(c: &mut Cursor) -> Parse<BlendMode> {
    let code = c
        .field(
            "BlendMode",
            "How the object's colours mix with those behind it.",
        )
        .shown(one_of(BLEND_MODES))
        .u8()?;
    Ok(match code {
        2 => BlendMode::Layer,
        3 => BlendMode::Multiply,
        4 => BlendMode::Screen,
        5 => BlendMode::Lighten,
        6 => BlendMode::Darken,
        7 => BlendMode::Difference,
        8 => BlendMode::Add,
        9 => BlendMode::Subtract,
        10 => BlendMode::Invert,
        11 => BlendMode::Alpha,
        12 => BlendMode::Erase,
        13 => BlendMode::Overlay,
        14 => BlendMode::HardLight,
        _ => BlendMode::Normal,
    })
}

pub(crate) fn filter_list(
    c: &mut Cursor,
    movie: Context,
    name: &'static str,
) -> Parse<Vec<Filter>> {
    c.group(
        name,
        "Effects that are applied to the object once it is drawn.",
        |c| {
            let count = c
                .field("NumberOfFilters", "How many filters follow.")
                .u8()?;
            c.label(|| Count(count, "filter").to_string());
            let list = ("Filter", "The filters, in the order that they apply.");
            movie.collect(c, list, count.into(), |c| filter(c, movie))
        },
    )
}

fn filter(c: &mut Cursor, movie: Context) -> Parse<Filter> {
    let filter = FILTERS.get(c.peek_bits(8)? as usize);
    let name = filter.map_or("Unknown", |(name, _)| name);
    c.group(name, "One effect.", |c| {
        let id = c
            .field("FilterID", "Which effect this is.")
            .shown(|id| format!("{id}: {name}"))
            .u8()?;
        if let Some((_, body)) = filter {
            body(c, movie)
        } else {
            c.invalid("FilterID", id)
        }
    })
}

fn drop_shadow(c: &mut Cursor, _: Context) -> Parse<Filter> {
    let color = main_color(c, "DropShadowColor")?;
    let size = blur_size(c)?;
    let offset = direction(c)?;
    let effect = compositing(c, "InnerShadow")?;
    let blur = Blur {
        size,
        passes: passes(c, 5)?,
    };
    Ok(Filter::Shadow(
        color,
        Effect {
            blur,
            offset,
            ..effect
        },
    ))
}

fn blur(c: &mut Cursor, _: Context) -> Parse<Filter> {
    let size = blur_size(c)?;
    let passes = passes(c, 5)?;
    reserved(c, 3)?;
    Ok(Filter::Blur(Blur { size, passes }))
}

fn glow(c: &mut Cursor, _: Context) -> Parse<Filter> {
    let color = main_color(c, "GlowColor")?;
    let size = blur_size(c)?;
    let effect = compositing(c, "InnerGlow")?;
    let blur = Blur {
        size,
        passes: passes(c, 5)?,
    };
    Ok(Filter::Shadow(color, Effect { blur, ..effect }))
}

/// The specification has the two colours the other way round.
fn bevel(c: &mut Cursor, _: Context) -> Parse<Filter> {
    let highlight = main_color(c, "HighlightColor")?;
    let shadow = color(
        c,
        "ShadowColor",
        "The colour of the side away from the light.",
        Alpha::With,
    )?;
    Ok(Filter::Bevel {
        highlight,
        shadow: shadow.0,
        effect: relief(c)?,
    })
}

fn gradient(c: &mut Cursor, movie: Context, filter: fn(Stops, Effect) -> Filter) -> Parse<Filter> {
    let count = c
        .field("NumColors", "How many stops the gradient has.")
        .u8()?;
    let list = ("GradientColors", "The colour of each stop.");
    let colors = movie.collect(c, list, count.into(), |c| {
        color(c, "Color", "A stop's colour.", Alpha::With).map(|color| color.0)
    })?;
    let list = ("GradientRatio", "The position of each stop.");
    let ratios = movie.collect(c, list, count.into(), |c| {
        c.field("Ratio", "From 0 to 255.").u8()
    })?;
    Ok(filter(ratios.into_iter().zip(colors).collect(), relief(c)?))
}

fn convolution(c: &mut Cursor, movie: Context) -> Parse<Filter> {
    let columns = c.field("MatrixX", "The width of the matrix.").u8()?;
    let rows = c.field("MatrixY", "The height of the matrix.").u8()?;
    c.label(|| format!("{columns} × {rows}"));
    let divisor = c
        .field("Divisor", "What each weighted sum is divided by.")
        .f32()?;
    let bias = c.field("Bias", "What is then added to it.").f32()?;
    let weights = weights(
        c,
        movie,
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
    let preserves_alpha = c
        .field("PreserveAlpha", "The alpha channel is left alone.")
        .flag()?;
    Ok(Filter::Convolution(Convolution {
        size: (columns, rows),
        weights,
        divisor,
        bias,
        preserves_alpha,
    }))
}

fn color_matrix(c: &mut Cursor, movie: Context) -> Parse<Filter> {
    let about =
        "Four rows of five: how much of R, G, B and A goes into each channel, and what is added.";
    weights(c, movie, about, 20).map(Filter::ColorMatrix)
}

fn weights(c: &mut Cursor, movie: Context, about: &'static str, count: u32) -> Parse<Vec<f32>> {
    movie.collect(c, ("Matrix", about), count, |c| {
        c.field("Weight", "One entry of the matrix.").f32()
    })
}

fn main_color(c: &mut Cursor, name: &'static str) -> Parse<[u8; 4]> {
    let color = color(c, name, "The colour of the effect.", Alpha::With)?;
    c.label(|| color);
    Ok(color.0)
}

/// What bevels and gradient filters have after their colours.
fn relief(c: &mut Cursor) -> Parse<Effect> {
    let size = blur_size(c)?;
    let offset = direction(c)?;
    let effect = compositing(c, "InnerShadow")?;
    let is_on_top = c
        .field(
            "OnTop",
            "The effect is drawn over the object as well as around it.",
        )
        .flag()?;
    let blur = Blur {
        size,
        passes: passes(c, 4)?,
    };
    Ok(Effect {
        blur,
        offset,
        is_on_top,
        ..effect
    })
}

fn blur_size(c: &mut Cursor) -> Parse<(f64, f64)> {
    let x = length(c, "BlurX", "How far the blur reaches sideways, in pixels.")?;
    let y = length(
        c,
        "BlurY",
        "How far the blur reaches up and down, in pixels.",
    )?;
    Ok((x, y))
}

/// Returns the shift across and down.
fn direction(c: &mut Cursor) -> Parse<(f64, f64)> {
    let radians = |raw: i64| raw as f64 / 65536.0;
    let degrees = |raw| Meaning {
        text: format!("{} = {:.1}°", fixed16(raw), radians(raw).to_degrees()),
        ..as_fixed16(raw)
    };
    let angle = c
        .field("Angle", "The direction of the light, in radians.")
        .shown(degrees)
        .i32()?;
    let distance = length(c, "Distance", "How far the effect is shifted, in pixels.")?;
    let (sin, cos) = radians(angle.into()).sin_cos();
    Ok((distance * cos, distance * sin))
}

fn length(c: &mut Cursor, name: &'static str, about: &'static str) -> Parse<f64> {
    Ok(f64::from(c.field(name, about).shown(as_fixed16).i32()?) / 65536.0)
}

fn compositing(c: &mut Cursor, inner: &'static str) -> Parse<Effect> {
    let strength = c
        .field("Strength", "How strongly the effect shows. 1 is normal.")
        .shown(as_fixed8)
        .i16()?;
    Ok(Effect {
        strength: f64::from(strength) / 256.0,
        is_inner: c
            .field(inner, "The effect lies inside the object's outline.")
            .flag()?,
        is_knockout: c
            .field("Knockout", "The object itself is cut out of the result.")
            .flag()?,
        has_source: c
            .field("CompositeSource", "The object itself is drawn too.")
            .flag()?,
        ..Effect::default()
    })
}

fn passes(c: &mut Cursor, width: u32) -> Parse<u32> {
    c.field(
        "Passes",
        "How many times the blur is applied. More is smoother.",
    )
    .ub(width)
}
