//! Describing one side of a change.

use std::ops::Range;

use packlens_base::{Count, preview, printable};
use packlens_cursor::{Exit, Meaning, Node, NodeKind, PathStack, Value, Visit, Visitor};
use packlens_format::{Tree, leaf_label};
use packlens_protocol::diff::{Part, StoredValue};

use crate::tree::Reader;

/// How many bytes of a run a label shows as text.
const PREVIEWED_BYTES: usize = 48;

/// The node at `path`, which has these `bits`.
pub(super) fn of_field(reader: &mut Reader, path: &str, bits: Range<u64>) -> Part {
    let mut description = Description::default();
    reader.visit(path, &mut description);
    Part {
        path: path.to_owned(),
        space: reader.tree.space.name.to_owned(),
        bits,
        value: description.value,
        label: printable(&description.label),
    }
}

/// These `bytes` of a space, which start in the field at `path`.
pub(super) fn of_bytes(reader: &Reader, path: String, bytes: &Range<usize>) -> Part {
    let space = reader.tree.space;
    let shown = preview(&space.bytes[bytes.clone()], PREVIEWED_BYTES);
    let size = Count(bytes.len(), "byte");
    Part {
        path,
        space: space.name.to_owned(),
        bits: bytes.start as u64 * 8..bytes.end as u64 * 8,
        value: None,
        label: format!("{size} at 0x{:X}: {shown}", bytes.start),
    }
}

/// The label and the value of the first node that it meets.
#[derive(Default)]
struct Description {
    label: String,
    value: Option<StoredValue>,
    /// What comes before a record's label, if its path does not say what it is.
    name: Option<&'static str>,
    is_list: bool,
    depth: usize,
}

impl Visitor for Description {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        self.depth += 1;
        match &node.kind {
            _ if self.depth > 1 => Visit::Skip,
            NodeKind::Leaf(leaf) => {
                self.label = leaf_label(leaf).text;
                self.value = match leaf.value {
                    Value::Integer(number) => Some(StoredValue::Integer(number)),
                    Value::Float(number) => Some(StoredValue::Float(number)),
                    Value::Text(text) => Some(StoredValue::Text(text.decode().into_owned())),
                    Value::Bytes(_) => None,
                };
                Visit::Done
            }
            NodeKind::List { .. } => {
                self.is_list = true;
                Visit::Skip
            }
            NodeKind::Record | NodeKind::Overlay => {
                self.label = node.name.to_owned();
                self.name = stack.segment().name.is_none().then_some(node.name);
                Visit::Enter
            }
        }
    }

    fn label(&mut self, label: &dyn Fn() -> Meaning) {
        let text = label().text;
        if !text.is_empty() {
            self.label = match self.name {
                Some(name) if !name.is_empty() => format!("{name} {text}"),
                _ => text,
            };
        }
    }

    fn leave(&mut self, _: &PathStack, exit: Exit) -> bool {
        self.depth -= 1;
        if self.is_list {
            self.label = Count(exit.items, "item").to_string();
        }
        true
    }
}
