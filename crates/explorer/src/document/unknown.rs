//! A file that no probe recognises.

use std::ops::Range;

use packlens_base::spaced_hex;
use packlens_cursor::{Cursor, Parse};
use packlens_format::{File, Format};

use super::Document;
use crate::registry::FORMATS;

packlens_cursor::finding_kinds! {
    /// The findings about a file as a whole.
    FILE_FINDINGS {
        EMPTY = Error "empty" "The file has no bytes.";
        UNKNOWN_FORMAT = Error "unknown-format" "The file is in no format that Packlens knows.";
        FILE_TOO_LARGE = Error "file-too-large" "The file is larger than the limit, or than the memory at hand.";
    }
}

/// How much of a file its type is guessed from.
const SNIFFED_BYTES: usize = 8192;

pub(super) struct Unknown;

impl Format for Unknown {
    fn id(&self) -> &'static str {
        "unknown"
    }

    fn title(&self) -> String {
        "unknown format".to_owned()
    }

    fn describe(&self, file: File, c: &mut Cursor) -> Parse {
        c.label(|| file.sizes());
        if file.size == 0 {
            c.report(EMPTY, || "The file is empty.".to_owned());
            return Ok(());
        }
        let bytes = c
            .field(
                "Data",
                "The whole file, which is in no format that Packlens knows.",
            )
            .rest()?;
        c.report(UNKNOWN_FORMAT, || {
            format!("This is not a known format. {}.", likeness(bytes))
        });
        Ok(())
    }

    fn unstructured(&self, file: File) -> Vec<Range<usize>> {
        self.may_hide_packed_data(file.size)
    }

    fn may_hide_packed_data(&self, size: usize) -> Vec<Range<usize>> {
        Vec::from_iter(Some(0..size))
    }
}

impl Document {
    /// Whether it is in no known format, and does not look like a damaged file of one.
    pub(crate) fn is_plain_data(&self) -> bool {
        self.file.is_unknown() && damage_hint(self.bytes()).is_none()
    }
}

/// Why `file` may be a damaged file of a known format.
fn damage_hint(file: &[u8]) -> Option<String> {
    FORMATS.iter().find_map(|probe| (probe.hint)(file))
}

fn likeness(file: &[u8]) -> String {
    match infer::get(&file[..file.len().min(SNIFFED_BYTES)]).map(|kind| kind.extension()) {
        Some("html") => "It starts like an HTML page, as a failed download often does".to_owned(),
        Some(extension) if extension != "zip" => format!("It starts like a .{extension} file"),
        _ => damage_hint(file).unwrap_or_else(|| {
            format!("It starts with {}", spaced_hex(&file[..file.len().min(4)]))
        }),
    }
}
