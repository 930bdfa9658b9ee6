//! `packlens scan`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;
use packlens_explorer::Goal;
use packlens_protocol::Severity;
use packlens_protocol::file_summary::{Cell, FileSummary, TableTotals};
use serde::Serialize;

use crate::arguments::Inputs;
use crate::report::{self, Status};
use crate::{batch, folders};

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    format: &'a str,
    size: u64,
    packed_size: Option<u64>,
    unpacked_size: Option<u64>,
    unpacks: bool,
    found_inside: Option<u64>,
    entropy: f32,
    checksum: Option<bool>,
    /// The columns that formats add.
    #[serde(flatten)]
    columns: BTreeMap<String, Option<Cell>>,
    finding_count: u64,
    worst: Option<Severity>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<Line<'a>>,
}

impl<'a> Line<'a> {
    fn new(summary: &'a FileSummary, inside: &'a [FileSummary]) -> Self {
        Self {
            file: &summary.file,
            format: &summary.format,
            size: summary.size,
            packed_size: summary.packed_size,
            unpacked_size: summary.unpacked_size,
            unpacks: summary.unpacks,
            found_inside: summary.found_inside,
            entropy: summary.entropy,
            checksum: summary.checksum,
            columns: summary
                .columns
                .iter()
                .map(|(heading, value)| (heading.to_lowercase().replace(' ', "_"), value.clone()))
                .collect(),
            finding_count: summary.finding_count,
            worst: summary.worst,
            files: inside
                .iter()
                .map(|summary| Self::new(summary, &[]))
                .collect(),
        }
    }
}

pub fn scan(arguments: &Inputs, json: bool) -> Result<Status> {
    let mut summaries = Vec::new();
    let status = batch::run(
        folders::gather(&arguments.paths),
        Goal::Tabulated,
        |input, document| {
            let rows = document.file_summaries(&input.name());
            if json {
                report::listed(report::json_line(
                    &mut io::stdout().lock(),
                    &Line::new(&rows[0], &rows[1..]),
                ))?;
            } else {
                summaries.extend(rows);
            }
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
    let headings = FileSummary::filled_headings(summaries);
    let mut rows = vec![
        headings
            .iter()
            .map(|&heading| heading.to_owned())
            .collect::<Vec<_>>(),
    ];
    for summary in summaries {
        rows.push(
            headings
                .iter()
                .map(|heading| summary.cell(heading))
                .collect(),
        );
    }
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..headings.len()).map(width).collect();
    let mut out = io::stdout().lock();
    for row in &rows {
        for (cell, &width) in row.iter().zip(&widths).skip(1) {
            write!(out, "{cell:>width$}  ")?;
        }
        writeln!(out, "{}", row[0])?;
    }
    writeln!(out, "\n{}", TableTotals(summaries.iter().collect()))
}
