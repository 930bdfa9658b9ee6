//! The initial text of a field as runs of one style. It may be in Flash's subset of HTML.

use quick_xml::Reader;
use quick_xml::events::{BytesRef, BytesStart, Event};

use crate::contents::svg::TWIPS;
use crate::events::{Align, FontStyle, ParagraphStyle};

/// How deep elements change the style. Deeper ones are read as if they were not there.
const MAX_NESTING: usize = 64;
const MAX_FACE_BYTES: usize = 255;

/// Lengths are in twips.
#[derive(Clone, PartialEq)]
pub(super) struct Style {
    /// The name of its font, if that is not the field's own.
    pub face: Option<String>,
    pub font: FontStyle,
    pub size: f64,
    pub color: [u8; 4],
    pub is_underlined: bool,
    pub letter_spacing: f64,
    pub kerns: bool,
    pub paragraph: ParagraphStyle,
}

#[derive(Default)]
pub(super) struct StyledText {
    /// A line feed ends a paragraph.
    pub runs: Vec<(Style, String)>,
    pub has_images: bool,
}

impl StyledText {
    pub fn plain(text: &str, style: &Style) -> Self {
        let mut styled = Self::default();
        styled.add(style, text);
        styled
    }

    /// As a player does, it keeps what comes before a fault in the markup.
    pub fn of_html(html: &str, base: &Style, is_multiline: bool) -> Self {
        let mut reader = Reader::from_str(html);
        let config = reader.config_mut();
        config.check_end_names = false;
        config.allow_unmatched_ends = true;
        config.allow_dangling_amp = true;

        let mut styled = Self::default();
        let mut open: Vec<(String, Style)> = Vec::new();
        while let Ok(event) = reader.read_event() {
            let style = open.last().map_or(base, |(_, style)| style);
            match &event {
                Event::Start(element) | Event::Empty(element) => {
                    let name = element.name().as_ref().to_lowercase();
                    match &*name {
                        "br" | "sbr" if is_multiline => styled.add(style, "\n"),
                        "br" | "sbr" => {}
                        "img" => styled.has_images = true,
                        _ if open.len() >= MAX_NESTING || matches!(event, Event::Empty(_)) => {}
                        _ => {
                            let inner = style.inside(&name, element);
                            if name == "li" {
                                styled.add(&inner, "• ");
                            }
                            open.push((name, inner));
                        }
                    }
                }
                Event::End(element) => {
                    let name = element.name().as_ref().to_lowercase();
                    if is_multiline && matches!(&*name, "p" | "li") {
                        // An empty paragraph is as high as the font that it had inside.
                        let last = styled.runs.last().filter(|(_, text)| !text.ends_with('\n'));
                        let style = last.map_or(style, |(style, _)| style).clone();
                        styled.add(&style, "\n");
                    }
                    open.pop_if(|(open, _)| *open == name);
                }
                Event::Text(text) => styled.add(style, text),
                Event::CData(text) => styled.add(style, text),
                Event::GeneralRef(reference) => styled.add(style, &resolve(reference)),
                Event::Eof => break,
                _ => {}
            }
        }
        styled
    }

    fn add(&mut self, style: &Style, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        match self.runs.last_mut() {
            Some((last, run)) if last == style => *run += &text,
            _ => self.runs.push((style.clone(), text)),
        }
    }
}

/// A reference that a player does not know stays as it is written.
fn resolve(reference: &BytesRef) -> String {
    let name: &str = reference;
    match (
        reference.resolve_char_ref(),
        quick_xml::escape::resolve_xml_entity(name),
    ) {
        (Ok(Some(letter)), _) => letter.into(),
        (_, Some(text)) => text.to_owned(),
        _ if name == "nbsp" => "\u{A0}".to_owned(),
        _ => format!("&{name};"),
    }
}

impl Style {
    /// The style inside an `element` with this lower-case `name`.
    fn inside(&self, name: &str, element: &BytesStart) -> Self {
        let mut style = self.clone();
        style.font.is_bold |= name == "b";
        style.font.is_italic |= name == "i";
        style.is_underlined |= name == "u";
        for attribute in element.html_attributes().with_checks(false).flatten() {
            style.set(
                &attribute.key.as_ref().to_lowercase(),
                attribute.value.trim(),
            );
        }
        style
    }

    fn set(&mut self, attribute: &str, value: &str) {
        let twips = value
            .parse::<f64>()
            .ok()
            .filter(|pixels| pixels.abs() < 1e4)
            .map(|pixels| pixels * TWIPS);
        let paragraph = &mut self.paragraph;
        match (attribute, twips) {
            ("face", _) if value.len() <= MAX_FACE_BYTES => self.face = Some(value.to_owned()),
            ("color", _) => {
                if let Ok(rgb) = u32::from_str_radix(value.trim_start_matches('#'), 16) {
                    self.color[..3].copy_from_slice(&rgb.to_be_bytes()[1..]);
                }
            }
            ("align", _) => {
                paragraph.align = match &*value.to_lowercase() {
                    "right" => Align::Right,
                    "center" => Align::Center,
                    "justify" => Align::Justify,
                    _ => Align::Left,
                };
            }
            ("size", Some(twips)) if value.starts_with(['+', '-']) => {
                self.size = (self.size + twips).max(TWIPS);
            }
            ("size", Some(twips)) => self.size = twips.max(TWIPS),
            ("letterspacing", Some(twips)) => self.letter_spacing = twips,
            ("kerning", _) => self.kerns = value != "0",
            ("leftmargin", Some(twips)) => paragraph.left_margin = twips,
            ("blockindent", Some(twips)) => paragraph.left_margin += twips,
            ("rightmargin", Some(twips)) => paragraph.right_margin = twips,
            ("indent", Some(twips)) => paragraph.indent = twips,
            ("leading", Some(twips)) => paragraph.leading = twips,
            _ => {}
        }
    }
}
