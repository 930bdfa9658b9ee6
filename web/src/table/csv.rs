//! The table as CSV.

use packlens_base::is_formula;
use packlens_protocol::file_summary::{Cell, FileSummary};

pub fn of(summaries: &[&FileSummary]) -> String {
    let headings = FileSummary::headings(summaries.iter().copied());
    let mut table = csv::Writer::from_writer(Vec::new());
    _ = table.write_record(headings.iter().chain(&["Worst"]));
    for summary in summaries {
        let cell = |&heading: &&str| match (heading, summary.cell(heading)) {
            (_, text)
                if is_formula(&text)
                    && summary.column(heading).and_then(Cell::number).is_none() =>
            {
                format!("'{text}")
            }
            ("Size" | "Unpacked", size) => size.replace(',', ""),
            ("Findings", _) => summary.finding_count.to_string(),
            (_, text) => text,
        };
        let worst = summary.worst.map_or("", |worst| worst.name());
        _ = table.write_record(headings.iter().map(cell).chain([worst.to_owned()]));
    }
    // Excel needs the mark to read UTF-8.
    format!(
        "\u{FEFF}{}",
        String::from_utf8_lossy(&table.into_inner().unwrap_or_default())
    )
}

#[cfg(test)]
mod tests {
    use super::FileSummary;

    #[test]
    fn a_name_stays_text() {
        let summary = FileSummary {
            file: "=1+1,\"x\"".into(),
            format: "pak".into(),
            size: 1000,
            packed_size: Some(1000),
            unpacked_size: Some(4000),
            ..FileSummary::default()
        };
        assert_eq!(
            super::of(&[&summary]).lines().nth(1),
            Some(r#""'=1+1,""x""",pak,1000,4000,25.0%,0.00,,0,"#)
        );
    }
}
