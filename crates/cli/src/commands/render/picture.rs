//! Drawing a picture, or raw bitplanes.

use std::path::Path;

use anyhow::{Context, Result};
use packlens_explorer::{Document, Goal};
use packlens_protocol::contents::Export;
use packlens_protocol::picture::{Colors, Layout, Picture, PictureSettings};
use serde_json::json;

use super::{Drawn, Outcome};
use crate::arguments::Render;
use crate::input::Input;

pub(super) fn draw(arguments: &Render, document: &mut Document) -> Result<Outcome> {
    let (mut settings, picture) = match resolve(arguments, document) {
        Ok(resolved) => resolved,
        Err(reason) => return Ok(Err(reason)),
    };
    let layout = picture.layout;
    if let Some(path) = &arguments.palette {
        settings.colors = Some(colors_of(path, layout.planes)?);
    }
    let png = document.export(&Export::Picture(settings));
    Ok(png.map_err(|error| error.reason).map(|png| Drawn {
        bytes: png.bytes.into_owned(),
        facts: json!({
            "width": layout.width,
            "height": layout.height,
            "planes": layout.planes,
            "order": layout.order.name(),
            "mode": layout.mode.name(),
            "offset": layout.offset,
        }),
        choice: (!picture.is_described)
            .then(|| format!("drawn as {}, from 0x{:X}.", layout.title(), layout.offset)),
        remarks: png.remarks,
        is_past_limit: png.is_past_limit,
    }))
}

/// Whether the options set any part of a layout.
pub(super) fn is_set(arguments: &Render) -> bool {
    arguments.width.or(arguments.height).is_some()
        || arguments.planes.is_some()
        || arguments.order.is_some()
        || arguments.mode.is_some()
        || arguments.offset.is_some()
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
    let is_set = is_set(arguments);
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
