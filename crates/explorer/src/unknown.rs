//! Files that are in no known format, or cannot be taken in at all.

use packlens_base::spaced_hex;
use packlens_cursor::{Count, Cursor, FindingKind, Parse};

packlens_cursor::finding_kinds! {
    /// The findings about a file as a whole.
    FILE_FINDINGS {
        EMPTY = Error "empty" "The file has no bytes.";
        UNKNOWN_FORMAT = Error "unknown-format" "The file is in no format that Packlens knows.";
        FILE_TOO_LARGE = Error "file-too-large" "The file is larger than the limit, or than the memory at hand.";
    }
}

pub(crate) fn describe(c: &mut Cursor, size: usize) -> Parse {
    c.label(|| Count(size, "byte").to_string());
    if size == 0 {
        c.report(EMPTY, || "The file is empty.".to_owned());
        return Ok(());
    }
    let bytes = c.field("Data", "The whole file, which is in no format that Packlens knows.").rest()?;
    c.report(UNKNOWN_FORMAT, || {
        let likeness = match infer::get(&bytes[..bytes.len().min(8192)]) {
            Some(kind) if kind.extension() == "html" => {
                "It starts like an HTML page, as a failed download often does".into()
            }
            Some(kind) if kind.extension() == "zip" => {
                "It starts like a zip, but lacks the directory at the end, so it may be cut short".into()
            }
            Some(kind) => format!("It starts like a .{} file", kind.extension()),
            None => packlens_amiga::cut_pak_hint(bytes)
                .unwrap_or_else(|| format!("It starts with {}", spaced_hex(&bytes[..bytes.len().min(4)]))),
        };
        format!("This is not a known format. {likeness}.")
    });
    Ok(())
}

pub(crate) fn refusal(size: u64) -> (&'static FindingKind, String) {
    let reason = if size > crate::limits::MAX_BYTES as u64 { "the limit of 1 GiB" } else { "the memory at hand" };
    (FILE_TOO_LARGE, format!("The file is larger than {reason}, so it is not read."))
}
