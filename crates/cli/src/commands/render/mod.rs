//! `packlens render`.

mod frame;
mod picture;

use std::io;

use anyhow::{Result, ensure};
use packlens_explorer::{Document, Goal};
use serde_json::{Value, json};

use crate::arguments::Render;
use crate::input::{self, Input};
use crate::output::{self, Output};
use crate::report::{self, Status};

/// A file that has been drawn.
struct Drawn {
    bytes: Vec<u8>,
    /// What `--json` says about it, as an object.
    facts: Value,
    /// What has been chosen for the user, in a sentence.
    choice: Option<String>,
    /// How it differs from its source, in sentences.
    remarks: Vec<String>,
    is_past_limit: bool,
}

/// The drawing, or why there is none.
type Outcome = std::result::Result<Drawn, String>;

pub fn render(arguments: &Render, json: bool) -> Result<Status> {
    let Render {
        file,
        out,
        force,
        palette,
        ..
    } = arguments;
    output::ensure_apart_from_json(out, json)?;
    let paths: Vec<_> = [file].into_iter().chain(palette).cloned().collect();
    let inputs: Vec<_> = paths.iter().map(|path| Input::file(path)).collect();
    let input = &inputs[0];
    let mut output = Output::new(out, *force, &paths[..1], inputs.iter())?;
    let mut document = input.open()?;
    let outcome = draw(arguments, &mut document)?;
    let mut findings = document.findings();
    findings.retain(|_| document.format() != "unknown");

    let drawn = match outcome {
        Ok(drawn) => drawn,
        Err(reason) => {
            report::findings_of(input, &findings);
            report::remark(input, format_args!("nothing was drawn: {reason}."));
            return Ok(Status::Damaged);
        }
    };
    let written = output.write(input, &drawn.bytes)?;
    if json {
        let mut line = drawn.facts;
        line["file"] = json!(input.name());
        line["output"] = json!(input::path_text(&written));
        line["remarks"] = json!(drawn.remarks);
        line["findings"] = json!(report::finding_lines(&findings));
        report::json_line(&mut io::stdout().lock(), &line)?;
    } else {
        report::findings_of(input, &findings);
        for remark in drawn.choice.iter().chain(&drawn.remarks) {
            report::remark(input, remark);
        }
    }
    Ok(if drawn.is_past_limit {
        Status::Damaged
    } else {
        Status::of(&findings)
    })
}

fn draw(arguments: &Render, document: &mut Document) -> Result<Outcome> {
    let extension = arguments.out.extension();
    let is_svg = extension.is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    let is_movie = document.reach(Goal::Decompressed).is_movie();
    let wants_frame = arguments.frame.is_some() || arguments.id.is_some() || arguments.poster;
    if is_movie && !picture::is_set(arguments) {
        return Ok(frame::draw(arguments, document, is_svg));
    }
    ensure!(
        !is_movie || arguments.planes.is_some(),
        "a frame has the size of the stage, and an SVG of it can be scaled. To draw a movie's bytes as bitplanes, give --planes"
    );
    if wants_frame && !is_movie {
        return Ok(Err(format!(
            "it is no movie, but {}",
            document.description()
        )));
    }
    ensure!(
        !wants_frame,
        "the options for a movie and those for raw data cannot be mixed"
    );
    ensure!(!is_svg, "a picture of pixels is written as PNG, not as SVG");
    picture::draw(arguments, document)
}
