//! What a format says about its fields, so that two of its files compare well.

use std::ops::Range;

/// How the fields of a format are compared. Without rules, each is compared by its stored value.
pub struct DiffRules {
    /// The role of the field with this name, under a parent with that name. `number` is its value.
    pub role: fn(parent: &str, name: &str, number: Option<i64>) -> Role,
    /// The key of an item of a [`Role::Units`] list, from its name and its bytes.
    pub key: fn(name: &str, bytes: &[u8]) -> Option<Key>,
    /// One name for fields that differ only in their width.
    pub kind: fn(name: &'static str) -> &'static str,
    /// The part of a [`Role::Reference`] label that renumbering leaves alone.
    pub referent: fn(label: &str) -> &str,
    /// The name in the label of a [`Role::Named`] record.
    pub name: fn(label: &str) -> &str,
}

impl DiffRules {
    /// No rules.
    pub const NONE: Self = Self {
        role: |_, _, _| Role::Plain,
        key: |_, _| None,
        kind: |name| name,
        referent: |label| label,
        name: |label| label,
    };
}

/// What a field is to a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is compared by what it stores.
    Plain,
    /// A length, a count, an offset or a bit width, which follows from other fields.
    Dependent,
    /// The size of the whole space.
    SpaceSize,
    /// The index of an entry of a [`Self::Table`]. Its label says what the entry is.
    Reference,
    /// A distance in bytes to an instruction.
    Jump(Origin),
    /// A record that is known by the name in its label.
    Named,
    /// A list of items that each have tables of their own, such as tags.
    Units,
    /// A list whose order only gives its entries their indexes, such as a constant pool.
    Table,
    /// A list of instructions.
    Code,
    /// A list of edges or glyphs. If most of them differ, that is one change.
    Outline,
}

/// Where the distance of a jump counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The end of its own field.
    FieldEnd,
    /// The start of its instruction.
    Instruction,
    /// The start of the code that comes before it.
    Code,
}

/// What tells an item from others of its kind.
pub struct Key {
    /// Where it lies in the item's bytes.
    pub bytes: Range<usize>,
    /// Whether it names the item in the whole list, as an id does, and not only among its neighbours.
    pub is_identity: bool,
}
