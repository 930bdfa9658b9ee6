//! `packlens scan`.

use std::io::{self, Write};

use anyhow::Result;
use packlens_explorer::Goal;
use packlens_protocol::file_summary::{FileSummary, TableTotals};

use crate::arguments::Inputs;
use crate::report::{self, Status};
use crate::{batch, folders};

pub fn scan(arguments: &Inputs, json: bool) -> Result<Status> {
    let mut summaries = Vec::new();
    let status = batch::run(
        folders::gather(&arguments.paths),
        Goal::Checked,
        |input, document| {
            let summary = document.file_summary(input.name());
            if json {
                report::listed(report::json_line(&mut io::stdout().lock(), &summary))?;
            }
            summaries.push(summary);
            Ok(Status::of(&document.findings()))
        },
    )?;
    if !json {
        report::concluded(print_table(&summaries))?;
    }
    Ok(status)
}

/// The name comes last, so that a long one pushes nothing aside.
fn print_table(summaries: &[FileSummary]) -> io::Result<()> {
    let rows: Vec<_> = [FileSummary::COLUMNS.map(String::from)]
        .into_iter()
        .chain(summaries.iter().map(FileSummary::cells))
        .collect();
    let widths: [usize; 9] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let mut out = io::stdout().lock();
    for row in &rows {
        row.iter()
            .zip(widths)
            .skip(1)
            .try_for_each(|(cell, width)| write!(out, "{cell:>width$}  "))?;
        writeln!(out, "{}", row[0])?;
    }
    writeln!(out, "\n{}", TableTotals(summaries.iter().collect()))
}
