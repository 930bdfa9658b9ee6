//! One row of bytes.
//!
//! Dense data has a span for nearly every byte, twice. The browser parses those from a string
//! faster than it takes to make each through the DOM, so this file writes HTML, and so must escape
//! what a file holds.

use std::fmt::Write;

use packlens_protocol::HexWindow;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct HexRowProps {
    pub offset: u64,
    pub bytes: Vec<u8>,
    pub tints: Vec<u8>,
}

#[component]
pub fn HexRow(
    HexRowProps {
        offset,
        bytes,
        tints,
    }: &HexRowProps,
) -> Html {
    let [digits, characters] = markup(bytes, tints);
    let cells = format!(
        r#"<span class="digits">{digits}</span><span class="characters">{characters}</span>"#
    );
    html! {
        <div class="hex-row">
            <span class="offset">{ format!("{offset:08X}") }</span>
            { Html::from_html_unchecked(cells.into()) }
        </div>
    }
}

/// The background shows a byte's field, and the text's colour shows this.
fn byte_class(byte: u8) -> &'static str {
    match byte {
        0 => "zero",
        b' '..=b'~' => "text",
        _ => "binary",
    }
}

/// The digits, and the characters.
fn markup(bytes: &[u8], tints: &[u8]) -> [String; 2] {
    let cells: Vec<_> = bytes.iter().copied().zip(tints.iter().copied()).collect();
    let is_alike = |&(left, _): &(u8, u8), &(right, tint): &(u8, u8)| {
        tint & HexWindow::FIELD_START == 0 && byte_class(left) == byte_class(right)
    };
    let mut digits = String::new();
    let mut characters = String::new();
    for run in cells.chunk_by(is_alike) {
        let (first, tint) = run[0];
        let start = if tint & HexWindow::FIELD_START == 0 {
            ""
        } else {
            " first"
        };
        let opening = format!(
            r#"<span class="tint-{} {}{start}">"#,
            tint & !HexWindow::FIELD_START,
            byte_class(first)
        );
        digits += &opening;
        characters += &opening;
        for &(byte, _) in run {
            _ = write!(digits, "{byte:02X} ");
            match byte {
                b'<' => characters += "&lt;",
                b'&' => characters += "&amp;",
                b' '..=b'~' => characters.push(byte.into()),
                _ => characters.push('·'),
            }
        }
        digits.pop();
        digits += "</span>";
        characters += "</span>";
    }
    [digits, characters]
}

#[cfg(test)]
mod tests {
    #[test]
    fn bytes_never_become_markup() {
        let [_, row] = super::markup(b"<b>&lt;\0", &[8; 8]);
        assert!(row.contains(
            r#"<span class="tint-8 text">&lt;b>&amp;lt;</span><span class="tint-8 zero">·</span>"#
        ));
    }
}
