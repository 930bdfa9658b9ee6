//! What a zip lacks, since the zip itself cannot say.

use packlens_base::{Count, printable};
use packlens_protocol::file_summary::FileSummary;

/// The table names the rest.
const MAX_NAMES: usize = 5;

pub fn of(surveys: &[FileSummary]) -> Option<String> {
    let sentence = |opening: &str, is_meant: fn(&FileSummary) -> bool| {
        let names: Vec<_> =
            surveys.iter().filter(|survey| is_meant(survey)).map(|survey| printable(&survey.file)).collect();
        let (named, rest) = names.split_at(names.len().min(MAX_NAMES));
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", Count(rest.len(), "")) };
        (!names.is_empty()).then(|| format!("{opening}: {}{more}.", named.join(", ")))
    };
    let sentences = [
        sentence("Not in the zip, as they could not be unpacked", |survey| {
            !survey.unpacks && (survey.unpacked_size.is_some() || survey.is_damaged())
        }),
        sentence("Damaged, so the zip has what could be recovered", |survey| survey.unpacks && survey.is_damaged()),
    ];
    sentences.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
}
