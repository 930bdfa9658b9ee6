//! What a zip lacks, since the zip itself cannot say.

use packlens_base::{Count, printable};
use packlens_protocol::file_summary::FileSummary;

/// The table names the rest.
const MAX_NAMES: usize = 5;

/// Sentences that name the files which are missing from the zip, or damaged.
pub fn of(summaries: &[FileSummary]) -> Vec<String> {
    let missing = sentence(
        "Not in the zip, as they could not be unpacked",
        summaries,
        |summary| {
            !summary.has_packed_data() && (summary.unpacked_size.is_some() || summary.is_damaged())
        },
    );
    let damaged = sentence(
        "Damaged, so the zip has what could be recovered",
        summaries,
        |summary| summary.unpacks && summary.is_damaged(),
    );
    let plain = sentence(
        "Not in the zip, as they are not packed",
        summaries,
        |summary| {
            !summary.has_packed_data() && summary.unpacked_size.is_none() && !summary.is_damaged()
        },
    );
    [missing, damaged, plain].into_iter().flatten().collect()
}

fn sentence(
    opening: &str,
    summaries: &[FileSummary],
    applies: fn(&FileSummary) -> bool,
) -> Option<String> {
    let files: Vec<_> = summaries
        .iter()
        .filter(|summary| applies(summary))
        .collect();
    if files.is_empty() {
        return None;
    }
    let names: Vec<_> = files
        .iter()
        .take(MAX_NAMES)
        .map(|summary| printable(&summary.file))
        .collect();
    let more = match files.len() - names.len() {
        0 => String::new(),
        rest => format!(" and {} more", Count(rest, "")),
    };
    Some(format!("{opening}: {}{more}.", names.join(", ")))
}
