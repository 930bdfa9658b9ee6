//! What stands in for a font that the movie only names.

use crate::events::FontStyle;

/// The font's name never goes into the markup, only which of the generic families it resembles.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct DeviceFont {
    family: Family,
    style: FontStyle,
}

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Sans,
    Serif,
    Monospace,
}

impl DeviceFont {
    /// The size that its letters are written in.
    pub const EM: f64 = 64.0;
    /// Those of Arial, in ems.
    pub const ASCENT: f64 = 0.905;
    pub const DESCENT: f64 = 0.212;

    pub fn like(name: &str, style: FontStyle) -> Self {
        let name = name.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let family = if has(&["typewriter", "courier", "mono", "consol"]) {
            Family::Monospace
        } else if has(&["serif", "times", "georgia", "garamond"]) && !has(&["sans"]) {
            Family::Serif
        } else {
            Family::Sans
        };
        Self { family, style }
    }

    pub fn attributes(self) -> String {
        // Arial, Times and Courier, and free fonts of the same widths.
        let family = match self.family {
            Family::Sans => "Arial, Liberation Sans, Helvetica, sans-serif",
            Family::Serif => "Times New Roman, Liberation Serif, serif",
            Family::Monospace => "Courier New, Liberation Mono, monospace",
        };
        let weight = if self.style.is_bold { "bold" } else { "normal" };
        let slant = if self.style.is_italic {
            "italic"
        } else {
            "normal"
        };
        format!(
            r#"font-family="{family}" font-size="{}" font-weight="{weight}" font-style="{slant}""#,
            Self::EM
        )
    }

    /// About how wide a letter is, in ems.
    pub fn advance(self, letter: char) -> f64 {
        let in_arial = match letter {
            '\u{2E80}'.. => return 1.0,
            _ if self.family == Family::Monospace => return 0.6,
            'i' | 'j' | 'l' | '\'' | '|' => 0.22,
            ' ' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' | '!' | '/' => 0.28,
            'r' | '-' | '(' | ')' | '"' => 0.33,
            'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' | 'J' => 0.5,
            'w' | 'C' | 'D' | 'H' | 'N' | 'R' | 'U' => 0.72,
            'm' | 'G' | 'M' | 'O' | 'Q' => 0.81,
            'W' | '@' | '%' => 0.94,
            _ if letter.is_uppercase() => 0.66,
            _ => 0.556,
        };
        let narrowing = if self.family == Family::Serif {
            0.91
        } else {
            1.0
        };
        in_arial * narrowing * if self.style.is_bold { 1.07 } else { 1.0 }
    }
}
