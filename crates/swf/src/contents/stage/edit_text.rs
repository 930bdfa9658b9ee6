//! Laying out the initial text of a field.

use std::collections::HashMap;
use std::rc::Rc;

use kurbo::{Affine, Point, Rect};
use packlens_cursor::limits::MAX_OBJECTS;

use super::device_font::DeviceFont;
use super::html::{Style, StyledText};
use super::text::{Form, PlacedGlyph, Text};
use crate::contents::Contents;
use crate::contents::font::Font;
use crate::contents::svg::TWIPS;
use crate::events::{Align, EditText, FontStyle};

/// The room that a player leaves between a field's box and its text.
const GUTTER: f64 = 2.0 * TWIPS;
const DEFAULT_SIZE: f64 = 12.0 * TWIPS;

/// A character with its style and its measures, in twips.
struct Letter<'s> {
    letter: char,
    style: &'s Style,
    face: Face,
    advance: f64,
}

#[derive(Clone)]
enum Face {
    Embedded(Rc<Font>),
    Device(DeviceFont),
}

impl Text {
    pub fn of_field(contents: &Contents, field: &EditText) -> Self {
        let styled = styled_text(contents, field);
        let mut letters = measure(contents, field, &styled);
        let mut text = Self {
            has_images: styled.has_images,
            ..Self::default()
        };
        let is_truncated = letters.len() > MAX_OBJECTS;
        letters.truncate(MAX_OBJECTS);

        let [left, top, right, bottom] = field.bounds.map(f64::from);
        let bounds = Rect::new(left, top, right, bottom).abs();
        let mut y = bounds.y0 + GUTTER;
        for paragraph in letters.split_inclusive(|letter| letter.letter == '\n') {
            y = text.add_paragraph(paragraph, field, bounds, y);
        }
        text.is_truncated |= is_truncated;
        if !field.grows && text.bounds.is_some_and(|all| !bounds.contains_rect(all)) {
            text.clip = Some(bounds);
            text.bounds = text.bounds.map(|all| all.intersect(bounds));
        }
        if field.has_border {
            text.border = Some(bounds);
            text.include(bounds);
        }
        text
    }

    /// Adds the lines of `letters` from the height `y` on, and returns where the next line starts.
    fn add_paragraph(
        &mut self,
        letters: &[Letter],
        field: &EditText,
        bounds: Rect,
        mut y: f64,
    ) -> f64 {
        let paragraph = letters[0].style.paragraph;
        let right = bounds.x1 - GUTTER - paragraph.right_margin;
        let mut rest = letters;
        while !rest.is_empty() {
            let indent = if rest.len() == letters.len() {
                paragraph.indent
            } else {
                0.0
            };
            let left = bounds.x0 + GUTTER + paragraph.left_margin + indent;
            let length = if field.wraps {
                line_length(rest, right - left)
            } else {
                rest.len()
            };
            let line;
            (line, rest) = rest.split_at(length);

            let inked = &line[..line
                .iter()
                .rposition(|letter| !letter.is_space())
                .map_or(0, |last| last + 1)];
            let spare =
                (right - left - inked.iter().map(|letter| letter.advance).sum::<f64>()).max(0.0);
            let spaces = inked
                .iter()
                .filter(|letter| letter.is_space())
                .count()
                .max(1);
            let (x, stretch) = match paragraph.align {
                Align::Right => (left + spare, 0.0),
                Align::Center => (left + spare / 2.0, 0.0),
                Align::Justify if !rest.is_empty() => (left, spare / spaces as f64),
                Align::Left | Align::Justify => (left, 0.0),
            };
            let most = |measure: fn((f64, f64)) -> f64| {
                line.iter()
                    .map(Letter::extent)
                    .map(measure)
                    .fold(0.0, f64::max)
            };
            y += most(|(ascent, _)| ascent);
            self.add_line(inked, Point::new(x, y), stretch);
            y += most(|(_, descent)| descent) + paragraph.leading;
        }
        y
    }

    /// `stretch` is added to each space.
    fn add_line(&mut self, letters: &[Letter], mut pen: Point, stretch: f64) {
        // A device's font sets each word itself, since only it knows the widths.
        let is_same_word = |last: &Letter, next: &Letter| {
            matches!(last.face, Face::Device(_))
                && std::ptr::eq(last.style, next.style)
                && !last.is_space()
                && !next.is_space()
        };
        for word in letters.chunk_by(is_same_word) {
            let Letter {
                letter,
                style,
                face,
                ..
            } = &word[0];
            let width = word.iter().map(|letter| letter.advance).sum::<f64>()
                + if word[0].is_space() { stretch } else { 0.0 };
            let mut place = |form, scale| {
                let matrix = Affine::translate(pen.to_vec2()) * Affine::scale(scale);
                self.add(PlacedGlyph {
                    matrix,
                    color: style.color,
                    form,
                });
            };
            match face {
                Face::Embedded(font) => {
                    if let Some(&index) = font.letters.get(letter) {
                        place(
                            Form::Outline(font.glyphs[usize::from(index)].clone()),
                            style.size / font.em,
                        );
                    }
                }
                Face::Device(font) => {
                    let letters = word.iter().map(|letter| letter.letter).collect();
                    place(Form::Device(*font, letters), style.size / DeviceFont::EM);
                }
            }
            if style.is_underlined {
                place(
                    Form::Underline(Rect::new(0.0, TWIPS, width, 2.0 * TWIPS)),
                    1.0,
                );
            }
            pen.x += width;
        }
    }
}

