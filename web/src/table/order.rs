//! How the table's rows are grouped and sorted.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use packlens_protocol::file_summary::FileSummary;
use wildmatch::WildMatch;

#[derive(Clone, PartialEq)]
pub enum Grouping {
    None,
    Folder,
    Format,
    /// By the first of these patterns that a file's name or path fits, such as `sprites*.pak,
    /// font*`.
    Patterns(String),
}

/// Each group's title, and the indexes of its files.
pub fn groups(summaries: &[FileSummary], grouping: &Grouping) -> BTreeMap<String, Vec<usize>> {
    let title = |summary: &FileSummary| {
        let (folder, name) = summary.file.rsplit_once('/').unwrap_or(("", &summary.file));
        match grouping {
            Grouping::None => String::new(),
            Grouping::Folder => format!("{folder}/"),
            Grouping::Format => summary.format.clone(),
            Grouping::Patterns(patterns) => {
                let fits = |pattern: &&str| {
                    [name, &summary.file]
                        .iter()
                        .any(|text| WildMatch::new_case_insensitive(pattern).matches(text))
                };
                patterns
                    .split(',')
                    .map(str::trim)
                    .find(fits)
                    .unwrap_or("…and the rest")
                    .to_owned()
            }
        }
    };
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (index, summary) in summaries.iter().enumerate() {
        groups.entry(title(summary)).or_default().push(index);
    }
    groups
}

/// Compares by a column of [`FileSummary::COLUMNS`].
pub fn compare(column: usize, a: &FileSummary, b: &FileSummary) -> Ordering {
    match column {
        0 => a.file.to_lowercase().cmp(&b.file.to_lowercase()),
        1 => a.format.cmp(&b.format),
        2 => a.size.cmp(&b.size),
        3 => a.unpacked_size.cmp(&b.unpacked_size),
        4 => a
            .ratio()
            .unwrap_or(f64::MAX)
            .total_cmp(&b.ratio().unwrap_or(f64::MAX)),
        5 => a.entropy.total_cmp(&b.entropy),
        6 => a.checksum.cmp(&b.checksum),
        7 => a.slack.cmp(&b.slack),
        _ => (a.worst.is_none(), a.worst).cmp(&(b.worst.is_none(), b.worst)),
    }
}
