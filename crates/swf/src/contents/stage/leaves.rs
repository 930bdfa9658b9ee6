//! The objects that hold no others, as SVG elements: shapes, text and video.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::rc::Rc;

use kurbo::Affine;

use super::Text;
use super::remarks::Remark;
use super::scene::{Content, Node};
use super::text::Form;
use crate::contents::svg::{self, Appearance, Definitions, Shape, TWIPS};
use crate::events::ColorTransform;

/// The most markup that the shapes of one frame may take.
const MAX_MARKUP_BYTES: usize = 64 << 20;
const VIDEO_COLOR: [u8; 4] = [128, 128, 128, u8::MAX];
const WHITE: [u8; 4] = [u8::MAX; 4];
const BLACK: [u8; 4] = [0, 0, 0, u8::MAX];

/// What has been defined so far, so that each look of a shape and each glyph is defined once.
pub(super) struct Leaves {
    shapes: HashMap<ShapeKey, usize>,
    /// The offsets of their outlines.
    glyphs: HashSet<usize>,
    /// Whether each element carries its number in the scene.
    is_clickable: bool,
}

/// A shape, and the bits of its colour transform and of the scale that its strokes depend on.
type ShapeKey = (*const Shape, [[u32; 4]; 2], u32);

impl Leaves {
    pub fn new(is_clickable: bool) -> Self {
        Self {
            shapes: HashMap::new(),
            glyphs: HashSet::new(),
            is_clickable,
        }
    }

    /// Writes `node`, and returns what is to be said about the result.
    pub fn write(
        &mut self,
        markup: &mut String,
        node: &Node,
        color: ColorTransform,
        definitions: &mut Definitions,
    ) -> Option<Remark> {
        let placed = self.placed(node.matrix, node.number);
        match &node.content {
            _ if definitions.markup.len() > MAX_MARKUP_BYTES => Some(Remark::TooManyRecords),
            Content::Shape(shape) => {
                let number = self.define_shape(shape, node.matrix, color, definitions);
                _ = writeln!(markup, r##"<use href="#shape{number}" {placed}/>"##);
                None
            }
            Content::Text(text) => self.write_text(markup, node, text, color, definitions),
            Content::Video(area) => {
                _ = writeln!(
                    markup,
                    "<rect {} {} {placed}/>",
                    svg::rectangle(*area),
                    svg::fill(color.apply(VIDEO_COLOR))
                );
                Some(Remark::Video)
            }
            Content::Group(_) => None,
        }
    }

    /// Writes the outline of `node` as children of a `clipPath`.
    pub fn write_clip(markup: &mut String, node: &Node) {
        match &node.content {
            Content::Shape(shape) => shape.write_clip(markup, node.matrix),
            Content::Text(text) => {
                for glyph in &text.glyphs {
                    if let Form::Outline(outline) = &glyph.form {
                        let transform = svg::matrix(node.matrix * glyph.matrix);
                        _ = write!(
                            markup,
                            r#"<path transform="{transform}" d="{}"/>"#,
                            outline.data
                        );
                    }
                }
            }
            Content::Video(area) => {
                _ = write!(
                    markup,
                    r#"<rect {} transform="{}"/>"#,
                    svg::rectangle(*area),
                    svg::matrix(node.matrix)
                );
            }
            Content::Group(_) => {}
        }
    }

    /// The attributes that put an element in its place.
    fn placed(&self, matrix: Affine, number: u32) -> String {
        let mut attributes = format!(r#"transform="{}""#, svg::matrix(matrix));
        if self.is_clickable {
            _ = write!(attributes, r#" data-object="{number}""#);
        }
        attributes
    }

    fn define_shape(
        &mut self,
        shape: &Rc<Shape>,
        matrix: Affine,
        color: ColorTransform,
        definitions: &mut Definitions,
    ) -> usize {
        let scale = Some(scale_of(matrix))
            .filter(|&scale| shape.depends_on(scale))
            .unwrap_or(1.0);
        let color_bits = [color.factors, color.addends].map(|terms| terms.map(f32::to_bits));
        let next = self.shapes.len();
        let key = (Rc::as_ptr(shape), color_bits, (scale as f32).to_bits());
        let number = *self.shapes.entry(key).or_insert(next);
        if number == next {
            let mut paths = String::new();
            shape.write(&mut paths, Appearance { color, scale }, definitions);
            _ = write!(definitions.markup, r#"<g id="shape{number}">{paths}</g>"#);
        }
        number
    }

    fn write_text(
        &mut self,
        markup: &mut String,
        node: &Node,
        text: &Text,
        color: ColorTransform,
        definitions: &mut Definitions,
    ) -> Option<Remark> {
        let placed = self.placed(node.matrix, node.number);
        if let Some(border) = text.border {
            let stroke = svg::color("stroke", "stroke-opacity", color.apply(BLACK));
            let width = TWIPS / scale_of(node.matrix);
            // Half a pixel puts the line on pixels, not between them.
            let area = svg::rectangle(border + kurbo::Vec2::new(width / 2.0, width / 2.0));
            _ = writeln!(
                markup,
                r#"<rect {area} {} {stroke} stroke-width="{}" {placed}/>"#,
                svg::fill(color.apply(WHITE)),
                width as f32
            );
        }
        if let Some(clip) = text.clip {
            let id = format!("field{}", definitions.markup.len());
            let transform = svg::matrix(node.matrix);
            _ = write!(
                definitions.markup,
                r#"<clipPath id="{id}"><rect {} transform="{transform}"/></clipPath>"#,
                svg::rectangle(clip)
            );
            _ = write!(markup, r#"<g clip-path="url(#{id})">"#);
        }
        let mut remark = None;
        for (glyph, number) in text.glyphs.iter().zip(node.number + 1..) {
            let placed = self.placed(node.matrix * glyph.matrix, number);
            let fill = svg::fill(color.apply(glyph.color));
            match &glyph.form {
                Form::Outline(outline) => {
                    let id = outline.bytes.start;
                    if self.glyphs.insert(id) {
                        _ = write!(
                            definitions.markup,
                            r#"<path id="glyph{id}" d="{}"/>"#,
                            outline.data
                        );
                    }
                    _ = writeln!(markup, r##"<use href="#glyph{id}" {fill} {placed}/>"##);
                }
                Form::Device(font, letters) => {
                    remark = Some(Remark::DeviceFont);
                    let letters = svg::character_references(letters);
                    _ = writeln!(
                        markup,
                        "<text {} {fill} {placed}>{letters}</text>",
                        font.attributes()
                    );
                }
                Form::Underline(area) => {
                    _ = writeln!(markup, "<rect {} {fill} {placed}/>", svg::rectangle(*area));
                }
            }
        }
        if text.clip.is_some() {
            markup.push_str("</g>");
        }
        remark
    }
}

/// How much larger than on the stage `matrix` draws things, in the mean of both axes.
fn scale_of(matrix: Affine) -> f64 {
    let [a, b, c, d, ..] = matrix.as_coeffs();
    TWIPS * (a.hypot(b) + c.hypot(d)) / 2.0
}
