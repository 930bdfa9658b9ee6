//! `packlens unpack`.

use std::io;

use anyhow::{Result, ensure};
use packlens_explorer::Document;
use packlens_protocol::contents::Export;
use serde::Serialize;

use crate::arguments::{Inputs, Unpack};
use crate::input;
use crate::output::Output;
use crate::report::{self, FindingLine, Verdict};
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

pub fn unpack(arguments: &Unpack, json: bool) -> Result<Verdict> {
    let Unpack { inputs: Inputs { paths }, out, force, repair } = arguments;
    ensure!(!(json && input::is_standard_stream(out)), "--json and the data cannot both go to standard output");
    let inputs = folders::gather(paths);
    let mut output = Output::new(out, *force, paths, inputs.iter().flatten())?;

    batch::run(inputs, Document::step_unpacking, |input, document| {
        let findings = document.findings();
        if !json {
            _ = report::findings(&mut io::stderr(), &format!("{}: ", report::name(input)), &findings);
        }
        let product = if *repair && document.is_movie() { Export::Repaired } else { Export::Unpacked };
        let (format, size) = (document.format(), document.size());
        let made = document.make(&product).ok();
        let written = made.as_ref().map(|made| output.write(input, &made.bytes)).transpose()?;
        let changes = made.as_ref().map_or(&[][..], |made| &made.remarks);
        if json {
            let line = Line {
                file: input.name(),
                format,
                size,
                output: written.as_ref().map(|path| input::path_text(path)),
                unpacked_size: made.as_ref().map(|made| made.bytes.len()),
                changes,
                findings: report::finding_lines(&findings),
            };
            report::json_line(&mut io::stdout().lock(), &line)?;
        } else {
            changes.iter().for_each(|change| report::remark(input, format_args!("repair: {change}")));
        }
        if written.is_none() && Verdict::of(&findings) == Verdict::Sound {
            report::remark(
                input,
                format_args!(
                    "nothing was unpacked: {}. `packlens extract` writes any files inside.",
                    document.description()
                ),
            );
            return Ok(Verdict::Damaged);
        }
        Ok(Verdict::of(&findings))
    })
}
