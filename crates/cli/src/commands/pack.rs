//! `packlens pack`.

use std::io;
use std::slice;

use anyhow::{Context, Result};
use packlens_explorer::{Conversion, Converted, Document, Goal, Refusal};
use packlens_protocol::conversion::ConversionOptions;
use serde_json::json;

use crate::arguments::Pack;
use crate::input::{self, Input};
use crate::output::{self, Output};
use crate::progress::{Progress, Share};
use crate::report::{self, Status};

pub fn pack(arguments: &Pack, json: bool) -> Result<Status> {
    let Pack {
        file,
        format,
        out,
        force,
        ..
    } = arguments;
    output::ensure_apart_from_json(out, json)?;
    let input = Input::file(file);
    let mut document = input.open()?;
    let mut output = Output::new(out, *force, slice::from_ref(file), [&input].into_iter())?;

    let options = ConversionOptions {
        target: format.to_lowercase(),
        settings: arguments.changed_settings(),
    };
    let conversion = Conversion::new(document.reach(Goal::Decompressed), &options);
    let has_nothing = matches!(conversion, Err(Refusal::NothingToConvert(_)));
    // Bytes that are packed as they are have nothing to be judged by.
    let is_judged = has_nothing
        || conversion
            .as_ref()
            .is_ok_and(Conversion::depends_on_decompression);
    let findings = if is_judged {
        document.findings()
    } else {
        Vec::new()
    };
    if !json {
        report::findings_of(&input, &findings);
    }

    let progress = Progress::new(1)?;
    let converted =
        conversion.and_then(|conversion| convert(conversion, &document, progress.begin(&input)));
    drop(progress);
    let Converted { bytes, outcome } =
        match converted.with_context(|| format!("cannot pack {}", input.name())) {
            Err(error) if has_nothing => return Ok(report::failure(&error).min(Status::Damaged)),
            converted => converted?,
        };
    let written = output.write(&input, &bytes)?;
    if json {
        let line = json!({
            "file": input.name(),
            "output": input::path_text(&written),
            "size": outcome.size,
            "unpacked_size": outcome.unpacked_size,
            "margin": outcome.margin,
            "remarks": outcome.remarks,
            "findings": report::finding_lines(&findings),
        });
        report::json_line(&mut io::stdout().lock(), &line)?;
    } else {
        report::remark(
            &input,
            [vec![outcome.to_string()], outcome.remarks]
                .concat()
                .join(" "),
        );
    }
    Ok(Status::of(&findings))
}

fn convert(
    mut conversion: Conversion,
    document: &Document,
    mut share: Share,
) -> Result<Converted, Refusal> {
    loop {
        match conversion.step(document)? {
            Some(converted) => return Ok(converted),
            None => share.reach(conversion.progress()),
        }
    }
}
