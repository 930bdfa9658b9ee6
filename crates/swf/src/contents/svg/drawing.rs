//! Turning drawing commands into areas and strokes.
//!
//! A shape lists each edge once, with the fills on its two sides. An area's outline is made of all
//! edges that touch it, reversed where needed to keep it on the same side, and chained end to
//! start.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use kurbo::Rect;

use crate::events::{DrawCommand, Edge, Fill, Line};

pub(crate) type Point = (i64, i64);

#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub from: Point,
    pub control: Option<Point>,
    pub to: Point,
}

impl Segment {
    /// Its start, its control point if it is a curve, and its end.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = Point> {
        [Some(self.from), self.control, Some(self.to)]
            .into_iter()
            .flatten()
    }
}

#[derive(Clone)]
pub(crate) struct Paint {
    pub fill: Fill,
    pub stops: Vec<(u8, [u8; 4])>,
    pub focus: f64,
}

/// What is drawn with one set of styles. Styles count from 1.
#[derive(Default)]
pub(crate) struct Layer {
    pub fills: Vec<Paint>,
    pub lines: Vec<(Line, Option<Paint>)>,
    pub areas: BTreeMap<u32, Vec<Segment>>,
    pub strokes: BTreeMap<u32, Vec<Segment>>,
}

#[derive(Default)]
pub(crate) struct Drawing {
    pub layers: Vec<Layer>,
    pub is_non_zero: bool,
    /// The selected edge.
    pub selected: Option<Segment>,
    /// The edges of a morph shape's end, if the selected edge is one of them.
    pub end_outline: Vec<Segment>,
    /// Whether the outline has reached its end record.
    pub has_ended: bool,
    pen: Point,
    styles: [u32; 3],
}

impl Drawing {
    pub fn of(commands: impl IntoIterator<Item = DrawCommand>, focus: Option<u64>) -> Self {
        let mut drawing = Self {
            layers: vec![Layer::default()],
            ..Self::default()
        };
        let mut is_selected_in_start = false;
        for command in commands {
            is_selected_in_start |= !drawing.has_ended && drawing.selected.is_some();
            drawing.apply(command, focus);
        }
        if is_selected_in_start || drawing.selected.is_none() {
            drawing.end_outline.clear();
        }
        drawing
    }

    fn apply(&mut self, command: DrawCommand, focus: Option<u64>) {
        let Layer { fills, lines, .. } = self.layers.last_mut().expect("there is always one");
        let paint = |fill| Paint {
            fill,
            stops: Vec::new(),
            focus: 0.0,
        };
        match (command, lines.last_mut()) {
            (DrawCommand::AtEnd(_), _) => {}
            (DrawCommand::NonZero, _) => self.is_non_zero = true,
            (DrawCommand::Styles, _) => {
                self.layers.push(Layer::default());
                self.styles = [0; 3];
            }
            (DrawCommand::Line(line), _) => lines.push((line, None)),
            // All fill styles come before the first line style.
            (DrawCommand::Fill(fill), Some((_, own))) => *own = Some(paint(fill)),
            (DrawCommand::Fill(fill), None) => fills.push(paint(fill)),
            (detail @ (DrawCommand::Stop(..) | DrawCommand::Focus(_)), line) => {
                match (
                    line.map_or(fills.last_mut(), |(_, own)| own.as_mut()),
                    detail,
                ) {
                    (Some(paint), DrawCommand::Stop(ratio, color)) => {
                        paint.stops.push((ratio, color));
                    }
                    (Some(paint), DrawCommand::Focus(focus)) => paint.focus = focus,
                    _ => {}
                }
            }
            (DrawCommand::Change { move_to, styles }, _) => {
                self.pen = move_to.map_or(self.pen, |(x, y)| (x.into(), y.into()));
                self.styles = std::array::from_fn(|side| styles[side].unwrap_or(self.styles[side]));
            }
            (DrawCommand::Edge(edge), _) => self.draw(&edge, focus),
            (DrawCommand::End, _) => {
                self.has_ended = true;
                self.pen = (0, 0);
            }
        }
    }

    fn draw(&mut self, edge: &Edge, focus: Option<u64>) {
        let moved = |(x, y): Point, (across, down): (i32, i32)| {
            (x + i64::from(across), y + i64::from(down))
        };
        let control = edge.control.map(|delta| moved(self.pen, delta));
        let segment = Segment {
            from: self.pen,
            control,
            to: moved(control.unwrap_or(self.pen), edge.delta),
        };
        self.pen = segment.to;
        if focus.is_some_and(|bit| edge.bits.contains(&bit)) {
            self.selected = Some(segment);
        }
        if self.has_ended {
            self.end_outline.push(segment);
            return;
        }
        let layer = self.layers.last_mut().expect("there is always one");
        let [left, right, line] = self.styles;
        // An edge with one fill on both sides is inside its area, and no part of the outline.
        if left != right {
            let reversed = Segment {
                from: segment.to,
                to: segment.from,
                control,
            };
            for (style, segment) in [(left, reversed), (right, segment)] {
                if style > 0 {
                    layer.areas.entry(style).or_default().push(segment);
                }
            }
        }
        if line > 0 {
            layer.strokes.entry(line).or_default().push(segment);
        }
    }
}

/// The same segments, each followed by one that starts where it ends, as far as there is one.
pub(crate) fn chained(segments: &[Segment]) -> Vec<Segment> {
    let mut starting_at: HashMap<Point, Vec<usize>> = HashMap::new();
    for (number, segment) in segments.iter().enumerate().rev() {
        starting_at.entry(segment.from).or_default().push(number);
    }
    let mut chain = Vec::with_capacity(segments.len());
    for segment in segments {
        let mut end = segment.from;
        while let Some(next) = starting_at.get_mut(&end).and_then(Vec::pop) {
            chain.push(segments[next]);
            end = segments[next].to;
        }
    }
    chain
}

/// The runs of segments in which each starts where the last one ends.
pub(crate) fn subpaths(segments: &[Segment]) -> impl Iterator<Item = &[Segment]> {
    segments.chunk_by(|before, after| before.to == after.from)
}

/// The box around `segments` and their control points.
pub(crate) fn bounds(segments: &[Segment]) -> Rect {
    let points = segments.iter().flat_map(Segment::points);
    let dots = points.map(|(x, y)| Rect::new(x as f64, y as f64, x as f64, y as f64));
    dots.reduce(|all, dot| all.union(dot)).unwrap_or_default()
}

/// SVG's path data. With `closes`, a run that ends where it began is closed, so that its ends are
/// joined.
pub(crate) fn path_data(segments: &[Segment], closes: bool) -> String {
    let mut data = String::new();
    for run in subpaths(segments) {
        _ = write!(data, "M{} {}", run[0].from.0, run[0].from.1);
        for Segment {
            control,
            to: (x, y),
            ..
        } in run
        {
            _ = match control {
                Some((control_x, control_y)) => write!(data, "Q{control_x} {control_y} {x} {y}"),
                None => write!(data, "L{x} {y}"),
            };
        }
        if closes && run[0].from == run[run.len() - 1].to {
            data.push('Z');
        }
    }
    data
}
