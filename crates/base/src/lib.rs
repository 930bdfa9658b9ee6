//! The limits, and numbers and untrusted text as the parsers, the command and the page all write
//! them.

pub mod limits;

mod names;

use std::fmt;

pub use names::{Names, file_name, safe_path, safe_stem};

/// A number of things, such as `1 byte` or `8,053 bytes`. An empty noun gives the number alone.
#[derive(Clone, Copy, Debug)]
pub struct Count<'a, N>(pub N, pub &'a str);

impl<N: fmt::Display> fmt::Display for Count<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = self.0.to_string();
        for (index, digit) in digits.char_indices() {
            let starts_group = index > 0 && (digits.len() - index).is_multiple_of(3);
            write!(f, "{}{digit}", if starts_group { "," } else { "" })?;
        }
        match self.1 {
            "" => Ok(()),
            noun => write!(f, " {noun}{}", if digits == "1" { "" } else { "s" }),
        }
    }
}

/// `part` in hundredths of `whole`.
pub fn percent(part: f64, whole: f64) -> f64 {
    if whole > 0.0 {
        100.0 * part / whole
    } else {
        0.0
    }
}

/// The fewest bits that a code could take for all symbols, given how often each occurs.
pub fn entropy(counts: impl IntoIterator<Item = u64> + Clone) -> f64 {
    let total = counts.clone().into_iter().sum::<u64>() as f64;
    let counts = counts
        .into_iter()
        .filter(|&count| count > 0)
        .map(|count| count as f64);
    counts.fold(0.0, |bits, count| bits + count * (total / count).log2())
}

/// Whether a spreadsheet would run `text` as a formula.
pub fn is_formula(text: &str) -> bool {
    // A control character is written as an escape, which is harmless.
    text.trim_start_matches(|letter: char| letter.is_whitespace() && !is_unsafe(letter))
        .starts_with(['=', '+', '-', '@'])
}

/// Whether a character could steer a terminal, or reorder or hide the text around it.
pub fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}'
        )
        || matches!(character, '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

/// Text that displays with each [unsafe](is_unsafe) character as an escape, which may take eight
/// times the room.
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut done = 0;
        for (start, character) in self
            .0
            .char_indices()
            .filter(|&(_, character)| is_unsafe(character))
        {
            write!(f, "{}{}", &self.0[done..start], character.escape_default())?;
            done = start + character.len_utf8();
        }
        f.write_str(&self.0[done..])
    }
}

/// `text` as [`Printable`] displays it.
pub fn printable(text: &str) -> String {
    Printable(text).to_string()
}

/// The first `most` of some bytes: as text where most are ASCII, and else in hex.
pub fn preview(bytes: &[u8], most: usize) -> String {
    let is_text = |byte: &u8| (b' '..=b'~').contains(byte);
    let (text, shown) = if 2 * bytes.iter().take(most).filter(|byte| is_text(byte)).count()
        > bytes.len().min(most)
    {
        let text: String = bytes
            .iter()
            .take(most)
            .map(|byte| {
                if is_text(byte) {
                    char::from(*byte)
                } else {
                    '·'
                }
            })
            .collect();
        (format!("“{text}”"), most)
    } else {
        (spaced_hex(&bytes[..bytes.len().min(most / 3)]), most / 3)
    };
    if bytes.len() > shown {
        text + "…"
    } else {
        text
    }
}

/// Bytes as `DE AD BE EF`.
pub fn spaced_hex(bytes: &[u8]) -> String {
    let digits = hex::encode_upper(bytes);
    (0..bytes.len())
        .map(|byte| &digits[2 * byte..][..2])
        .collect::<Vec<_>>()
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_groups_and_plurals() {
        let written = [
            Count(0, "byte"),
            Count(1, "byte"),
            Count(999, ""),
            Count(1_234_567, "tag"),
        ];
        assert_eq!(
            written.map(|count| count.to_string()),
            ["0 bytes", "1 byte", "999", "1,234,567 tags"]
        );
    }

    #[test]
    fn only_unsafe_characters_are_escaped() {
        assert_eq!(
            printable("é\n\x1b[2J\u{9b}\u{202e}日本"),
            r"é\n\u{1b}[2J\u{9b}\u{202e}日本"
        );
    }
}
