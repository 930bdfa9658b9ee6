//! Lets a format look up the fields that its own parser reports.

use packlens_base::Count;
use packlens_cursor::{Leaf, Meaning, Value, Visitor};

/// The fields of one space, as far as they have been parsed.
pub trait Tree {
    /// The node at `path`.
    fn node(&mut self, path: &str) -> Option<NodeSummary>;

    /// The path of the innermost list item that has the byte at `offset`.
    fn item_at(&mut self, offset: usize) -> Option<String>;

    /// Walks the node at `path` with `visitor`, as if it were the root.
    fn visit(&mut self, path: &str, visitor: &mut dyn Visitor);

    /// Whether the whole space has been parsed.
    fn is_complete(&self) -> bool;
}

/// A node's text, which is safe to print.
pub struct NodeSummary {
    /// Its full path.
    pub path: String,
    /// The label of its row.
    pub label: String,
    /// A leaf's stored value.
    pub value: Option<String>,
}

/// The label of a leaf's row: what its value means, or else the value.
pub fn leaf_label(leaf: &Leaf) -> Meaning {
    leaf.meaning()
        .unwrap_or_else(|| value_text(leaf.value).into())
}

/// A stored value, in a few words.
pub fn value_text(value: Value) -> String {
    match value {
        Value::Integer(number) => number.to_string(),
        // A stored single would otherwise show digits that it does not have.
        Value::Float(number) if f64::from(number as f32) == number => {
            format!("{:?}", number as f32)
        }
        Value::Float(number) => format!("{number:?}"),
        Value::Text(text) => format!("“{text}”"),
        Value::Bytes(bytes) => Count(bytes.len(), "byte").to_string(),
    }
}
