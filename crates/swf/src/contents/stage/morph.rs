//! A morph shape at one ratio, as the commands of a plain shape.

use kurbo::{Point, Vec2};

use crate::events::{DrawCommand, Edge, Fill, Gradient, Line, Transform};

/// The commands of the shape that lies `ratio` 65,535ths of the way from its start to its end.
pub(crate) fn at(mut commands: impl Iterator<Item = DrawCommand>, ratio: u16) -> Vec<DrawCommand> {
    let share = f64::from(ratio) / f64::from(u16::MAX);
    let mut start = Vec::new();
    for command in commands.by_ref() {
        match (command, start.last_mut()) {
            (DrawCommand::AtEnd(end), Some(last)) => blend_style(last, &end, share),
            (DrawCommand::End, _) => {
                start.push(DrawCommand::End);
                break;
            }
            (command, _) => start.push(command),
        }
    }

    // The two outlines have the same edges, but may move their pens at different places.
    let mut end_pen = Pen::default();
    let mut end_curves = commands.filter_map(|command| end_pen.follow(&command));
    let mut start_pen = Pen::default();
    let mut pen = None;
    let mut blended = Vec::with_capacity(start.len());
    for command in start {
        let (Some(first), DrawCommand::Edge(edge)) = (start_pen.follow(&command), &command) else {
            if let DrawCommand::Change {
                move_to: Some(_), ..
            } = command
            {
                pen = None;
            }
            blended.push(command);
            continue;
        };
        let last = end_curves.next().unwrap_or(first);
        let [from, control, to] = std::array::from_fn(|point| {
            let Point { x, y } = first.points[point].lerp(last.points[point], share).round();
            (x as i32, y as i32)
        });
        if pen.replace(to) != Some(from) {
            blended.push(DrawCommand::Change {
                move_to: Some(from),
                styles: [None; 3],
            });
        }
        let step = |from: (i32, i32), to: (i32, i32)| {
            (to.0.wrapping_sub(from.0), to.1.wrapping_sub(from.1))
        };
        let is_straight = first.is_straight && last.is_straight;
        blended.push(DrawCommand::Edge(Edge {
            bits: edge.bits.clone(),
            control: (!is_straight).then(|| step(from, control)),
            delta: step(if is_straight { from } else { control }, to),
        }));
    }
    blended
}

/// An edge with its start, its control point and its end. A line's control point is its middle.
#[derive(Clone, Copy)]
struct Curve {
    points: [Point; 3],
    is_straight: bool,
}

#[derive(Default)]
struct Pen(Point);

impl Pen {
    /// Carries out `command`, and returns what it draws.
    fn follow(&mut self, command: &DrawCommand) -> Option<Curve> {
        let vector = |(x, y): (i32, i32)| Vec2::new(x.into(), y.into());
        match command {
            DrawCommand::Change {
                move_to: Some(point),
                ..
            } => {
                self.0 = vector(*point).to_point();
                None
            }
            DrawCommand::Edge(edge) => {
                let from = self.0;
                let control = edge.control.map(|step| from + vector(step));
                self.0 = control.unwrap_or(from) + vector(edge.delta);
                Some(Curve {
                    points: [from, control.unwrap_or(from.midpoint(self.0)), self.0],
                    is_straight: control.is_none(),
                })
            }
            _ => None,
        }
    }
}

fn blend_style(start: &mut DrawCommand, end: &DrawCommand, share: f64) {
    use DrawCommand::{Focus, Stop};

    let number = |start: f64, end: f64| start + share * (end - start);
    let level = |start: u8, end: u8| number(start.into(), end.into()).round() as u8;
    let color = |start: [u8; 4], end: [u8; 4]| {
        std::array::from_fn(|channel| level(start[channel], end[channel]))
    };
    let matrix = |start: Transform, end: Transform| {
        std::array::from_fn(|term| number(start[term], end[term]))
    };
    match (start, end) {
        (DrawCommand::Fill(start), DrawCommand::Fill(end)) => match (start, end) {
            (Fill::Solid(start), Fill::Solid(end)) => *start = color(*start, *end),
            (
                Fill::Gradient(Gradient {
                    transform: start, ..
                }),
                Fill::Gradient(Gradient { transform: end, .. }),
            )
            | (
                Fill::Bitmap {
                    transform: start, ..
                },
                Fill::Bitmap { transform: end, .. },
            ) => {
                *start = matrix(*start, *end);
            }
            _ => {}
        },
        (DrawCommand::Line(Line { width, .. }), DrawCommand::Line(end)) => {
            *width = number((*width).into(), end.width.into()).round() as u16;
        }
        (Stop(ratio, rgba), Stop(end_ratio, end_rgba)) => {
            *ratio = level(*ratio, *end_ratio);
            *rgba = color(*rgba, *end_rgba);
        }
        (Focus(start), Focus(end)) => *start = number(*start, *end),
        _ => {}
    }
}
