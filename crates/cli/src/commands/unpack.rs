//! `packlens unpack`.

use std::io;

use anyhow::{Result, bail};
use packlens_base::printable;
use packlens_explorer::{Document, Extracted, Extraction, ExtractionScope, Goal};
use packlens_protocol::contents::Export;
use packlens_protocol::{Finding, Severity};
use serde::Serialize;

use crate::arguments::{Inputs, Unpack};
use crate::input::{self, Input};
use crate::output::{self, Output};
use crate::report::{self, FindingLine, Status};
use crate::{batch, folders};

#[derive(Serialize)]
struct Line<'a> {
    file: String,
    format: &'a str,
    size: u64,
    #[serde(flatten)]
    written: &'a Written,
    findings: Vec<FindingLine<'a>>,
}

/// What has been made of one input.
#[derive(Default, Serialize)]
struct Written {
    output: Option<String>,
    unpacked_size: Option<usize>,
    changes: Vec<String>,
    /// The outputs of the files inside it.
    inside: Vec<String>,
    /// What lies inside it and was not unpacked, in sentences.
    left_out: Vec<String>,
}

pub fn unpack(arguments: &Unpack, json: bool) -> Result<Status> {
    let Unpack {
        inputs: Inputs { paths },
        out,
        force,
        ..
    } = arguments;
    output::ensure_apart_from_json(out, json)?;
    let inputs = folders::gather(paths);
    let mut output = Output::new(out, *force, paths, inputs.iter().flatten())?;

    batch::run(inputs, Goal::Decompressed, |input, document| {
        let mut findings = document.findings();
        let mut written = Written::default();
        written.own_data(arguments, &mut output, input, document)?;
        let goes_inside = output.is_folder() || document.is_archive() && output.can_be_folder();
        if goes_inside {
            findings.extend(written.files_inside(&mut output, input, document)?);
        }
        if json {
            let line = Line {
                file: input.name(),
                format: document.format(),
                size: document.size(),
                written: &written,
                findings: report::finding_lines(&findings),
            };
            report::json_line(&mut io::stdout().lock(), &line)?;
        } else {
            report::findings_of(input, &findings);
            for change in &written.changes {
                report::remark(input, format_args!("repair: {change}"));
            }
            for sentence in &written.left_out {
                report::remark(input, format_args!("left out: {}", printable(sentence)));
            }
        }

        let status = Status::of(&findings);
        let is_nothing_written = written.output.is_none() && written.inside.is_empty();
        if is_nothing_written && status == Status::Sound {
            report::remark(
                input,
                format_args!(
                    "nothing was unpacked: {}.",
                    printable(&document.description())
                ),
            );
        }
        if !goes_inside && document.lists_members() {
            report::remark(
                input,
                "there is more inside it. With a folder as the output, such as `-o out/`, all is unpacked.",
            );
        }
        Ok(if is_nothing_written {
            Status::Damaged
        } else {
            status
        })
    })
}

impl Written {
    fn own_data(
        &mut self,
        arguments: &Unpack,
        output: &mut Output,
        input: &Input,
        document: &mut Document,
    ) -> Result<()> {
        // In a folder, a picture's rows would pass for the picture.
        if document.is_media() && output.is_folder() {
            return Ok(());
        }
        let export = match &arguments.space {
            Some(space) if let Some(bytes) = document.output_named(space) => Export::Bytes {
                space: space.clone(),
                bytes: 0..bytes.len() as u64,
            },
            Some(space) if !output.is_folder() => {
                bail!("{} has no output named {space}", input.name())
            }
            _ if arguments.repair && document.can_repair() => Export::Repaired,
            _ => Export::Unpacked,
        };
        if let Ok(exported) = document.export(&export) {
            self.output = Some(input::path_text(&output.write(input, &exported.bytes)?));
            self.unpacked_size = Some(exported.bytes.len());
            self.changes = exported.remarks;
        }
        Ok(())
    }

    /// Returns the errors of those files.
    fn files_inside(
        &mut self,
        output: &mut Output,
        input: &Input,
        document: &mut Document,
    ) -> Result<Vec<Finding>> {
        let mut extraction = Extraction::new(ExtractionScope::UnpackedData);
        let mut save = |Extracted {
                            path,
                            file,
                            remarks,
                        }: Extracted| {
            match file {
                Some((name, _)) if name.is_empty() => {}
                Some((name, bytes)) => self.inside.push(input::path_text(
                    &output.write_inside(input, &name, &bytes)?,
                )),
                None => self
                    .left_out
                    .extend(remarks.iter().map(|remark| format!("{path}: {remark}"))),
            }
            anyhow::Ok(())
        };
        while !extraction.walker().is_over() {
            extraction.step(document, &mut save).transpose()?;
        }
        let findings = extraction.walker().findings().iter();
        Ok(findings
            .filter(|finding| finding.severity == Severity::Error)
            .cloned()
            .collect())
    }
}
