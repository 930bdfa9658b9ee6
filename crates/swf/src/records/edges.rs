//! The outlines of shapes and glyphs: a pen that moves, draws, and changes its styles.

use packlens_cursor::{Cursor, Item, Mode, Parse, Relation};

use super::styles::Styles;
use crate::events::{DrawCommand, Edge, wants_details};
use crate::findings::LATER_FEATURE;
use crate::shown::{listed, point, twips};

const TYPE_FLAG: &str = "1 is an edge, and 0 a change of style or the end.";
const DELTAS: &[&str] = &[
    "DeltaX",
    "DeltaY",
    "ControlDeltaX",
    "ControlDeltaY",
    "AnchorDeltaX",
    "AnchorDeltaY",
];

/// The offset to the control point, if there is one, and from there to the end.
type Deltas = (Option<(i32, i32)>, (i32, i32));

/// The widths of style indexes, in bits.
#[derive(Clone, Copy)]
pub(crate) struct StyleBits {
    fill: u32,
    line: u32,
}

/// Reads the widths of style indexes and the shape records. It returns the number of records.
pub(crate) fn outline(c: &mut Cursor, styles: Styles) -> Parse<u32> {
    let bits = style_bits(c)?;
    let records = c.list(
        "ShapeRecords",
        "What the pen does, in order.",
        bits,
        |c, bits| {
            if !wants_details(styles.movie.sink)
                && let Some(run) = c.fast_path(u32::MAX, bits, |c, _, bits| {
                    shape_record(c, styles, bits).map(drop)
                })
            {
                return Ok(run);
            }
            shape_record(c, styles, bits)
        },
    )?;
    styles.emit(c, || DrawCommand::End);
    c.align().map(|()| records.count)
}

#[inline(always)]
fn shape_record(c: &mut Cursor<impl Mode>, styles: Styles, bits: &mut StyleBits) -> Parse<Item> {
    let start = c.position();
    let (control, delta) = match c.peek_bits(6)? {
        0b11_0000.. => c.group(
            "StraightEdge",
            "A line from where the pen is.",
            straight_edge,
        )?,
        0b10_0000.. => c.group(
            "CurvedEdge",
            "A quadratic curve from where the pen is.",
            curved_edge,
        )?,
        1.. => {
            c.group(
                "StyleChange",
                "Moves the pen, or changes its styles.",
                |c| style_change(c, styles, bits),
            )?;
            return Ok(Item::More);
        }
        0 => {
            c.full()?.group("EndShape", "Ends the outline.", end)?;
            return Ok(Item::Last);
        }
    };
    styles.emit(c, || {
        DrawCommand::Edge(Edge {
            bits: start..c.position(),
            control,
            delta,
        })
    });
    Ok(Item::More)
}

pub(crate) fn style_bits(c: &mut Cursor) -> Parse<StyleBits> {
    let fill = c
        .field(
            "NumFillBits",
            "How many bits the number of a fill style takes.",
        )
        .ub(4)?;
    c.width_of(&["FillStyle0", "FillStyle1"]);
    let line = c
        .field(
            "NumLineBits",
            "How many bits the number of a line style takes.",
        )
        .ub(4)?;
    c.width_of(&["LineStyle"]);
    Ok(StyleBits { fill, line })
}

/// Returns how many bits each of the edge's deltas takes.
#[inline(always)]
fn edge_header(c: &mut Cursor<impl Mode>) -> Parse<u32> {
    c.field("TypeFlag", TYPE_FLAG).flag()?;
    c.field("StraightFlag", "1 is a line, and 0 a curve.")
        .flag()?;
    let stored = c
        .field("NumBits", "How many bits each delta takes, less 2.")
        .shown(|bits| format!("{} bits", bits + 2))
        .ub(4)?;
    c.relate(Relation::Width {
        names: DELTAS,
        bias: 2,
    });
    Ok(stored + 2)
}

#[inline(always)]
fn straight_edge(c: &mut Cursor<impl Mode>) -> Parse<Deltas> {
    let bits = edge_header(c)?;
    let is_general = c
        .field(
            "GeneralLineFlag",
            "The line goes both across and down, so both deltas follow.",
        )
        .flag()?;
    let is_vertical = !is_general
        && c.field(
            "VertLineFlag",
            "1 is a vertical line, and 0 a horizontal one.",
        )
        .flag()?;
    let x = if is_vertical {
        0
    } else {
        c.field("DeltaX", "How far the line goes to the right.")
            .shown(twips)
            .sb(bits)?
    };
    let y = if is_general || is_vertical {
        c.field("DeltaY", "How far the line goes down.")
            .shown(twips)
            .sb(bits)?
    } else {
        0
    };
    c.label(|| point(x, y));
    Ok((None, (x, y)))
}

