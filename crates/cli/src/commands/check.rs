//! `packlens check`.

use std::io::{self, Write};

use anyhow::Result;
use packlens_base::Count;
use packlens_explorer::{Document, Goal};
use packlens_protocol::{Finding, Severity};
use serde::Serialize;

use crate::arguments::Check;
use crate::input::Input;
use crate::report::{self, FindingLine, Status};
use crate::{batch, folders};

#[derive(Serialize)]
struct Line<'a> {
    file: String,
    format: &'a str,
    size: u64,
    sha256: Option<String>,
    unpacked_size: Option<u64>,
    fields: u64,
    unparsed_bytes: u64,
    findings: Vec<FindingLine<'a>>,
}

pub fn check(arguments: &Check, json: bool) -> Result<Status> {
    let mut worst_of_each = Vec::new();
    let status = batch::run(
        folders::gather(&arguments.inputs.paths),
        Goal::Checked,
        |input, document| {
            document.set_locale(arguments.text.encoding);
            let findings = document.findings();
            worst_of_each.push(findings.first().map(|worst| worst.severity));
            let print = if json { print_json } else { print_text };
            report::listed(print(input, document, &findings))?;
            Ok(Status::of(&findings))
        },
    )?;
    if !json && worst_of_each.len() > 1 {
        let files_with = |severity| {
            Count(
                worst_of_each
                    .iter()
                    .filter(|worst| **worst == Some(severity))
                    .count(),
                "",
            )
        };
        let files = Count(worst_of_each.len(), "file");
        let errors = files_with(Severity::Error);
        let warnings = files_with(Severity::Warning);
        report::concluded(writeln!(
            io::stdout(),
            "\n{files}: {errors} with errors, and {warnings} more with warnings"
        ))?;
    }
    Ok(status)
}

fn print_json(input: &Input, document: &Document, findings: &[Finding]) -> io::Result<()> {
    let totals = document.totals();
    let line = Line {
        file: input.name(),
        format: document.format(),
        size: document.size(),
        sha256: document.sha256(),
        unpacked_size: document.unpacked_size(),
        fields: totals.fields,
        unparsed_bytes: totals.unparsed_bytes,
        findings: report::finding_lines(findings),
    };
    report::json_line(&mut io::stdout().lock(), &line)
}

fn print_text(input: &Input, document: &Document, findings: &[Finding]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let totals = document.totals();
    write!(out, "{}: {}", report::name(input), document.description())?;
    document
        .stream_description()
        .map_or(Ok(()), |stream| write!(out, " · {stream}"))?;
    write!(out, " · {}", Count(totals.fields, "field"))?;
    if totals.unparsed_bytes > 0 {
        write!(out, " · {}", Count(totals.unparsed_bytes, "unparsed byte"))?;
    }
    writeln!(
        out,
        "{}",
        if findings.is_empty() {
            " · no findings"
        } else {
            ""
        }
    )?;
    report::findings(&mut out, "  ", findings)
}
