//! Tags whose bodies nothing describes.

use packlens_cursor::{Count, Cursor, Parse};

use super::Tag;
use crate::context::{Context, joined};
use crate::events::{Event, just_read};
use crate::findings::{UNDESCRIBED_TAG, UNKNOWN_TAG};
use crate::shown::listed;

/// How far into a body to look for text, and how many characters in a row count as text.
const SEARCHED_BYTES: usize = 4096;
const MIN_TEXT: usize = 5;

/// A tag that is known by name only.
pub(super) fn undescribed(c: &mut Cursor, movie: Context) -> Parse {
    let Tag { name, about, .. } = movie.tag();
    c.report(UNDESCRIBED_TAG, || {
        format!("The fields of {name} are not known, so only its bytes are shown. {about}")
    });
    body(c, movie, String::new)
}

pub(super) fn unknown(c: &mut Cursor, movie: Context) -> Parse {
    let code = movie.code;
    let origin = match code {
        996..=999 => {
            "likely from Adobe Captivate, whose tag 997 holds a path on the author's machine"
        }
        95..=999 => "likely from an obfuscator or a third-party tool",
        1000.. => "likely from a Scaleform exporter or an obfuscator",
        _ => "likely damage, or from an unreleased player",
    };
    c.report(UNKNOWN_TAG, || {
        format!("Tag code {code} is not known. It is {origin}. A player skips it.")
    });
    body(c, movie, || format!("code {code}"))
}

fn body(c: &mut Cursor, movie: Context, identity: impl Fn() -> String) -> Parse {
    let bytes = if c.has(1)? {
        c.field("Body", "The tag's body, whose fields are not known.")
            .unparsed()?
    } else {
        &[]
    };
    let flows = &movie.catalog.flows;
    if c.is_validating() {
        flows.add_opaque_tag(&just_read(c, bytes));
    }
    if movie.sink.is_some() {
        // The strings of hidden code come from the script that runs it.
        for part in flows.without_hidden_code(just_read(c, bytes)) {
            movie.emit(c, || Event::Opaque(part));
        }
    }
    c.label(|| {
        let runs =
            bytes[..bytes.len().min(SEARCHED_BYTES)].split(|byte| !(b' '..=b'~').contains(byte));
        let texts = runs
            .filter(|run| run.len() >= MIN_TEXT)
            .map(|run| format!("“{}”", String::from_utf8_lossy(run)));
        joined([
            identity(),
            Count(bytes.len(), "byte").to_string(),
            listed(texts),
        ])
    });
    Ok(())
}
