//! How shapes are filled and stroked. A morph shape has the same styles, with a start and an end
//! for most values.

use packlens_cursor::{Count, Cursor, Mode, Parse};

use super::color::Color;
use super::{Alpha, color, matrix, reserved};
use crate::context::Context;
use crate::events::{Cap, DrawCommand, Event, Fill, Gradient, Line, Transform};
use crate::findings::LATER_FEATURE;
use crate::shown::{as_fixed8, name_in, one_of, pixels, twips};

const FILL_TYPES: &[(u8, &str)] = &[
    (0x00, "solid"),
    (0x10, "linear gradient"),
    (0x12, "radial gradient"),
    (0x13, "focal gradient"),
    (0x40, "repeating bitmap"),
    (0x41, "clipped bitmap"),
    (0x42, "repeating bitmap, not smoothed"),
    (0x43, "clipped bitmap, not smoothed"),
];
const SPREAD_MODES: &[(u8, &str)] = &[(0, "pad"), (1, "reflect"), (2, "repeat")];
const INTERPOLATION_MODES: &[(u8, &str)] = &[(0, "RGB"), (1, "linear RGB")];
const CAP_STYLES: &[(u8, &str)] = &[(0, "round"), (1, "none"), (2, "square")];
const JOIN_STYLES: &[(u8, &str)] = &[(0, "round"), (1, "bevel"), (MITER, "miter")];
const MITER: u8 = 2;
const FOCAL_GRADIENT: u8 = 0x13;
/// As a count of styles, this says that a wider count follows.
const EXTENDED_COUNT: u8 = 0xFF;

/// The features that the styles of a tag have.
#[derive(Clone, Copy)]
pub(crate) struct Styles<'m> {
    pub movie: Context<'m>,
    /// The version of DefineShape whose features they have, from 1 to 4.
    pub version: u8,
    pub morphs: bool,
}

