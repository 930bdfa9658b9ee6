//! A node, copied out of a walk.

use std::ops::Range;

use packlens_base::printable;
use packlens_cursor::{Class, Count, Exit, Leaf, Meaning, Node, NodeKind, PathStack, Value};
use packlens_format::{SpaceInfo, value_text};
use packlens_protocol::Tint;

/// How much of a string the inspector gets.
const MAX_SHOWN_TEXT: usize = 16 * 1024;

/// A node, described for people. Its text is safe to print.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its path.
    pub path: String,
    /// Its name.
    pub name: &'static str,
    /// A line on what it means.
    pub about: &'static str,
    /// Its index, if it is an item of a list.
    pub index: Option<u32>,
    /// How deep it lies. A root is at 0.
    pub depth: usize,
    /// From its first bit to its last.
    pub span: Range<u64>,
    /// Its value or summary, in a few words.
    pub label: Meaning,
    /// How many children it has.
    pub children: u32,
    /// Whether it has children that are only read on request: another reading of some bytes, or a
    /// space that it opens.
    pub has_more: bool,
    /// Where it stands among its siblings, such as in which frame.
    pub remark: String,
    /// Whether its children are numbered items.
    pub is_list: bool,
    /// `false` while reading has not reached its end.
    pub is_finished: bool,
    /// What only a leaf has.
    pub leaf: Option<LeafEntry>,
}

/// What only a leaf has.
#[derive(Clone, Debug)]
pub struct LeafEntry {
    /// Its type.
    pub ty: String,
    /// Its bits.
    pub bits: Vec<Range<u64>>,
    /// The stored number or text.
    pub value: Option<String>,
    /// The stored number.
    pub number: Option<f64>,
    /// Whether the label says more than the value.
    pub is_explained: bool,
    /// Its colour in the hex view.
    pub tint: Tint,
}

impl Entry {
    pub(super) fn new(stack: &PathStack, node: &Node) -> Self {
        let (label, leaf) = match &node.kind {
            NodeKind::Leaf(leaf) => {
                let meaning = leaf.meaning();
                let entry = LeafEntry {
                    ty: leaf.ty.to_string(),
                    bits: leaf.bits.ranges().collect(),
                    value: stored(leaf.value),
                    number: match leaf.value {
                        Value::Integer(number) => Some(number as f64),
                        Value::Float(number) => Some(number),
                        _ => None,
                    },
                    is_explained: meaning.is_some(),
                    tint: tint(node.name, leaf),
                };
                (
                    meaning.unwrap_or_else(|| value_text(leaf.value).into()),
                    Some(entry),
                )
            }
            NodeKind::Overlay => (
                Meaning::linked(format!("from 0x{:X}", node.start / 8), None),
                None,
            ),
            NodeKind::Record | NodeKind::List { .. } => (Meaning::default(), None),
        };
        let mut entry = Self {
            path: stack.to_string(),
            name: node.name,
            about: node.about,
            index: stack.segment().index,
            depth: stack.depth(),
            span: node.start..node.start,
            label: Meaning::default(),
            children: 0,
            is_list: matches!(node.kind, NodeKind::List { .. }),
            has_more: matches!(
                node.kind,
                NodeKind::Overlay
                    | NodeKind::Leaf(Leaf {
                        opens_space: true,
                        ..
                    })
            ),
            remark: String::new(),
            is_finished: false,
            leaf,
        };
        entry.set_label(label);
        entry
    }

    pub(super) fn set_label(&mut self, label: Meaning) {
        self.label = label;
        self.label.text = printable(&self.label.text);
    }

    pub(super) fn finish(&mut self, exit: Exit) {
        self.span.end = self
            .leaf
            .as_ref()
            .and_then(|leaf| leaf.bits.last())
            .map_or(exit.end, |bits| bits.end);
        self.is_finished = exit.finished;
        if self.is_list {
            self.children = exit.items;
            self.label.text = format!(
                "{}{}",
                Count(exit.items, ""),
                if exit.finished { "" } else { " so far" }
            );
        }
    }

    /// A root has no name of its own in a walk.
    pub(super) fn describe_root(&mut self, space: &SpaceInfo) {
        self.name = space.root;
        self.about = space.about;
        if self.label.text.is_empty() {
            self.label = space.label.into();
        }
    }
}

/// A field keeps its colour wherever it is seen from, since the colour comes from its name.
pub(super) fn tint(name: &str, leaf: &Leaf) -> Tint {
    match leaf.class {
        Class::Derived => Tint::DERIVED,
        Class::Data | Class::Padding => Tint::DATA,
        Class::Unparsed => Tint::UNPARSED,
        Class::Value => {
            let hash = name.bytes().fold(0u32, |hash, byte| {
                hash.wrapping_mul(HUE_FACTOR).wrapping_add(byte.into())
            });
            Tint((hash % 251) as u8 % Tint::HUES)
        }
    }
}

/// Chosen so that neighbours in headers and in code differ.
const HUE_FACTOR: u32 = 27_041;

fn stored(value: Value) -> Option<String> {
    match value {
        Value::Integer(number @ 10..) => Some(format!("{number} (0x{number:X})")),
        Value::Integer(_) | Value::Float(_) => Some(value_text(value)),
        Value::Text(text) => Some(
            text.excerpt(MAX_SHOWN_TEXT)
                .split('\n')
                .map(printable)
                .collect::<Vec<_>>()
                .join("\n"),
        ),
        Value::Bytes(_) => None,
    }
}