impl Letter<'_> {
    fn is_space(&self) -> bool {
        matches!(self.letter, ' ' | '\t' | '\n')
    }

    /// How far its line has to reach above and below the baseline.
    fn extent(&self) -> (f64, f64) {
        let (ascent, descent) = match &self.face {
            Face::Embedded(font) => (
                f64::from(font.metrics.ascent) / font.em,
                f64::from(font.metrics.descent) / font.em,
            ),
            Face::Device(_) => (DeviceFont::ASCENT, DeviceFont::DESCENT),
        };
        (ascent * self.style.size, descent * self.style.size)
    }
}

fn styled_text(contents: &Contents, field: &EditText) -> StyledText {
    let base = Style {
        face: None,
        font: FontStyle::default(),
        size: field.height.map_or(DEFAULT_SIZE, f64::from),
        color: field.color.unwrap_or([0, 0, 0, u8::MAX]),
        is_underlined: false,
        letter_spacing: 0.0,
        kerns: false,
        paragraph: field.paragraph,
    };
    let text = contents.string(field.text.clone());
    contents.library().count_records(text.len());
    if field.is_html {
        StyledText::of_html(&text, &base, field.is_multiline)
    } else {
        StyledText::plain(&text, &base)
    }
}

/// Measures at most one letter more than the limit.
fn measure<'s>(contents: &Contents, field: &EditText, styled: &'s StyledText) -> Vec<Letter<'s>> {
    let mut faces = HashMap::new();
    let mut letters = Vec::new();
    for (style, run) in &styled.runs {
        let font = *faces
            .entry((&style.face, style.font))
            .or_insert_with(|| font_of(contents, field, style));
        let face = face_of(contents, field, font, style, run);
        let shown = |letter| {
            if field.is_password && letter != '\n' {
                '*'
            } else {
                letter
            }
        };
        let mut run = run
            .chars()
            .map(shown)
            .take(MAX_OBJECTS + 1 - letters.len())
            .peekable();
        while let Some(letter) = run.next() {
            let ems = match &face {
                _ if letter == '\n' => 0.0,
                Face::Device(font) => font.advance(letter),
                Face::Embedded(font) => font.letters.get(&letter).map_or(0.0, |&index| {
                    let next = run
                        .peek()
                        .and_then(|next| font.letters.get(next))
                        .filter(|_| style.kerns);
                    let kerning = next.and_then(|&next| font.kerning.get(&(index, next)));
                    (font.advance(index) + f64::from(*kerning.unwrap_or(&0))) / font.em
                }),
            };
            letters.push(Letter {
                letter,
                style,
                face: face.clone(),
                advance: ems * style.size + style.letter_spacing,
            });
        }
    }
    letters
}

/// The id of the font that `style` asks for. Of those with its name, one of the same style that has
/// glyphs is best, and then the field's own.
fn font_of(contents: &Contents, field: &EditText, style: &Style) -> Option<u16> {
    if style.face.is_none() && style.font == FontStyle::default() {
        return field.font;
    }
    let own_name = || field.font.map(|id| contents.font_name(id).0);
    let wanted = style.face.clone().or_else(own_name)?;
    let fonts = &contents.inventory.font_names;
    contents.library().count_records(fonts.len());
    let named = fonts
        .keys()
        .copied()
        .filter(|&id| contents.font_name(id).0.eq_ignore_ascii_case(&wanted));
    named.max_by_key(|&id| {
        (
            contents.inventory.character(id).is_some(),
            fonts[&id].style == style.font,
            Some(id) == field.font,
            id,
        )
    })
}

/// A field that asks for a device's font gets the movie's own glyphs of that font, if it has all.
fn face_of(
    contents: &Contents,
    field: &EditText,
    id: Option<u16>,
    style: &Style,
    run: &str,
) -> Face {
    let has_all = |font: &Font| {
        !font.advances.is_empty()
            && run
                .chars()
                .all(|letter| letter == '\n' || font.letters.contains_key(&letter))
    };
    let embedded = id
        .or(field.font.filter(|_| field.uses_outlines))
        .and_then(|id| contents.font(id));
    if let Some(font) =
        embedded.filter(|font| !font.is_blank && (field.uses_outlines || has_all(font)))
    {
        return Face::Embedded(font);
    }
    let (name, own_style) = id.map(|id| contents.font_name(id)).unwrap_or_default();
    let font_style = if field.is_html { style.font } else { own_style };
    Face::Device(DeviceFont::like(
        style.face.as_ref().unwrap_or(&name),
        font_style,
    ))
}

/// How many of `letters` go in a line of this `width`. It breaks after a space or a hyphen, and
/// inside a word only if that is too long by itself.
fn line_length(letters: &[Letter], width: f64) -> usize {
    let mut used = 0.0;
    let mut last_break = None;
    for (count, letter) in letters.iter().enumerate() {
        used += letter.advance;
        if used > width && !letter.is_space() {
            return last_break.unwrap_or(count.max(1));
        }
        if letter.is_space() || letter.letter == '-' {
            last_break = Some(count + 1);
        }
    }
    letters.len()
}
