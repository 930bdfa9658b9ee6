//! `packlens pack`.

use std::io::{self, Write};
use std::slice;

use anyhow::{Context, Result, ensure};
use packlens_explorer::{Conversion, Converted, Document, Refusal};
use packlens_protocol::conversion::{Format, Recipe};
use serde_json::json;

use crate::arguments::Pack;
use crate::input::{self, Input};
use crate::output::Output;
use crate::progress::{Progress, Share};
use crate::report::{self, Verdict};

pub fn pack(arguments: &Pack, json: bool) -> Result<Verdict> {
    let Pack { file, format, lc, lp, pb, out, force } = arguments;
    let recipe = Recipe { format: format.format(), lzma: [*lc, *lp, *pb] };
    ensure!(!(json && input::is_standard_stream(out)), "--json and the data cannot both go to standard output");
    let input = Input::file(file);
    let mut document = input.open()?;
    let mut output = Output::new(out, *force, slice::from_ref(file), [&input].into_iter())?;

    // Bytes that are packed as they are have nothing to be judged by.
    let reads_movie = match recipe.format {
        Format::Pak => false,
        Format::Lzma => document.format() == "zws",
        Format::Fws | Format::Cws | Format::Zws => true,
    };
    let copies_stream = reads_movie && recipe.format == Format::Lzma;
    let compresses_with_lzma = matches!(recipe.format, Format::Zws | Format::Lzma) && !copies_stream;
    ensure!(
        compresses_with_lzma || recipe.lzma == Recipe::USUAL_LZMA,
        "--lc, --lp and --pb only apply where LZMA compresses anew"
    );
    while reads_movie && document.step_unpacking() {}
    let findings = if reads_movie { document.findings() } else { Vec::new() };
    if !json {
        _ = report::findings(&mut io::stderr(), &format!("{}: ", report::name(&input)), &findings);
    }

    let converted = convert(&document, recipe, Progress::new(1)?.begin(&input));
    let has_no_movie = matches!(converted, Err(Refusal::NoMovie));
    let Converted { bytes, outcome } = match converted.with_context(|| format!("cannot pack {}", input.name())) {
        Err(error) if has_no_movie => return Ok(report::failure(&error).min(Verdict::Damaged)),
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
        _ = writeln!(
            io::stderr(),
            "{}: {}",
            report::name(&input),
            [vec![outcome.to_string()], outcome.remarks].concat().join(" ")
        );
    }
    Ok(Verdict::of(&findings))
}

fn convert(document: &Document, recipe: Recipe, mut share: Share) -> Result<Converted, Refusal> {
    let mut conversion = Conversion::new(document, recipe)?;
    loop {
        match conversion.step(document)? {
            Some(converted) => return Ok(converted),
            None => share.reach(conversion.progress()),
        }
    }
}
