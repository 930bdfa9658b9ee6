//! `packlens extract`.

use std::io;
use std::path::Path;

use anyhow::Result;
use packlens_base::{Count, printable};
use packlens_explorer::{Extracted, Extraction, ExtractionScope, Goal};
use serde_json::json;

use crate::arguments::{Extract, Inputs};
use crate::input::{self, Input};
use crate::output::Output;
use crate::report::{self, Status};
use crate::{batch, folders};

pub fn extract(arguments: &Extract, json: bool) -> Result<Status> {
    let Extract {
        inputs: Inputs { paths },
        out,
        force,
        text,
    } = arguments;
    let inputs = folders::gather(paths);
    let mut output = Output::folder(out, *force, paths, inputs.iter().flatten())?;
    batch::run(inputs, Goal::Carved, |input, document| {
        document.set_locale(text.encoding);
        let mut extraction = Extraction::new(ExtractionScope::Everything);
        let mut written = 0;
        let folder = output.folder_for(input)?;
        while !extraction.walker().is_over() {
            written += extraction
                .step(document, |thing| {
                    save(&mut output, &folder, input, thing, json)
                })
                .unwrap_or(Ok(0))?;
        }
        let status = report::errors(input, document, extraction.walker());
        if !json {
            report::remark(
                input,
                format_args!(
                    "wrote {} to {}",
                    Count(written, "file"),
                    printable(&input::path_text(&folder))
                ),
            );
        }
        Ok(status)
    })
}

/// Returns how many files that made.
fn save(
    output: &mut Output,
    folder: &Path,
    input: &Input,
    Extracted {
        path,
        file,
        remarks,
    }: Extracted,
    json: bool,
) -> Result<usize> {
    let written = file.as_ref().map(|(name, _)| folder.join(name));
    if let Some((target, (_, bytes))) = written.as_ref().zip(file) {
        output.write_to(target, &bytes)?;
    }
    if json {
        let file = input.name();
        let output = written.as_ref().map(|path| input::path_text(path));
        let line = json!({ "file": file, "path": path, "output": output, "remarks": remarks });
        report::json_line(&mut io::stdout().lock(), &line)?;
    } else {
        for remark in remarks.iter() {
            report::remark(input, format_args!("{path}: {remark}"));
        }
    }
    Ok(written.iter().count())
}
