//! Colours, and transforms of them.

use packlens_cursor::{Cursor, Meaning, Parse};

use crate::context::joined;
use crate::events::ColorTransform;
use crate::shown::{as_fixed8, fixed8, listed};

/// Whether a colour has a fourth channel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alpha {
    Without,
    With,
}

#[derive(Clone, Copy)]
pub(crate) struct Color(pub [u8; 4]);

impl From<Color> for Meaning {
    fn from(Color(rgba): Color) -> Self {
        let [red, green, blue, alpha] = rgba;
        let opacity = if alpha == u8::MAX {
            String::new()
        } else {
            format!(" at {:.0}%", f32::from(alpha) / 2.55)
        };
        Self {
            swatch: Some(rgba),
            ..format!("#{red:02x}{green:02x}{blue:02x}{opacity}").into()
        }
    }
}

impl Color {
    /// The colour, after some words.
    pub fn after(self, words: String) -> Meaning {
        let color = Meaning::from(self);
        Meaning {
            text: joined([words, color.text]),
            ..color
        }
    }
}

pub(crate) fn color(
    c: &mut Cursor,
    name: &'static str,
    about: &'static str,
    alpha: Alpha,
) -> Parse<Color> {
    c.group(name, about, |c| {
        let red = c.field("Red", "How much red, from 0 to 255.").u8()?;
        let green = c.field("Green", "How much green, from 0 to 255.").u8()?;
        let blue = c.field("Blue", "How much blue, from 0 to 255.").u8()?;
        let alpha = match alpha {
            Alpha::With => c
                .field("Alpha", "How opaque, from 0 (clear) to 255.")
                .u8()?,
            Alpha::Without => u8::MAX,
        };
        let color = Color([red, green, blue, alpha]);
        c.label(|| color);
        Ok(color)
    })
}

pub(crate) fn color_transform(
    c: &mut Cursor,
    name: &'static str,
    alpha: Alpha,
) -> Parse<ColorTransform> {
    const TERMS: [&str; 8] = [
        "RedMultTerm",
        "GreenMultTerm",
        "BlueMultTerm",
        "AlphaMultTerm",
        "RedAddTerm",
        "GreenAddTerm",
        "BlueAddTerm",
        "AlphaAddTerm",
    ];
    let (factor_names, addend_names) = TERMS.split_at(4);
    let channels = if alpha == Alpha::With { 4 } else { 3 };

    c.group(
        name,
        "Changes colours: each channel is multiplied, and then added to.",
        |c| {
            let adds = c.field("HasAddTerms", "Terms to add follow.").flag()?;
            let multiplies = c
                .field("HasMultTerms", "Terms to multiply by follow.")
                .flag()?;
            let bits = c.field("Nbits", "How many bits each term takes.").ub(4)?;
            c.width_of(&TERMS);
            let mut factors = [256; 4];
            let mut addends = [0; 4];
            for (name, factor) in
                factor_names
                    .iter()
                    .zip(&mut factors)
                    .take(if multiplies { channels } else { 0 })
            {
                *factor = c
                    .field(name, "What this channel is multiplied by, in 256ths.")
                    .shown(as_fixed8)
                    .sb(bits)?;
            }
            for (name, addend) in
                addend_names
                    .iter()
                    .zip(&mut addends)
                    .take(if adds { channels } else { 0 })
            {
                *addend = c.field(name, "What is added to this channel.").sb(bits)?;
            }
            c.label(|| {
                let times = format!(
                    "× ({})",
                    listed(
                        factors[..channels]
                            .iter()
                            .map(|&factor| fixed8(factor.into()))
                    )
                );
                let plus = format!("+ ({})", listed(&addends[..channels]));
                match (multiplies, adds) {
                    (true, true) => format!("{times} {plus}"),
                    (true, false) => times,
                    (false, true) => plus,
                    (false, false) => "no change".to_owned(),
                }
            });
            c.align()?;
            Ok(ColorTransform {
                factors: factors.map(|factor| factor as f32 / 256.0),
                addends: addends.map(|addend| addend as f32),
            })
        },
    )
}
