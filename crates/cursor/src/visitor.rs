//! The visitor's side of a walk.

use crate::{Bits, Class, Meaning, PathStack, Relation, Type, Value};

/// A receiver of nodes in file order, which also steers the walk. `stack` always ends with the
/// current node.
pub trait Visitor {
    /// Called when a node begins.
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit;

    /// Called with the label of a node that was entered.
    fn label(&mut self, _label: &dyn Fn() -> Meaning) {}

    /// Called with a note on the context of a node that was entered.
    fn remark(&mut self, _remark: &dyn Fn() -> String) {}

    /// Called with what the parser declares about the last leaf, or about a node that was entered.
    fn relation(&mut self, _relation: Relation) {}

    /// Called when a node ends, whether it was entered or skipped. Returning `false` ends the walk.
    fn leave(&mut self, _stack: &PathStack, _exit: Exit) -> bool {
        true
    }
}

/// A visitor's response to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    /// Visit its label and its children.
    Enter,
    /// Like `Enter`, but a list may leave out the items before this index.
    EnterAt(u32),
    /// Skip its label and its children.
    Skip,
    /// End the walk.
    Done,
}

/// The start of a node.
pub struct Node<'a> {
    /// Its name in the specification.
    pub name: &'static str,
    /// A sentence that explains it.
    pub about: &'static str,
    /// Its first bit.
    pub start: u64,
    /// Its kind.
    pub kind: NodeKind<'a>,
}

/// The kind of a node.
pub enum NodeKind<'a> {
    /// A record of named fields.
    Record,
    /// A list of numbered items.
    List {
        /// The index of its first item in paths.
        first_index: u32,
    },
    /// A second reading of bytes that other fields own, such as code that a jump reaches.
    Overlay,
    /// A field that owns bits.
    Leaf(Leaf<'a>),
}

/// A field that owns bits. Its only children are derived values.
pub struct Leaf<'a> {
    /// Its type.
    pub ty: Type,
    /// The role of its bits.
    pub class: Class,
    /// Its bit ranges.
    pub bits: Bits,
    /// Its value.
    pub value: Value<'a>,
    /// Whether its bytes decompress to a space of their own, which is named by this field's path.
    pub opens_space: bool,
    pub(crate) explain: Option<&'a dyn Fn(i64) -> Meaning>,
}

impl<'a> Leaf<'a> {
    #[inline(always)]
    pub(crate) fn new(ty: Type, class: Class, bits: Bits, value: Value<'a>) -> Self {
        Self {
            ty,
            class,
            bits,
            value,
            opens_space: false,
            explain: None,
        }
    }

    /// The human-readable form of the value, if the parser has one. For bytes it is computed from
    /// their length.
    pub fn meaning(&self) -> Option<Meaning> {
        match self.value {
            Value::Integer(number) => Some(self.explain?(number)),
            Value::Bytes(bytes) => Some(self.explain?(bytes.len() as i64)),
            Value::Float(_) | Value::Text(_) => None,
        }
    }
}

/// The end of a node.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// The position after its last bit.
    pub end: u64,
    /// How many items a list has.
    pub items: u32,
    /// `false` if the walk paused inside it. `end` and `items` then cover only what has been read.
    pub finished: bool,
}
