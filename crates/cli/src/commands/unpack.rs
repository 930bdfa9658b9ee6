//! `packlens unpack`.

use std::borrow::Cow;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use packlens_explorer::Document;
use serde::Serialize;

use crate::arguments::Unpack;
use crate::batch;
use crate::input;
use crate::output::Output;
use crate::report::{self, FindingLine, Verdict};

#[derive(Serialize)]
struct Line<'a> {
    file: Cow<'a, str>,
    format: &'a str,
    size: u64,
    output: Option<Cow<'a, str>>,
    unpacked_size: Option<usize>,
    findings: Vec<FindingLine<'a>>,
}

pub fn unpack(arguments: &Unpack, json: bool) -> Result<Verdict> {
    let Unpack { paths, out, force } = arguments;
    ensure!(!(json && input::is_standard_stream(out)), "--json and the data cannot both go to standard output");
    let inputs = input::gather(paths);
    let mut output = Output::new(out, *force, paths, inputs.iter().flatten())?;

    batch::run(inputs, Document::step_unpacking, |input, document| {
        let findings = document.findings();
        if !json {
            _ = report::findings(&mut io::stderr(), &format!("{}: ", report::name(input)), &findings);
        }
        let unpacked = document.unpacked().map(|(bytes, _)| bytes);
        let written = unpacked.map(|bytes| output.write(input, bytes)).transpose()?;
        if json {
            let line = Line {
                file: input.path.to_string_lossy(),
                format: document.format(),
                size: document.size(),
                output: written.as_ref().map(|path| path.to_string_lossy()),
                unpacked_size: unpacked.map(<[u8]>::len),
                findings: report::finding_lines(&findings),
            };
            report::json_line(&mut io::stdout().lock(), &line)?;
        }
        if written.is_none() && Verdict::of(&findings) == Verdict::Sound {
            _ = writeln!(io::stderr(), "{}: nothing was unpacked: {}", report::name(input), document.description());
            return Ok(Verdict::Damaged);
        }
        Ok(Verdict::of(&findings))
    })
}
