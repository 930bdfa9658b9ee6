//! The listener's side of a walk.

use crate::{Bits, Class, Meaning, PathStack, Type, Value};

/// Hears about nodes in file order, and steers the walk. `stack` always ends with the node in question.
pub trait Visitor {
    /// A node begins.
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit;

    /// The parser sums up a node that was entered.
    fn label(&mut self, _label: &dyn Fn() -> Meaning) {}

    /// The parser says where a node that was entered stands among its siblings.
    fn remark(&mut self, _remark: &dyn Fn() -> String) {}

    /// A node ends, whether it was entered or skipped. Returning `false` ends the walk.
    fn leave(&mut self, _trail: &PathStack, _exit: Exit) -> bool {
        true
    }
}

/// What a visitor wants of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    /// Its label and its children.
    Enter,
    /// As `Enter`, but a list may leave out items before this place.
    EnterAt(u32),
    /// Nothing of what is inside.
    Skip,
    /// Nothing more at all.
    Done,
}

/// A node, as it begins.
pub struct Node<'a> {
    /// Its name in the specification.
    pub name: &'static str,
    /// A line on what it means.
    pub about: &'static str,
    /// Its first bit.
    pub start: u64,
    /// What it consists of.
    pub shape: Shape<'a>,
}

/// What a node consists of.
pub enum Shape<'a> {
    /// Named fields.
    Record,
    /// Numbered items.
    List {
        /// The index of its first item in paths.
        first_index: u32,
    },
    /// Another reading of bytes that other fields own, such as code that a jump reaches.
    Overlay,
    /// Bits of its own.
    Leaf(Leaf<'a>),
}

/// A field none of whose children owns bits.
pub struct Leaf<'a> {
    /// Its type.
    pub ty: Type,
    /// What its bits are for.
    pub class: Class,
    /// Where they are.
    pub bits: Bits,
    /// What they hold.
    pub value: Value<'a>,
    /// Whether its bytes unpack to a space of their own, which has this field's path as its name.
    pub opens_space: bool,
    pub(crate) explain: Option<&'a dyn Fn(i64) -> Meaning>,
}

impl<'a> Leaf<'a> {
    #[inline(always)]
    pub(crate) fn new(ty: Type, class: Class, bits: Bits, value: Value<'a>) -> Self {
        Self { ty, class, bits, value, opens_space: false, explain: None }
    }

    /// What the value comes to, if the number alone does not say it. A run of bytes is explained by its length.
    pub fn meaning(&self) -> Option<Meaning> {
        match self.value {
            Value::Integer(number) => Some(self.explain?(number)),
            Value::Bytes(bytes) => Some(self.explain?(bytes.len() as i64)),
            Value::Float(_) | Value::Text(_) => None,
        }
    }
}

/// A node, as it ends.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// The bit after its last.
    pub end: u64,
    /// How many items a list has.
    pub items: u32,
    /// `false` if the walk paused inside it, so that the other two are only what is known so far.
    pub finished: bool,
}
