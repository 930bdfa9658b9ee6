//! `packlens render`.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use packlens_explorer::{Document, Goal};
use packlens_protocol::contents::Export;
use packlens_protocol::picture::{Colors, Layout, Picture, PictureSettings};
use serde_json::json;

use crate::arguments::Render;
use crate::input::{self, Input};
use crate::output::Output;
use crate::report::{self, Status};

pub fn render(arguments: &Render, json: bool) -> Result<Status> {
    let Render {
        file,
        out,
        force,
        palette,
        ..
    } = arguments;
    ensure!(
        !(json && input::is_standard_stream(out)),
        "--json and the picture cannot both go to standard output"
    );
    let is_svg = out
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    ensure!(!is_svg, "a picture of pixels is written as PNG, not as SVG");
    let paths: Vec<_> = [file].into_iter().chain(palette).cloned().collect();
    let inputs: Vec<_> = paths.iter().map(|path| Input::file(path)).collect();
    let input = &inputs[0];
    let mut output = Output::new(out, *force, &paths[..1], inputs.iter())?;
    let mut document = input.open()?;
    document.reach(Goal::Decompressed);
    let mut findings = document.findings();
    findings.retain(|_| document.format() != "unknown");

    let (mut settings, picture) = match resolve(arguments, &mut document) {
        Ok(resolved) => resolved,
        Err(reason) => {
            report::findings_of(input, &findings);
            report::remark(input, format_args!("nothing was drawn: {reason}."));
            return Ok(Status::Damaged);
        }
    };
    if let Some(path) = palette {
        settings.colors = Some(colors_of(path, picture.layout.planes)?);
    }
    let png = match document.export(&Export::Picture {
        settings,
        inside: None,
    }) {
        Ok(png) => png,
        Err(error) => {
            report::remark(input, error);
            return Ok(Status::Damaged);
        }
    };
    let written = output.write(input, &png.bytes)?;
    let Layout {
        width,
        height,
        planes,
        order,
        mode,
        offset,
    } = picture.layout;
    if json {
        let line = json!({
            "file": input.name(),
            "output": input::path_text(&written),
            "width": width,
            "height": height,
            "planes": planes,
            "order": order.name(),
            "mode": mode.name(),
            "offset": offset,
            "remarks": png.remarks,
            "findings": report::finding_lines(&findings),
        });
        report::json_line(&mut io::stdout().lock(), &line)?;
    } else {
        report::findings_of(input, &findings);
        if !picture.is_described {
            report::remark(
                input,
                format_args!("drawn as {}, from 0x{offset:X}.", picture.layout.title()),
            );
        }
        png.remarks
            .iter()
            .for_each(|remark| report::remark(input, remark));
    }
    Ok(Status::of(&findings))
}

/// The likeliest layout that agrees with the options, with those options applied.
fn resolve(
    arguments: &Render,
    document: &mut Document,
) -> Result<(PictureSettings, Picture), String> {
    let &Render {
        width,
        height,
        planes,
        order,
        mode,
        offset,
        ..
    } = arguments;
    let is_set = width.or(height).is_some()
        || planes.is_some()
        || order.is_some()
        || mode.is_some()
        || offset.is_some();
    if !is_set && !document.may_be_picture() {
        return Err(format!("it is no picture, but {}", document.description()));
    }
    let space = document
        .unpacked_space()
        .filter(|_| document.unpacked().is_some())
        .unwrap_or("file");
    let size = document.space_size(space).unwrap_or(0);
    let mut settings = PictureSettings {
        source: is_set.then(|| (space.to_owned(), offset.unwrap_or(0)..size)),
        ..PictureSettings::default()
    };
    let likeliest = document.picture(&settings)?;
    if !is_set {
        return Ok((settings, likeliest));
    }
    let with_options = |guess: &Layout| Layout {
        offset: offset.unwrap_or(guess.offset),
        width: width.unwrap_or(guess.width),
        height: height.unwrap_or(guess.height),
        planes: planes.unwrap_or(guess.planes),
        order: order.unwrap_or(guess.order),
        mode: mode.unwrap_or(guess.mode),
    };
    let agrees = |guess: &&Layout| {
        Layout {
            mode: guess.mode,
            ..with_options(guess)
        } == **guess
    };
    settings.layout = Some(match likeliest.guesses.iter().find(agrees) {
        Some(guess) => with_options(guess),
        None if height.is_some() => with_options(&likeliest.layout),
        None => with_options(&likeliest.layout).filling(size),
    });
    let picture = document.picture(&settings)?;
    Ok((settings, picture))
}

fn colors_of(path: &Path, planes: u8) -> Result<Colors> {
    let input = Input::file(path);
    let palettes = input.open()?.reach(Goal::Decompressed).palettes(planes);
    let first = palettes.into_iter().next();
    let first = first.with_context(|| {
        format!(
            "{} has no palette in a form that Packlens knows",
            input.name()
        )
    })?;
    Ok(Colors::Given(first.colors))
}
