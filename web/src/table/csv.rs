//! The table as CSV.

use packlens_protocol::file_summary::FileSummary;

pub fn of(summaries: &[FileSummary]) -> String {
    let mut table = csv::Writer::from_writer(Vec::new());
    _ = table.write_record(FileSummary::COLUMNS.into_iter().chain(["Worst"]));
    for summary in summaries {
        let [
            name,
            format,
            size,
            unpacked,
            ratio,
            entropy,
            checksum,
            slack,
            _,
        ] = summary.cells();
        // A spreadsheet would run a name that starts like a formula.
        let name = if name.trim_start().starts_with(['=', '+', '-', '@']) {
            format!("'{name}")
        } else {
            name
        };
        let size = size.replace(',', "");
        let unpacked = unpacked.replace(',', "");
        _ = table.write_record([
            name,
            format,
            size,
            unpacked,
            ratio,
            entropy,
            checksum,
            slack,
            summary.finding_count.to_string(),
            summary
                .worst
                .map(|worst| worst.name().to_owned())
                .unwrap_or_default(),
        ]);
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
            unpacked_size: Some(4000),
            ..FileSummary::default()
        };
        assert_eq!(
            super::of(&[summary]).lines().nth(1),
            Some(r#""'=1+1,""x""",pak,1000,4000,25.0%,0.00,,,0,"#)
        );
    }
}
