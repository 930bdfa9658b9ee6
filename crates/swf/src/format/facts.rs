//! What the overview and the table of files say of a movie.

use packlens_base::printable;
use packlens_format::{Fact, NodeSummary, Tree};
use packlens_protocol::file_summary::Cell;

use super::Swf;
use crate::shown::pixels;
use crate::{MovieHeader, TAGS_PATH};

/// Each heading, and the field whose label goes under it.
const FIELDS: [(&str, &str); 3] = [
    ("Stage", "movie/FrameSize"),
    ("Frames", "movie/FrameCount"),
    ("Rate", "movie/FrameRate"),
];
/// Tags that only one authoring tool writes, each with what comes before its label.
const TOOL_TAGS: [(&str, &str); 2] = [
    ("ProductInfo", ""),
    ("ExporterInfo", "Scaleform's exporter, "),
];
const MAX_TOOL_LENGTH: usize = 100;

pub(super) fn of(swf: &Swf, movie: Option<&mut dyn Tree>) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut add = |heading, text, path| {
        facts.push(Fact {
            heading,
            text,
            path,
        });
    };
    if let Some(version) = swf.container.version() {
        let header = if swf.container.is_plain_movie() {
            "movie/Header"
        } else {
            "file"
        };
        add("Version", version.to_string(), format!("{header}/Version"));
    }
    let Some(movie) = movie else { return facts };

    for (heading, path) in FIELDS {
        if let Some(field) = movie.node(path) {
            add(heading, field.label, field.path);
        }
    }
    match first_tag(swf, movie, "FileAttributes") {
        Some(tag) => add("Scripts", tag.label, tag.path),
        None if movie.is_complete() => add(
            "Scripts",
            "ActionScript 1/2".to_owned(),
            TAGS_PATH.to_owned(),
        ),
        None => {}
    }
    for (name, tool) in TOOL_TAGS {
        if let Some(tag) = first_tag(swf, movie, name) {
            add("Made by", format!("{tool}{}", tag.label), tag.path);
        }
    }
    if let Some(tag) = first_tag(swf, movie, "Metadata")
        && let Some(tool) = creator_tool(movie, &tag)
    {
        add("Made by", tool, tag.path);
    }
    facts
}

pub(super) const COLUMNS: [&str; 6] = [
    "Version",
    "Width",
    "Height",
    "Frame rate",
    "ActionScript",
    "Tool",
];

/// The values in [`COLUMNS`].
pub(super) fn columns(
    swf: &Swf,
    bytes: &[u8],
    movie: Option<&mut dyn Tree>,
) -> Vec<(&'static str, Cell)> {
    let facts = of(swf, movie);
    let fact = |heading| {
        facts
            .iter()
            .find(|fact| fact.heading == heading)
            .map(|fact| &*fact.text)
    };
    let header = MovieHeader::of(bytes);
    let side = |from: usize| {
        header.as_ref().map(|header| {
            pixels(i64::from(header.stage[from + 2]) - i64::from(header.stage[from])).into()
        })
    };
    let values = [
        swf.container
            .version()
            .map(|version| Cell::Integer(version.into())),
        side(0),
        side(1),
        header.as_ref().map(|header| header.frame_rate.into()),
        fact("Scripts")
            .and_then(|kind| kind.strip_prefix("ActionScript "))
            .map(|kind| Cell::Text(kind.to_owned())),
        fact("Made by").map(|tool| Cell::Text(printable(tool))),
    ];
    COLUMNS
        .into_iter()
        .zip(values)
        .filter_map(|(heading, value)| Some((heading, value?)))
        .collect()
}

fn first_tag(swf: &Swf, movie: &mut dyn Tree, name: &str) -> Option<NodeSummary> {
    let index = swf
        .catalog
        .with_tags_named(name, |indexes| indexes.first().copied())?;
    movie.node(&format!("{TAGS_PATH}/{index}"))
}

/// XMP has the tool as an element or as an attribute.
fn creator_tool(movie: &mut dyn Tree, metadata: &NodeSummary) -> Option<String> {
    let xml = movie.node(&format!("{}/Metadata", metadata.path))?.value?;
    let after = xml
        .split_once("CreatorTool")?
        .1
        .trim_start_matches(['>', '=', '"']);
    Some(
        after
            .split(['<', '"'])
            .next()?
            .chars()
            .take(MAX_TOOL_LENGTH)
            .collect(),
    )
}
