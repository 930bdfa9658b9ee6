//! `packlens unpack`.

use std::io;

use anyhow::{Result, ensure};
use packlens_explorer::Goal;
use packlens_protocol::contents::Export;
use serde::Serialize;

use crate::arguments::{Inputs, Unpack};
use crate::input;
use crate::output::Output;
use crate::report::{self, FindingLine, Status};
use crate::{batch, folders};

#[derive(Serialize)]
struct Line<'a> {
    file: String,
    format: &'a str,
    size: u64,
    output: Option<String>,
    unpacked_size: Option<usize>,
    changes: &'a [String],
    findings: Vec<FindingLine<'a>>,
}

pub fn unpack(arguments: &Unpack, json: bool) -> Result<Status> {
    let Unpack {
        inputs: Inputs { paths },
        out,
        force,
        repair,
    } = arguments;
    ensure!(
        !(json && input::is_standard_stream(out)),
        "--json and the data cannot both go to standard output"
    );
    let inputs = folders::gather(paths);
    let mut output = Output::new(out, *force, paths, inputs.iter().flatten())?;

    batch::run(inputs, Goal::Decompressed, |input, document| {
        let findings = document.findings();
        if !json {
            report::findings_of(input, &findings);
        }
        let export = if *repair && document.can_repair() {
            Export::Repaired
        } else {
            Export::Unpacked
        };
        let format = document.format();
        let size = document.size();
        let exported = document.export(&export).ok();
        let written = exported
            .as_ref()
            .map(|exported| output.write(input, &exported.bytes))
            .transpose()?;
        let changes = exported
            .as_ref()
            .map_or(&[][..], |exported| &exported.remarks);
        if json {
            let line = Line {
                file: input.name(),
                format,
                size,
                output: written.as_ref().map(|path| input::path_text(path)),
                unpacked_size: exported.as_ref().map(|exported| exported.bytes.len()),
                changes,
                findings: report::finding_lines(&findings),
            };
            report::json_line(&mut io::stdout().lock(), &line)?;
        } else {
            for change in changes.iter() {
                report::remark(input, format_args!("repair: {change}"));
            }
        }
        if written.is_none() && Status::of(&findings) == Status::Sound {
            report::remark(
                input,
                format_args!(
                    "nothing was unpacked: {}. `packlens extract` writes any files inside.",
                    document.description()
                ),
            );
            return Ok(Status::Damaged);
        }
        if written.is_some() && document.lists_members() {
            report::remark(
                input,
                "only one of its packed streams is unpacked. `packlens extract` writes the others too.",
            );
        }
        Ok(Status::of(&findings))
    })
}
