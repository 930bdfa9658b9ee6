//! Edits that take no notice of fields: overwriting bytes, and replacing plain data.

use std::collections::HashMap;
use std::ops::Range;

use packlens_base::{Count, printable};
use packlens_cursor::{Index, Node, NodeKind, Observer, PathStack, Visit, Visitor, walk};
use packlens_format::{SpaceId, value_text};
use packlens_protocol::edit::{Change, Edit, EditReport};

use super::{EditError, Edited, Origin};
use crate::document::Document;
use crate::tree::SpaceTree;

/// How many of the overwritten fields are listed.
const MAX_FIELDS: usize = 1000;
/// A walk is started this many bits early, since a little-endian word is read before its fields are reported.
const LEAD: u64 = 16;

fn overwritten(space: &str, data: &[u8], offset: u64, bytes: &[u8]) -> Result<Vec<u8>, EditError> {
    if offset.saturating_add(bytes.len() as u64) > data.len() as u64 {
        let reason = format!(
            "{} from 0x{offset:X} would pass its end at 0x{:X}",
            Count(bytes.len(), "byte"),
            data.len()
        );
        return Err(EditError::refused(space, reason));
    }
    let mut data = data.to_vec();
    data[offset as usize..][..bytes.len()].copy_from_slice(bytes);
    Ok(data)
}

/// Edits `data`, which is one field.
pub(super) fn plain_data(data: &[u8], edit: &Edit) -> Result<(Vec<u8>, EditReport), EditError> {
    let bytes = match edit {
        Edit::Overwrite {
            space,
            offset,
            bytes,
        } => overwritten(space, data, *offset, bytes)?,
        Edit::Replace { bytes, .. } => bytes.clone(),
        Edit::Set { path, .. } | Edit::Delete { path } => {
            return Err(EditError::refused(
                path,
                "it is a run of bytes, which is replaced or overwritten",
            ));
        }
    };
    let size = |bytes: &[u8]| Some(Count(bytes.len(), "byte").to_string());
    let change = Change {
        path: printable(edit.path()),
        old: size(data),
        new: size(&bytes),
        follows: false,
    };
    let changes = Vec::from_iter((bytes != data).then_some(change));
    Ok((
        bytes,
        EditReport {
            changes,
            remarks: Vec::new(),
        },
    ))
}

/// Overwrites bytes of a space that has fields, and lists those that differ.
pub(super) fn fields(
    document: &mut Document,
    space: SpaceId,
    origin: Origin,
    offset: u64,
    bytes: &[u8],
) -> Result<Edited, EditError> {
    let name = document.file.info(space).name;
    let data = overwritten(name, document.file.view().bytes(space), offset, bytes)?;
    let bits = 8 * offset..8 * (offset + bytes.len() as u64);
    let reader = document.with_reader(space).reader;
    let old = reader
        .map(|reader| leaves(&reader.tree, reader.index, &bits))
        .unwrap_or_default();
    let mut edited = document.edited(origin, data, EditReport::default())?;
    if origin == Origin::File {
        // The fields of a container depend on what its stream decodes to.
        edited.document.reach(crate::Goal::Decompressed);
    }
    let tree = edited.document.file.tree(space);
    let new = tree
        .map(|tree| leaves(&tree, &mut Index::default(), &bits))
        .unwrap_or_default();

    let report = &mut edited.report;
    if old.len().max(new.len()) == MAX_FIELDS {
        report.remarks.push(format!(
            "Only the first {} in the overwritten bytes are compared.",
            Count(MAX_FIELDS, "field")
        ));
    }
    let mut before: HashMap<_, _> = old.iter().map(|leaf| (&leaf.path, leaf)).collect();
    for leaf in &new {
        let old = before.remove(&leaf.path);
        if old.is_none_or(|old| old != leaf) {
            let old = old.map(|old| old.text.clone());
            report.changes.push(Change {
                path: leaf.path.clone(),
                old,
                new: Some(leaf.text.clone()),
                follows: false,
            });
        }
    }
    for leaf in old.iter().filter(|leaf| before.contains_key(&leaf.path)) {
        report.changes.push(Change {
            path: leaf.path.clone(),
            old: Some(leaf.text.clone()),
            new: None,
            follows: false,
        });
    }
    Ok(edited)
}

#[derive(PartialEq)]
struct Overwritten {
    path: String,
    text: String,
    /// Its whole bytes among those that are overwritten. The text of a run of bytes is only their number.
    bytes: Vec<u8>,
}

struct Leaves<'a> {
    data: &'a [u8],
    bits: &'a Range<u64>,
    found: Vec<Overwritten>,
}

fn leaves(tree: &SpaceTree, index: &mut Index, bits: &Range<u64>) -> Vec<Overwritten> {
    let mut leaves = Leaves {
        data: tree.space.bytes,
        bits,
        found: Vec::new(),
    };
    let window = bits.start.saturating_sub(LEAD)..u64::MAX;
    walk(
        tree.space,
        window,
        index,
        Observer::Visitor(&mut leaves),
        &*tree.parser,
    );
    leaves.found
}

impl Visitor for Leaves<'_> {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        match &node.kind {
            NodeKind::Overlay => Visit::Skip,
            _ if node.start >= self.bits.end || self.found.len() == MAX_FIELDS => Visit::Done,
            NodeKind::Leaf(leaf) => {
                let clipped = |range: Range<u64>| {
                    range.start.max(self.bits.start)..range.end.min(self.bits.end)
                };
                if let Some(bits) = leaf
                    .bits
                    .ranges()
                    .map(clipped)
                    .find(|bits| !bits.is_empty())
                {
                    let bytes = self
                        .data
                        .get(bits.start.div_ceil(8) as usize..(bits.end / 8) as usize);
                    self.found.push(Overwritten {
                        path: stack.to_string(),
                        text: printable(&value_text(leaf.value)),
                        bytes: bytes.unwrap_or_default().to_vec(),
                    });
                }
                Visit::Skip
            }
            NodeKind::Record | NodeKind::List { .. } => Visit::Enter,
        }
    }
}