impl Styles<'_> {
    /// Reads the fill styles and the line styles. Edges refer to them by indexes from 1.
    pub fn arrays(self, c: &mut Cursor) -> Parse {
        self.emit(c, || DrawCommand::Styles);
        let fills = self.count(c, "FillStyleCount", "FillStyleCountExtended")?;
        c.repeat_from_one(
            "FillStyles",
            "The fills, numbered as edges refer to them.",
            fills,
            |c, _| self.fill(c, "FillStyle"),
        )?;
        let lines = self.count(c, "LineStyleCount", "LineStyleCountExtended")?;
        c.repeat_from_one(
            "LineStyles",
            "The strokes, numbered as edges refer to them.",
            lines,
            |c, _| self.line(c),
        )
    }

    #[inline(always)]
    pub fn emit(self, c: &Cursor<impl Mode>, command: impl FnOnce() -> DrawCommand) {
        self.movie.emit_detail(c, || Event::DrawCommand(command()));
    }

    fn count(self, c: &mut Cursor, name: &'static str, extended: &'static str) -> Parse<u16> {
        match c
            .field(
                name,
                "How many styles follow. From DefineShape2 on, 255 means that a wider count does.",
            )
            .u8()?
        {
            EXTENDED_COUNT if self.version >= 2 => {
                c.field(extended, "How many styles follow.").u16()
            }
            count => Ok(count.into()),
        }
    }

    /// Reads a value under its plain name, or under a morph shape's names for its start and end.
    /// Returns both, which are the same for a plain shape.
    fn each<N, T: Copy>(
        self,
        [plain, start, end]: [N; 3],
        mut read: impl FnMut(N) -> Parse<T>,
    ) -> Parse<[T; 2]> {
        if self.morphs {
            Ok([read(start)?, read(end)?])
        } else {
            read(plain).map(|value| [value; 2])
        }
    }

    /// Emits the command for a value that [`Self::each`] has read.
    fn emit_each<T>(self, c: &Cursor, [start, end]: [T; 2], command: impl Fn(T) -> DrawCommand) {
        self.emit(c, || command(start));
        if self.morphs {
            self.emit(c, || DrawCommand::AtEnd(command(end).into()));
        }
    }

    fn color(self, c: &mut Cursor, name: &'static str) -> Parse<Color> {
        color(
            c,
            name,
            "The colour.",
            if self.version >= 3 {
                Alpha::With
            } else {
                Alpha::Without
            },
        )
    }

    fn colors(self, c: &mut Cursor) -> Parse<Color> {
        let colors = self.each(["Color", "StartColor", "EndColor"], |name| {
            self.color(c, name)
        })?;
        self.emit_each(c, colors, |color| DrawCommand::Fill(Fill::Solid(color.0)));
        Ok(colors[0])
    }

    fn fill(self, c: &mut Cursor, name: &'static str) -> Parse {
        c.group(name, "One way to fill an area: a colour, a gradient or a bitmap.", |c| {
            let kind = c.field("FillStyleType", "What the area is filled with.").shown(one_of(FILL_TYPES)).u8()?;
            c.label(|| name_in(FILL_TYPES, kind));
            match kind {
                0x00 => self.colors(c).map(|color| c.label(|| color)),
                0x10 | 0x12 | FOCAL_GRADIENT => {
                    let matrices = self.each(["GradientMatrix", "StartGradientMatrix", "EndGradientMatrix"], |name| {
                        matrix(c, name, "Maps the gradient's square, 32,768 twips wide, on to the shape.")
                    })?;
                    self.gradient(c, kind, matrices.map(Transform::from))
                }
                0x40..=0x43 => {
                    let id =
                        self.movie.refer_unless(c, "BitmapId", "The bitmap to fill with.", Some((u16::MAX, "none")))?;
                    c.label(|| format!("{} · id {id}", name_in(FILL_TYPES, kind)));
                    let matrices = self.each(["BitmapMatrix", "StartBitmapMatrix", "EndBitmapMatrix"], |name| {
                        matrix(c, name, "Maps the bitmap's pixels on to the shape's twips.")
                    })?;
                    let is_smooth = kind < 0x42;
                    let repeats = kind & 1 == 0;
                    self.emit_each(c, matrices, |matrix| {
                        DrawCommand::Fill(Fill::Bitmap { id, transform: matrix.into(), is_smooth, repeats })
                    });
                    Ok(())
                }
                _ => c.invalid("FillStyleType", kind),
            }
        })
    }

    fn gradient(self, c: &mut Cursor, kind: u8, transforms: [Transform; 2]) -> Parse {
        c.group(
            "Gradient",
            "The colours that the fill blends between.",
            |c| {
                let spread = c
                    .field("SpreadMode", "What lies beyond the gradient's ends.")
                    .shown(one_of(SPREAD_MODES))
                    .ub(2)?;
                let interpolation = c
                    .field("InterpolationMode", "How colours are blended.")
                    .shown(one_of(INTERPOLATION_MODES))
                    .ub(2)?;
                let is_radial = kind != 0x10;
                let is_linear_rgb = interpolation == 1;
                self.emit_each(c, transforms, |transform| {
                    DrawCommand::Fill(Fill::Gradient(Gradient {
                        is_radial,
                        transform,
                        spread,
                        is_linear_rgb,
                    }))
                });
                let count = c
                    .field(
                        "NumGradients",
                        "How many stops follow. With none, Ruffle fills with black.",
                    )
                    .ub(4)?;
                c.label(|| Count(count, "stop").to_string());
                c.repeat("GradientRecords", "The stops, in order.", count, |c, _| {
                    self.stop(c)
                })?;
                if kind != FOCAL_GRADIENT {
                    return Ok(());
                }
                if self.version < 4 {
                    c.report(LATER_FEATURE, || {
                        "A focal gradient is for DefineShape4, but Flash Player draws it here too."
                            .to_owned()
                    });
                }
                let focus =
                    self.each(["FocalPoint", "StartFocalPoint", "EndFocalPoint"], |name| {
                        c.field(
                            name,
                            "Where the focus lies, from -1 (left edge) to 1 (right edge).",
                        )
                        .shown(as_fixed8)
                        .i16()
                    })?;
                self.emit_each(c, focus, |focus| {
                    DrawCommand::Focus(f64::from(focus) / 256.0)
                });
                Ok(())
            },
        )
    }

    fn stop(self, c: &mut Cursor) -> Parse {
        let names = [
            ["Ratio", "Color"],
            ["StartRatio", "StartColor"],
            ["EndRatio", "EndColor"],
        ];
        c.group(
            "Stop",
            "A colour, and where along the gradient it lies.",
            |c| {
                let stops = self.each(names, |[ratio, color]| {
                    Ok((
                        c.field(ratio, "Where the colour lies, from 0 to 255.")
                            .u8()?,
                        self.color(c, color)?,
                    ))
                })?;
                let (ratio, color) = stops[0];
                c.label(|| color.after(format!("at {ratio}")));
                self.emit_each(c, stops, |(ratio, color)| DrawCommand::Stop(ratio, color.0));
                Ok(())
            },
        )
    }

    fn line(self, c: &mut Cursor) -> Parse {
        c.group("LineStyle", "One way to stroke an edge.", |c| {
            let widths = self.each(["Width", "StartWidth", "EndWidth"], |name| {
                c.field(
                    name,
                    "The width of the line. It is never drawn thinner than a pixel.",
                )
                .shown(twips)
                .u16()
            })?;
            let summary = || format!("{} px", pixels(widths[0]));
            let (line, has_fill) = if self.version >= 4 {
                line_features(c)?
            } else {
                Default::default()
            };
            self.emit_each(c, widths, |width| DrawCommand::Line(Line { width, ..line }));
            if has_fill {
                c.label(summary);
                self.fill(c, "FillType")
            } else {
                self.colors(c)
                    .map(|color| c.label(|| color.after(summary())))
            }
        })
    }
}