#[inline(always)]
fn curved_edge(c: &mut Cursor<impl Mode>) -> Parse<Deltas> {
    let bits = edge_header(c)?;
    let control_x = c
        .field(
            "ControlDeltaX",
            "From the pen to the control point, across.",
        )
        .shown(twips)
        .sb(bits)?;
    let control_y = c
        .field("ControlDeltaY", "From the pen to the control point, down.")
        .shown(twips)
        .sb(bits)?;
    let anchor_x = c
        .field("AnchorDeltaX", "From the control point to the end, across.")
        .shown(twips)
        .sb(bits)?;
    let anchor_y = c
        .field("AnchorDeltaY", "From the control point to the end, down.")
        .shown(twips)
        .sb(bits)?;
    c.label(|| {
        format!(
            "{}, then {}",
            point(control_x, control_y),
            point(anchor_x, anchor_y)
        )
    });
    Ok((Some((control_x, control_y)), (anchor_x, anchor_y)))
}

#[inline(always)]
fn style_change(c: &mut Cursor<impl Mode>, styles: Styles, bits: &mut StyleBits) -> Parse {
    c.field("TypeFlag", TYPE_FLAG).flag()?;
    let has_styles = c
        .field(
            "StateNewStyles",
            "New lists of styles follow, and replace the old ones.",
        )
        .flag()?;
    let has_line = c.field("StateLineStyle", "A line style follows.").flag()?;
    let has_right = c
        .field(
            "StateFillStyle1",
            "A fill for the right of the edges follows.",
        )
        .flag()?;
    let has_left = c
        .field(
            "StateFillStyle0",
            "A fill for the left of the edges follows.",
        )
        .flag()?;
    let has_move = c
        .field("StateMoveTo", "A new position for the pen follows.")
        .flag()?;

    let move_to = if has_move {
        Some(move_position(c)?)
    } else {
        None
    };
    let left = style_index(
        c,
        has_left,
        "FillStyle0",
        "The fill on the left of the next edges. 0 is none.",
        bits.fill,
    )?;
    let right = style_index(
        c,
        has_right,
        "FillStyle1",
        "The fill on the right of the next edges. 0 is none.",
        bits.fill,
    )?;
    let line = style_index(
        c,
        has_line,
        "LineStyle",
        "The stroke of the next edges. 0 is none.",
        bits.line,
    )?;
    c.label(|| {
        let numbers = [("left fill", left), ("right fill", right), ("line", line)];
        let numbers = numbers.map(|(name, number)| Some(format!("{name} {}", number?)));
        let moved = move_to.map(|(x, y)| format!("move to {}", point(x, y)));
        listed(
            [moved]
                .into_iter()
                .chain(numbers)
                .chain([has_styles.then(|| "new styles".to_owned())])
                .flatten(),
        )
    });

    if has_styles {
        let c = c.full()?;
        if styles.version < 2 {
            c.report(LATER_FEATURE, || {
                "New styles are for DefineShape2, but Flash Player accepts them here too."
                    .to_owned()
            });
        }
        c.align()?;
        Styles {
            morphs: false,
            ..styles
        }
        .arrays(c)?;
        *bits = style_bits(c)?;
    }
    styles.emit(c, || DrawCommand::Change {
        move_to,
        styles: [left, right, line],
    });
    Ok(())
}

#[inline(always)]
fn style_index(
    c: &mut Cursor<impl Mode>,
    is_present: bool,
    name: &'static str,
    about: &'static str,
    width: u32,
) -> Parse<Option<u32>> {
    if is_present {
        c.field(name, about).ub(width).map(Some)
    } else {
        Ok(None)
    }
}

#[inline(always)]
fn move_position(c: &mut Cursor<impl Mode>) -> Parse<(i32, i32)> {
    let bits = c
        .field("MoveBits", "How many bits each coordinate takes.")
        .ub(5)?;
    c.width_of(&["MoveDeltaX", "MoveDeltaY"]);
    let x = c
        .field(
            "MoveDeltaX",
            "The pen's new x. Despite the name, it counts from the origin.",
        )
        .shown(twips)
        .sb(bits)?;
    let y = c
        .field(
            "MoveDeltaY",
            "The pen's new y. Despite the name, it counts from the origin.",
        )
        .shown(twips)
        .sb(bits)?;
    Ok((x, y))
}

fn end(c: &mut Cursor) -> Parse {
    c.field("TypeFlag", TYPE_FLAG).flag()?;
    c.field(
        "EndOfShape",
        "A change of style that changes nothing is the end.",
    )
    .ub(5)
    .map(drop)
}
