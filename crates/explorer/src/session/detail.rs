//! An entry in the words of the protocol.

use packlens_cursor::{Count, Link};
use packlens_format::Tree;
use packlens_protocol::{Detail, Node};

use crate::document::{Document, Found};
use crate::tree::Entry;

/// A field of 32 bits can touch five bytes.
const MAX_GRID_BYTES: u64 = 5;

pub(super) fn node(entry: &Entry) -> Node {
    Node {
        path: entry.path.clone(),
        name: entry.name.to_owned(),
        index: entry.index,
        label: entry.label.text.clone(),
        remark: entry.remark.clone(),
        swatch: entry.label.swatch,
        offset: entry.span.start / 8,
        tint: entry.leaf.as_ref().map(|leaf| leaf.tint),
    }
}

pub(super) fn detail(document: &mut Document, found: Found, row: Option<u32>) -> Option<Detail> {
    let stream = document.stream_around(&found);
    let Found {
        entry,
        mut route,
        space: space_name,
    } = found;
    route.pop();
    let span = &entry.span;
    let bytes = span.start / 8..if span.is_empty() {
        span.start / 8
    } else {
        span.end.div_ceil(8)
    };
    let has_grid = entry.leaf.is_some() && bytes.end - bytes.start <= MAX_GRID_BYTES;
    let mut reader = document.reader(&space_name)?;
    let grid = if has_grid {
        reader.bytes(&bytes).to_vec()
    } else {
        Vec::new()
    };
    let link = entry.label.link.and_then(|link| match link {
        Link::Path(path) => Some(path.to_owned()),
        Link::Item(offset) => reader.item_at(offset as usize),
    });
    drop(reader);
    let space = document.space_summary(&space_name)?;
    let link = link.and_then(|path| Some(document.find(&path).ok()?.entry.path));

    let node = node(&entry);
    let number = entry.leaf.as_ref().and_then(|leaf| leaf.number);
    let label = Some(entry.label.text).filter(|label| !label.is_empty());
    let (ty, bits, value, meaning) = match entry.leaf {
        Some(leaf) => {
            let says_more = |label: &String| {
                leaf.value
                    .as_ref()
                    .is_none_or(|value| !value.contains(label))
            };
            let meaning = label.filter(|label| leaf.is_explained && says_more(label));
            (leaf.ty, leaf.bits, leaf.value, meaning)
        }
        None if entry.is_list => (
            format!("list of {}", Count(entry.children, "item")),
            vec![entry.span],
            None,
            None,
        ),
        None => ("record".to_owned(), vec![entry.span], None, label),
    };
    Some(Detail {
        findings: Vec::new(),
        explanation: document
            .file
            .format()?
            .explain(document.file.view(), &node.path),
        node,
        row,
        ancestors: route.into_iter().map(|hop| hop.path).collect(),
        space,
        ty,
        about: entry.about.to_owned(),
        bits: bits.into_iter().filter(|bits| !bits.is_empty()).collect(),
        bytes,
        grid,
        value,
        number,
        meaning,
        link,
        stream,
    })
}
