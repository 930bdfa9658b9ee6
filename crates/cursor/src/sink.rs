//! The listener's side of a walk.

use crate::{Bits, Class, Meaning, Trail, Type, Value};

/// Hears about nodes in file order, and steers the walk. `trail` always ends with the node in question.
pub trait Sink {
    /// A node begins.
    fn enter(&mut self, trail: &Trail, node: &Node) -> Visit;

    /// The parser sums up a node that was entered.
    fn label(&mut self, _trail: &Trail, _label: &dyn Fn() -> Meaning) {}

    /// A node ends, whether it was entered or skipped. Returning `false` ends the walk.
    fn leave(&mut self, _trail: &Trail, _exit: Exit) -> bool {
        true
    }
}

/// What a sink wants of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    /// Its label and its children.
    Enter,
    /// As `Enter`, but a list may leave out items before this one.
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
    List,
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
    /// Whether derived values follow as its children.
    pub has_children: bool,
    pub(crate) explain: Option<&'a dyn Fn(i64) -> Meaning>,
}

impl Leaf<'_> {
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
