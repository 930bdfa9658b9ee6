//! Line styles as SVG strokes.

use std::fmt::Write;

use super::TWIPS;
use super::drawing::{Point, Segment, path_data, subpaths};
use super::paint::SvgPaint;
use crate::events::{Cap, Line};

/// The edges that have one line style.
pub(super) struct Stroke {
    line: Line,
    data: String,
    /// SVG has one cap for both ends, so two different ones are drawn as shapes of their own, from
    /// these edges.
    capped_edges: Vec<Segment>,
}

impl Stroke {
    pub fn new(line: &Line, edges: &[Segment]) -> Self {
        let has_one_cap = line.start_cap == line.end_cap;
        Self {
            line: line.clone(),
            data: path_data(edges, !line.stays_open),
            capped_edges: if has_one_cap {
                Vec::new()
            } else {
                edges.to_vec()
            },
        }
    }

    /// Its width in the shape's twips, if the shape is enlarged by `scale`. A line is never drawn
    /// thinner than a pixel.
    pub fn width(&self, scale: f64) -> f64 {
        let width = f64::from(self.line.width);
        if self.line.ignores_scale == (true, true) {
            width.max(TWIPS) / scale
        } else {
            width.max(TWIPS / scale)
        }
    }

    /// The furthest that it can reach from its edges.
    pub fn reach(&self) -> f64 {
        self.width(1.0) / 2.0 * self.line.miter_limit.max(1.0)
    }

    pub fn write(&self, body: &mut String, paint: SvgPaint, scale: f64) {
        let Self {
            line,
            data,
            capped_edges,
        } = self;
        let width = self.width(scale);
        let cap = match line.start_cap {
            _ if !capped_edges.is_empty() => "butt",
            Cap::Round => "round",
            Cap::Square => "square",
            Cap::Butt => "butt",
        };
        let join = match line.join {
            1 => r#"stroke-linejoin="bevel""#.to_owned(),
            2 => format!(
                r#"stroke-linejoin="miter" stroke-miterlimit="{}""#,
                line.miter_limit.max(1.0)
            ),
            _ => r#"stroke-linejoin="round""#.to_owned(),
        };
        _ = writeln!(
            body,
            r#"<path fill="none" {} stroke-width="{}" stroke-linecap="{cap}" {join} d="{data}"/>"#,
            paint.attributes("stroke"),
            width as f32,
        );
        if !capped_edges.is_empty() {
            // An overlap hides the seam, but would show through a translucent colour.
            let overlap = if paint.is_translucent() { 0.0 } else { TWIPS };
            let caps = caps(line, capped_edges, width / 2.0, overlap);
            _ = writeln!(body, r#"<path {} d="{caps}"/>"#, paint.attributes("fill"));
        }
    }
}

/// The path data of the caps at both ends of each open subpath.
fn caps(line: &Line, edges: &[Segment], radius: f64, overlap: f64) -> String {
    let mut data = String::new();
    for subpath in subpaths(edges) {
        let start = subpath[0].from;
        let end = subpath[subpath.len() - 1].to;
        if start == end && !line.stays_open {
            continue;
        }
        let points = || subpath.iter().flat_map(Segment::points);
        // A dot has no direction, so it counts as horizontal.
        let after_start = points()
            .find(|&point| point != start)
            .unwrap_or((start.0 + 1, start.1));
        let before_end = points()
            .rfind(|&point| point != end)
            .unwrap_or((end.0 - 1, end.1));
        add_cap(
            &mut data,
            line.start_cap,
            after_start,
            start,
            radius,
            overlap,
        );
        add_cap(&mut data, line.end_cap, before_end, end, radius, overlap);
    }
    data
}

/// Adds the cap at `tip`, for a line that arrives from `inner`.
fn add_cap(data: &mut String, cap: Cap, inner: Point, tip: Point, radius: f64, overlap: f64) {
    let angle = ((tip.1 - inner.1) as f64).atan2((tip.0 - inner.0) as f64);
    let (sin, cos) = angle.sin_cos();
    let point = |ahead: f64, aside: f64| {
        format!(
            "{:.1} {:.1}",
            tip.0 as f64 + ahead * cos - aside * sin,
            tip.1 as f64 + ahead * sin + aside * cos
        )
    };
    let outer_side = match cap {
        Cap::Butt => return,
        Cap::Round => format!(
            "L{}A{radius} {radius} 0 0 1 {}",
            point(0.0, -radius),
            point(0.0, radius)
        ),
        Cap::Square => format!("L{}L{}", point(radius, -radius), point(radius, radius)),
    };
    _ = write!(
        data,
        "M{}{outer_side}L{}Z",
        point(-overlap, -radius),
        point(-overlap, radius)
    );
}
