//! How the table's rows are filtered, grouped and sorted.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use packlens_protocol::file_summary::{Cell, FileSummary};
use wildmatch::WildMatch;

use super::TableRow;

#[derive(Clone, PartialEq)]
pub enum Grouping {
    None,
    Folder,
    Format,
    /// By the first of these patterns that a file's name or path fits, such as `sprites*.pak,
    /// font*`.
    Patterns(String),
}

/// Which rows are shown. An empty part lets all through.
#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    /// A part of the path, or a pattern such as `*.iff`.
    pub text: String,
    pub format: String,
    /// The code of a finding.
    pub finding: String,
}

impl Filter {
    /// The indexes of the rows that it lets through.
    pub fn apply(&self, rows: &[TableRow]) -> Vec<usize> {
        let pattern = WildMatch::new_case_insensitive(&format!("*{}*", self.text.trim()));
        let passes = |summary: &FileSummary| {
            pattern.matches(&summary.file)
                && (self.format.is_empty() || summary.format == self.format)
                && (self.finding.is_empty() || summary.codes.contains(&self.finding))
        };
        (0..rows.len())
            .filter(|&index| passes(&rows[index].summary))
            .collect()
    }
}

/// Each group's title, and the indexes of those of the `shown` rows that are in it.
pub fn groups(
    rows: &[TableRow],
    shown: &[usize],
    grouping: &Grouping,
) -> BTreeMap<String, Vec<usize>> {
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
    for &index in shown {
        groups
            .entry(title(&rows[index].summary))
            .or_default()
            .push(index);
    }
    groups
}

/// Compares by the column with this `heading`. Blank cells come last in either direction.
pub fn compare(heading: &str, is_descending: bool, a: &FileSummary, b: &FileSummary) -> Ordering {
    let number = |summary: &FileSummary| match heading {
        "Size" => Some(summary.size as f64),
        "Unpacked" => summary.unpacked_size.map(|size| size as f64),
        "Ratio" => summary.ratio(),
        "Entropy" => Some(summary.entropy.into()),
        "Checksum" => summary.checksum.map(f64::from),
        "Findings" => summary.worst.map(|worst| f64::from(worst as u8)),
        added => summary.column(added).and_then(Cell::number),
    };
    let ordering = match (heading, number(a), number(b)) {
        ("Name", ..) => a.file.to_lowercase().cmp(&b.file.to_lowercase()),
        ("Format", ..) => a.format.cmp(&b.format),
        (_, Some(a), Some(b)) => a.total_cmp(&b),
        _ if let (Some(a), Some(b)) = (a.column(heading), b.column(heading)) => {
            a.to_string().cmp(&b.to_string())
        }
        _ => return a.cell(heading).is_empty().cmp(&b.cell(heading).is_empty()),
    };
    if is_descending {
        ordering.reverse()
    } else {
        ordering
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_cells_come_last_in_both_directions() {
        let mut rows = [None, Some(1), Some(2)].map(|unpacked_size| FileSummary {
            unpacked_size,
            ..FileSummary::default()
        });
        for (is_descending, sorted) in [
            (false, [Some(1), Some(2), None]),
            (true, [Some(2), Some(1), None]),
        ] {
            rows.sort_by(|a, b| compare("Unpacked", is_descending, a, b));
            assert_eq!(rows.each_ref().map(|row| row.unpacked_size), sorted);
        }
    }
}
