//! The events of fonts and text fields. Lengths are in twips.

use std::ops::Range;

use super::Rect;

/// The name and the style of a font.
#[derive(Clone, Debug, Default)]
pub struct FontName {
    /// The bytes of its name.
    pub name: Range<usize>,
    /// Its weight and slant.
    pub style: FontStyle,
}

/// The weight and the slant of a font.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FontStyle {
    /// Whether it is bold.
    pub is_bold: bool,
    /// Whether it is italic.
    pub is_italic: bool,
}

impl FontStyle {
    /// Its name, which is empty for the regular style.
    pub fn name(self) -> &'static str {
        match (self.is_bold, self.is_italic) {
            (false, false) => "",
            (false, true) => "italic",
            (true, false) => "bold",
            (true, true) => "bold italic",
        }
    }
}

/// The height of a font's lines, in the units of its glyphs.
#[derive(Clone, Copy, Debug)]
pub struct FontMetrics {
    /// How far it reaches above the baseline.
    pub ascent: u16,
    /// How far it reaches below the baseline.
    pub descent: u16,
    /// The gap between lines.
    pub leading: i16,
}

/// A text field, as DefineEditText has it.
#[derive(Clone, Debug, Default)]
pub struct EditText {
    /// Its box.
    pub bounds: Rect,
    /// Whether long lines wrap.
    pub wraps: bool,
    /// Whether it may have several lines.
    pub is_multiline: bool,
    /// Whether characters show as asterisks.
    pub is_password: bool,
    /// Whether it grows to fit its text.
    pub grows: bool,
    /// Whether it has a border, and a white background.
    pub has_border: bool,
    /// Whether its text is a subset of HTML.
    pub is_html: bool,
    /// Whether it is drawn with the movie's glyphs.
    pub uses_outlines: bool,
    /// The id of its font.
    pub font: Option<u16>,
    /// The size of that font.
    pub height: Option<u16>,
    /// The colour of its text.
    pub color: Option<[u8; 4]>,
    /// The layout of its paragraphs.
    pub paragraph: ParagraphStyle,
    /// The bytes of its initial text.
    pub text: Range<usize>,
}

/// The layout of a paragraph.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ParagraphStyle {
    /// How its lines are aligned.
    pub align: Align,
    /// The margin on the left.
    pub left_margin: f64,
    /// The margin on the right.
    pub right_margin: f64,
    /// How far its first line is indented.
    pub indent: f64,
    /// The gap between lines.
    pub leading: f64,
}

/// How lines are aligned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Align {
    #[default]
    Left,
    Right,
    Center,
    Justify,
}
