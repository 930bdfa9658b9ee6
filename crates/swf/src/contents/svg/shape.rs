//! A shape as SVG paths.

use std::fmt::Write;

use kurbo::{Affine, Rect};

use super::drawing::{Drawing, Paint, Segment, bounds, chained, path_data};
use super::stroke::Stroke;
use super::{Definitions, TWIPS, matrix};
use crate::events::{ColorTransform, Fill};

/// A shape whose path data is ready, so that drawing it again only joins strings.
pub(crate) struct Shape {
    parts: Vec<Part>,
    rule: &'static str,
    /// The box around its areas and strokes.
    pub bounds: Rect,
    pub edge_count: usize,
    /// Whether its outline was read to the end.
    pub is_whole: bool,
}

/// What is drawn with one style.
struct Part {
    paint: Paint,
    bounds: Rect,
    outline: Outline,
    is_quadrilateral: bool,
}

enum Outline {
    /// The path data of an area.
    Area(String),
    Stroke(Stroke),
}

/// What a placed shape's markup depends on.
#[derive(Clone, Copy)]
pub(crate) struct Appearance {
    pub color: ColorTransform,
    /// How much it is enlarged on the stage, which decides how thin a stroke may be.
    pub scale: f64,
}

impl Appearance {
    pub const PLAIN: Self = Self {
        color: ColorTransform::IDENTITY,
        scale: 1.0,
    };
}

impl Shape {
    pub fn of(drawing: &Drawing) -> Self {
        let mut parts = Vec::new();
        let mut edge_count = 0;
        let mut add = |paint: &Paint, edges: &[Segment], reach: f64, outline| {
            edge_count += edges.len();
            parts.push(Part {
                paint: paint.clone(),
                bounds: bounds(edges).inflate(reach, reach),
                is_quadrilateral: edges.len() == 4 && matches!(outline, Outline::Area(_)),
                outline,
            });
        };
        for layer in &drawing.layers {
            for (style, edges) in &layer.areas {
                if let Some(paint) = layer.fills.get(*style as usize - 1) {
                    add(
                        paint,
                        edges,
                        0.0,
                        Outline::Area(path_data(&chained(edges), true)),
                    );
                }
            }
            for (style, edges) in &layer.strokes {
                if let Some((line, Some(paint))) = layer.lines.get(*style as usize - 1) {
                    let stroke = Stroke::new(line, edges);
                    add(paint, edges, stroke.reach(), Outline::Stroke(stroke));
                }
            }
        }
        let boxes = parts.iter().map(|part| part.bounds);
        Self {
            bounds: boxes
                .reduce(|all, part| all.union(part))
                .unwrap_or_default(),
            parts,
            rule: if drawing.is_non_zero {
                "nonzero"
            } else {
                "evenodd"
            },
            edge_count,
            is_whole: drawing.has_ended,
        }
    }

    /// Whether any of its strokes is drawn with another width at this `scale`.
    pub fn depends_on(&self, scale: f64) -> bool {
        let mut outlines = self.parts.iter().map(|part| &part.outline);
        outlines.any(|outline| matches!(outline, Outline::Stroke(stroke) if stroke.width(scale) != stroke.width(1.0)))
    }

    /// The ids of the bitmaps that it is filled with.
    pub fn bitmaps(&self) -> impl Iterator<Item = u16> {
        self.parts.iter().filter_map(|part| match part.paint.fill {
            Fill::Bitmap { id, .. } => Some(id),
            _ => None,
        })
    }

    /// The box and the colour of each of its areas that is one plain quadrilateral.
    pub fn panels(&self) -> impl Iterator<Item = (Rect, [u8; 4])> {
        self.parts.iter().filter_map(|part| match part.paint.fill {
            Fill::Solid(rgba) if part.is_quadrilateral => Some((part.bounds, rgba)),
            _ => None,
        })
    }

    /// About how many pixels of `view` are painted to draw it with this `matrix`.
    pub fn painted_area(&self, matrix: Affine, view: Rect) -> f64 {
        let area = |part: &Part| {
            matrix
                .transform_rect_bbox(part.bounds)
                .intersect(view)
                .area()
        };
        self.parts.iter().map(area).sum()
    }

    pub fn write(&self, body: &mut String, appearance: Appearance, definitions: &mut Definitions) {
        for Part {
            paint,
            bounds,
            outline,
            ..
        } in &self.parts
        {
            let paint = definitions.define(paint, *bounds, appearance.color);
            match outline {
                _ if paint.is_invisible() => {}
                Outline::Area(data) => {
                    let fill = paint.attributes("fill");
                    _ = writeln!(
                        body,
                        r#"<path {fill} fill-rule="{}" d="{data}"/>"#,
                        self.rule
                    );
                }
                Outline::Stroke(stroke) => stroke.write(body, paint, appearance.scale),
            }
        }
    }

    /// Writes its areas as the children of a `clipPath`. Strokes mask nothing.
    pub fn write_clip(&self, body: &mut String, transform: Affine) {
        let transform = matrix(transform);
        for part in &self.parts {
            if let Outline::Area(data) = &part.outline {
                _ = write!(
                    body,
                    r#"<path transform="{transform}" clip-rule="{}" d="{data}"/>"#,
                    self.rule
                );
            }
        }
    }

    /// A rectangle that shows the bitmap `id` at its own size, as a placed bitmap does.
    pub fn of_bitmap(id: u16, (width, height): (u32, u32)) -> Self {
        let bounds = Rect::new(
            0.0,
            0.0,
            f64::from(width) * TWIPS,
            f64::from(height) * TWIPS,
        );
        let transform = Affine::scale(TWIPS).as_coeffs();
        let fill = Fill::Bitmap {
            id,
            transform,
            is_smooth: true,
            repeats: false,
        };
        let outline = Outline::Area(format!("M0 0H{}V{}H0Z", bounds.x1, bounds.y1));
        let paint = Paint {
            fill,
            stops: Vec::new(),
            focus: 0.0,
        };
        Self {
            parts: vec![Part {
                paint,
                bounds,
                outline,
                is_quadrilateral: true,
            }],
            rule: "nonzero",
            bounds,
            edge_count: 4,
            is_whole: true,
        }
    }
}
