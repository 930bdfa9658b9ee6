//! Shapes, and shapes that morph.

use packlens_cursor::{Count, Cursor, Parse};

use crate::context::Context;
use crate::events::{DrawCommand, Event};
use crate::records::edges::outline;
use crate::records::styles::Styles;
use crate::records::{rect, reserved};
use crate::shown::bytes;

pub(super) fn define(c: &mut Cursor, movie: Context, version: u8) -> Parse {
    let id = movie.define(c, "ShapeId")?;
    let size = rect(
        c,
        "ShapeBounds",
        "The box around the shape, strokes included.",
    )?;
    movie.label(c, id, || size);
    movie.emit(c, || Event::Shape {
        bounds: size.0,
        is_morph: false,
    });
    if version >= 4 {
        rect(
            c,
            "EdgeBounds",
            "The box around the shape, without its strokes.",
        )?;
        reserved(c, 5)?;
        if c.field(
            "UsesFillWindingRule",
            "Areas are filled by the non-zero rule, not by even and odd.",
        )
        .flag()?
        {
            movie.emit(c, || Event::DrawCommand(DrawCommand::NonZero));
        }
        stroke_scaling(c)?;
    }
    let styles = Styles {
        movie,
        version,
        morphs: false,
    };
    c.group("Shapes", "The shape's styles, and its outline.", |c| {
        styles.arrays(c)?;
        labelled_outline(c, styles)
    })
}

pub(super) fn define_morph(c: &mut Cursor, movie: Context, version: u8) -> Parse {
    let id = movie.define(c, "CharacterId")?;
    let start = rect(
        c,
        "StartBounds",
        "The box around the first shape, strokes included.",
    )?;
    let end = rect(
        c,
        "EndBounds",
        "The box around the last shape, strokes included.",
    )?;
    movie.label(c, id, || format!("{start} → {end}"));
    movie.emit(c, || Event::Shape {
        bounds: start.0,
        is_morph: true,
    });
    if version >= 2 {
        rect(
            c,
            "StartEdgeBounds",
            "The box around the first shape, without its strokes.",
        )?;
        rect(
            c,
            "EndEdgeBounds",
            "The box around the last shape, without its strokes.",
        )?;
        reserved(c, 6)?;
        stroke_scaling(c)?;
    }
    let offset = c
        .field("Offset", "How far after this field EndEdges begins.")
        .shown(bytes)
        .u32()?;
    c.spans_next(offset);
    let styles = Styles {
        movie,
        version: version + 2,
        morphs: true,
    };
    styles.arrays(c)?;
    c.group("StartEdges", "The outline of the first shape.", |c| {
        labelled_outline(c, styles)
    })?;
    c.group(
        "EndEdges",
        "The outline of the last shape, edge for edge.",
        |c| labelled_outline(c, styles),
    )
}

pub(super) fn scaling_grid(c: &mut Cursor, movie: Context) -> Parse {
    let id = movie.refer(c, "CharacterId", "The sprite or button that is divided.")?;
    let size = rect(
        c,
        "Splitter",
        "The middle of the nine parts, which alone scales both ways.",
    )?;
    movie.label(c, id, || size);
    movie.emit(c, || Event::ScalingGrid(id));
    Ok(())
}

fn labelled_outline(c: &mut Cursor, styles: Styles) -> Parse {
    outline(c, styles).map(|records| c.label(|| Count(records, "record").to_string()))
}

fn stroke_scaling(c: &mut Cursor) -> Parse {
    c.field(
        "UsesNonScalingStrokes",
        "At least one stroke keeps its width when scaled.",
    )
    .flag()?;
    c.field(
        "UsesScalingStrokes",
        "At least one stroke scales with the shape.",
    )
    .flag()
    .map(drop)
}