/// Also returns whether the line has a fill rather than a colour.
fn line_features(c: &mut Cursor) -> Parse<(Line, bool)> {
    let start_cap = cap(c, "StartCapStyle", "The shape of the line's start.")?;
    let join = c
        .field("JoinStyle", "The shape of its corners.")
        .shown(one_of(JOIN_STYLES))
        .ub(2)?;
    let has_fill = c
        .field("HasFillFlag", "A fill style follows instead of a colour.")
        .flag()?;
    let ignores_width = c
        .field("NoHScaleFlag", "Scaling sideways leaves its width alone.")
        .flag()?;
    let ignores_height = c
        .field("NoVScaleFlag", "Scaling up or down leaves its width alone.")
        .flag()?;
    c.field("PixelHintingFlag", "Its anchors snap to whole pixels.")
        .flag()?;
    reserved(c, 5)?;
    let stays_open = c
        .field(
            "NoClose",
            "A line that ends where it began gets caps there, not a join.",
        )
        .flag()?;
    let end_cap = cap(c, "EndCapStyle", "The shape of the line's end.")?;
    let limit = c
        .field(
            "MiterLimitFactor",
            "How many widths a sharp corner may stick out.",
        )
        .shown(as_fixed8);
    let miter_limit = if join == MITER.into() {
        f64::from(limit.u16()?) / 256.0
    } else {
        0.0
    };
    Ok((
        Line {
            width: 0,
            start_cap,
            end_cap,
            join,
            miter_limit,
            stays_open,
            ignores_scale: (ignores_width, ignores_height),
        },
        has_fill,
    ))
}

fn cap(c: &mut Cursor, name: &'static str, about: &'static str) -> Parse<Cap> {
    Ok(
        match c.field(name, about).shown(one_of(CAP_STYLES)).ub(2)? {
            1 => Cap::Butt,
            2 => Cap::Square,
            _ => Cap::Round,
        },
    )
}
