//! Text as glyphs in their places, and static text as the simplest case of it.

use std::rc::Rc;

use kurbo::{Affine, Point, Rect};
use packlens_cursor::limits::MAX_OBJECTS;

use super::device_font::DeviceFont;
use crate::contents::Contents;
use crate::contents::font::{Font, Glyph};
use crate::events::Event;

/// Lengths are in the character's twips.
#[derive(Default)]
pub(crate) struct Text {
    pub glyphs: Vec<PlacedGlyph>,
    /// The box around all that it paints.
    pub bounds: Option<Rect>,
    /// The box of a field that has a border.
    pub border: Option<Rect>,
    /// The box of a field whose text does not fit in it.
    pub clip: Option<Rect>,
    pub edge_count: usize,
    pub has_images: bool,
    /// Whether the limit has kept glyphs out.
    pub is_truncated: bool,
}

pub(crate) struct PlacedGlyph {
    /// From the units of its form.
    pub matrix: Affine,
    pub color: [u8; 4],
    pub form: Form,
}

pub(crate) enum Form {
    Outline(Rc<Glyph>),
    /// Letters in a font of the device.
    Device(DeviceFont, String),
    Underline(Rect),
}

/// One glyph of a static text, with the settings that are in force there.
#[derive(Clone, Copy, Default)]
pub(crate) struct StaticGlyph {
    pub font: u16,
    pub index: u16,
    pub height: f64,
    pub advance: f64,
    color: [u8; 4],
    position: Point,
}

impl Text {
    pub fn of_static(contents: &Contents, events: &[Event]) -> Self {
        let mut text = Self::default();
        let Some(&Event::StaticText(transform)) = events.first() else {
            return text;
        };
        let mut font: Option<Rc<Font>> = None;
        for glyph in Self::static_glyphs(events) {
            if font.as_ref().is_none_or(|font| font.id != glyph.font) {
                font = contents.font(glyph.font);
            }
            let (form, em) = match &font {
                Some(font) if !font.is_blank => {
                    let Some(outline) = font.glyphs.get(usize::from(glyph.index)) else {
                        continue;
                    };
                    (Form::Outline(outline.clone()), font.em)
                }
                _ => {
                    let Some(letter) = contents.letter(glyph.font, glyph.index) else {
                        continue;
                    };
                    let (name, style) = contents.font_name(glyph.font);
                    (
                        Form::Device(DeviceFont::like(&name, style), letter.into()),
                        DeviceFont::EM,
                    )
                }
            };
            let matrix = Affine::new(transform)
                * Affine::translate(glyph.position.to_vec2())
                * Affine::scale(glyph.height / em);
            text.add(PlacedGlyph {
                matrix,
                color: glyph.color,
                form,
            });
        }
        text
    }

    pub fn static_glyphs(events: &[Event]) -> impl Iterator<Item = StaticGlyph> {
        let mut next = StaticGlyph {
            color: [0, 0, 0, u8::MAX],
            ..StaticGlyph::default()
        };
        events.iter().filter_map(move |event| {
            match *event {
                Event::TextFont(font) => next.font = font,
                Event::TextHeight(height) => next.height = height.into(),
                Event::TextColor(color) => next.color = color,
                Event::TextPen(x) => next.position.x = x.into(),
                Event::TextLine(y) => next.position.y = y.into(),
                Event::TextGlyph { index, advance } => {
                    let glyph = StaticGlyph {
                        index: index.min(u16::MAX.into()) as u16,
                        advance: advance.into(),
                        ..next
                    };
                    next.position.x += glyph.advance;
                    return Some(glyph);
                }
                _ => {}
            }
            None
        })
    }

    /// Adds a glyph, unless it is blank.
    pub(super) fn add(&mut self, glyph: PlacedGlyph) {
        self.is_truncated |= self.glyphs.len() >= MAX_OBJECTS;
        let edge_count = match &glyph.form {
            Form::Outline(outline) => outline.edges.len(),
            Form::Device(_, letters) => letters.trim().len(),
            Form::Underline(_) => 4,
        };
        if edge_count > 0 && !self.is_truncated && glyph.matrix.determinant() != 0.0 {
            self.edge_count += edge_count;
            self.include(glyph.bounds());
            self.glyphs.push(glyph);
        }
    }

    pub(super) fn include(&mut self, area: Rect) {
        self.bounds = Some(self.bounds.map_or(area, |bounds| bounds.union(area)));
    }

    /// About how many pixels of `view` are painted to draw it with this `matrix`.
    pub(super) fn painted_area(&self, matrix: Affine, view: Rect) -> f64 {
        let boxes = self
            .glyphs
            .iter()
            .map(PlacedGlyph::bounds)
            .chain(self.border);
        boxes
            .map(|area| matrix.transform_rect_bbox(area).intersect(view).area())
            .sum()
    }
}

impl PlacedGlyph {
    pub fn bounds(&self) -> Rect {
        self.matrix.transform_rect_bbox(match &self.form {
            Form::Outline(outline) => outline.bounds,
            Form::Underline(area) => *area,
            Form::Device(font, letters) => {
                let width = letters.chars().map(|letter| font.advance(letter)).sum();
                Rect::new(0.0, -DeviceFont::ASCENT, width, DeviceFont::DESCENT)
                    .scale_from_origin(DeviceFont::EM)
            }
        })
    }
}
