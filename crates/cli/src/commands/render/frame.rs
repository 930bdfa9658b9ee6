//! Drawing a frame of a movie.

use packlens_base::limits::MAX_PIXELS;
use packlens_explorer::{Document, Goal};
use packlens_protocol::contents::Export;
use packlens_protocol::stage::FrameId;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};
use serde_json::json;

use super::{Drawn, Outcome};
use crate::arguments::Render;

pub(super) fn draw(arguments: &Render, document: &mut Document, is_svg: bool) -> Outcome {
    document.reach(Goal::Carved);
    let given = FrameId {
        character: arguments.id,
        number: arguments.frame.unwrap_or(1),
    };
    let poster = arguments
        .poster
        .then(|| document.poster(arguments.id))
        .flatten();
    let id = poster.unwrap_or(given);
    let export = Export::Frame {
        id,
        is_transparent: arguments.transparent,
    };
    let svg = document.export(&export).map_err(|error| error.reason)?;
    let owner = id
        .character
        .map(|id| format!(" of character {id}"))
        .unwrap_or_default();
    let mut choice = poster.map(|_| format!("drawn is frame {}{owner}.", id.number));
    let bytes = if is_svg {
        svg.bytes.into_owned()
    } else {
        let pixmap = painted(&svg.bytes)?;
        if !arguments.poster && pixmap.pixels().array_windows().all(|[a, b]| a == b) {
            choice = Some(format!(
                "frame {}{owner} is blank. --poster looks for a fuller one.",
                id.number
            ));
        }
        pixmap.encode_png().map_err(|error| error.to_string())?
    };
    Ok(Drawn {
        bytes,
        facts: json!({ "frame": id.number, "id": id.character }),
        choice,
        remarks: svg.remarks,
        is_past_limit: svg.is_past_limit,
    })
}

fn painted(svg: &[u8]) -> Result<Pixmap, String> {
    let fonts = FontdbResolver::system();
    let resolvers = Resolvers {
        font: &fonts,
        ..Resolvers::default()
    };
    let tree =
        Tree::from_data(svg, &Options::default(), &resolvers).map_err(|error| error.to_string())?;
    let size = tree.size().to_int_size();
    let (width, height) = size.dimensions();
    let is_within_limit = u64::from(width) * u64::from(height) <= MAX_PIXELS as u64;
    let mut pixmap = is_within_limit.then(|| Pixmap::new(width, height)).flatten().ok_or_else(|| {
        format!("it has {width} × {height} pixels, which is more than the limit of 8,192 × 8,192. SVG has no such limit")
    })?;
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    Ok(pixmap)
}
