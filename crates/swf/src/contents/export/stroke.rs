//! Line styles as SVG strokes.

use std::fmt::Write;

use super::drawing::{Point, Segment, path_data, subpaths};
use super::paint::SvgPaint;
use super::svg::TWIPS;
use crate::events::{Cap, Line};

/// A line is never drawn thinner than a pixel.
fn width(line: &Line) -> f64 {
    f64::from(line.width).max(TWIPS)
}

/// The furthest that the stroke can reach from its edges.
pub(super) fn reach(line: &Line) -> f64 {
    width(line) * line.miter_limit.max(1.0)
}

pub(super) fn draw(body: &mut String, line: &Line, paint: SvgPaint, edges: &[Segment]) {
    // SVG has one cap for both ends, so two different ones are drawn as shapes of their own.
    let has_one_cap = line.start_cap == line.end_cap;
    let cap = match line.start_cap {
        Cap::Round if has_one_cap => "round",
        Cap::Square if has_one_cap => "square",
        _ => "butt",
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
        r#"<path fill="none" {} stroke-width="{}" stroke-linecap="{cap}" {join} d="{}"/>"#,
        paint.attributes("stroke"),
        width(line),
        path_data(edges, !line.stays_open)
    );
    if !has_one_cap {
        // An overlap hides the seam, but would show through a translucent colour.
        let overlap = if paint.is_translucent() { 0.0 } else { TWIPS };
        _ = writeln!(
            body,
            r#"<path {} d="{}"/>"#,
            paint.attributes("fill"),
            caps(line, edges, overlap)
        );
    }
}

/// The path data of the caps at both ends of each open subpath.
fn caps(line: &Line, edges: &[Segment], overlap: f64) -> String {
    let radius = width(line) / 2.0;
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
