//! Reading the children of a node, each with hashes of what it holds.

use std::ops::Range;

use packlens_cursor::{
    Class, Exit, Leaf, Meaning, Node, NodeKind, PathStack, Segment, Value, Visit, Visitor,
};
use packlens_format::Tree;
use packlens_format::diff::{DiffRules, Role};
use twox_hash::XxHash3_64;

use crate::tree::Reader;

/// One step reads this many items of a long list, or this many bits.
const PAGE_ITEMS: usize = 4096;
const PAGE_BITS: u64 = 8 << 20;
/// Hashing fields takes far longer than hashing bytes.
const PAGE_BITS_OF_FIELDS: u64 = 8 << 15;

/// What counts as a difference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Any stored value but those that depend on others.
    Stored,
    /// Like `Stored`, but an index into a table stands for its entry.
    Resolved,
    /// Any stored value.
    Exact,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Record,
    List,
    /// A leaf with a number or a string. It has the number if that is whole.
    Value(Option<i64>),
    Bytes,
    /// A leaf whose bytes decompress to a space of their own.
    Stream,
}

/// What tells an item from others of its kind.
#[derive(Clone, Copy)]
pub(super) struct ItemKey {
    pub hash: u64,
    /// Whether it names the item in the whole list.
    pub is_identity: bool,
    /// The hash of what the item holds beside the key.
    pub rest: u64,
}

/// A node, as far as a comparison needs it.
#[derive(Clone)]
pub(super) struct Item {
    pub segment: Segment,
    pub name: &'static str,
    pub bits: Range<u64>,
    pub form: Form,
    pub role: Role,
    pub is_unit: bool,
    /// The hash of all that counts in it. `None` if that takes too long to find out.
    pub digest: Option<u64>,
    /// The same without the distances of jumps, which change with the code between.
    pub pattern: u64,
    pub key: Option<ItemKey>,
    /// Its children, if they have been read.
    pub children: Option<Vec<Item>>,
}

impl Item {
    pub fn root(size: usize) -> Self {
        Self {
            segment: Segment {
                index: None,
                name: None,
            },
            name: "",
            bits: 0..size as u64 * 8,
            form: Form::Record,
            role: Role::Plain,
            is_unit: true,
            digest: None,
            pattern: 0,
            key: None,
            children: None,
        }
    }

    pub fn path_under(&self, parent: &str) -> String {
        match (self.segment.index, self.segment.name) {
            (Some(index), Some(name)) => format!("{parent}/{index}/{name}"),
            (Some(index), None) => format!("{parent}/{index}"),
            (None, _) => format!("{parent}/{}", self.name),
        }
    }

    /// The offsets of the bytes that have any of its bits.
    pub fn bytes(&self) -> Range<usize> {
        (self.bits.start / 8) as usize..self.bits.end.div_ceil(8) as usize
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.digest.is_some() && self.digest == other.digest
    }
}

pub(super) fn hash(seed: u64, bytes: &[u8]) -> u64 {
    mix(seed, XxHash3_64::oneshot(bytes))
}

/// The finaliser of SplitMix64, over both numbers.
pub(super) fn mix(first: u64, second: u64) -> u64 {
    let mut mixed = (first.rotate_left(23) ^ second).wrapping_add(0x9E37_79B9_7F4A_7C15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ (mixed >> 31)
}

fn hash_bits(seed: u64, space: &[u8], bits: &Range<u64>) -> u64 {
    let bytes = space.get((bits.start / 8) as usize..bits.end.div_ceil(8) as usize);
    let bytes = bytes.unwrap_or_default();
    if (bits.start | bits.end).is_multiple_of(8) {
        return hash(seed, bytes);
    }
    let length = bits.end.saturating_sub(bits.start);
    (0..length)
        .step_by(56)
        .fold(mix(seed, length), |sum, done| {
            let position = bits.start % 8 + done;
            let rest = bytes.get((position / 8) as usize..).unwrap_or_default();
            let mut word = [0; 8];
            let count = rest.len().min(8);
            word[..count].copy_from_slice(&rest[..count]);
            let aligned = u64::from_be_bytes(word) << (position % 8);
            mix(sum, aligned >> (64 - (length - done).min(56)))
        })
}

/// How much under a node is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// All levels, except what lies in units.
    Whole,
    /// Its children. Of a list, one page from the item with this number on.
    Children(u32),
}

/// The children of the node at `path`, and the number of the next if there are more.
pub(super) fn read(
    reader: &mut Reader,
    path: &str,
    node: &Item,
    extent: Extent,
    mode: Mode,
    rules: &DiffRules,
) -> (Vec<Item>, Option<u32>) {
    let hashes_fields = extent == Extent::Whole
        || node.form == Form::List && (mode == Mode::Resolved || node.role == Role::Code);
    let top = Item {
        children: Some(Vec::new()),
        key: None,
        ..node.clone()
    };
    let mut visitor = ItemReader {
        space: reader.tree.space.bytes,
        rules,
        mode,
        extent,
        hashes_fields,
        open: vec![(top, true)],
        has_begun: false,
        is_passing: false,
        next: None,
    };
    reader.visit(path, &mut visitor);
    let (top, _) = visitor.open.swap_remove(0);
    (top.children.unwrap_or_default(), visitor.next)
}

struct ItemReader<'a> {
    space: &'a [u8],
    rules: &'a DiffRules,
    mode: Mode,
    extent: Extent,
    /// Whether a record's hash comes from its fields, and not from its bits.
    hashes_fields: bool,
    /// The open nodes, each with whether it has been entered.
    open: Vec<(Item, bool)>,
    has_begun: bool,
    /// Whether the current node is left out.
    is_passing: bool,
    next: Option<u32>,
}

impl ItemReader<'_> {
    fn is_page_full(&self, position: u64) -> bool {
        let items = self.open[0].0.children.as_deref().unwrap_or_default();
        let most_bits = if self.hashes_fields {
            PAGE_BITS_OF_FIELDS
        } else {
            PAGE_BITS
        };
        let is_far = |first: &Item| position.saturating_sub(first.bits.start) >= most_bits;
        items.len() >= PAGE_ITEMS || items.first().is_some_and(is_far)
    }

    fn role(&self, parent: &Item, node: &Node) -> Role {
        let role = match &node.kind {
            _ if parent.role == Role::Units => Role::Plain,
            NodeKind::Leaf(leaf) => match leaf.value {
                _ if leaf.class == Class::Padding => Role::Dependent,
                Value::Integer(number) => (self.rules.role)(parent.name, node.name, Some(number)),
                _ => Role::Plain,
            },
            _ => (self.rules.role)(parent.name, node.name, None),
        };
        if self.mode == Mode::Exact && role != Role::Units {
            Role::Plain
        } else {
            role
        }
    }

    fn hash_leaf(&self, item: &mut Item, leaf: &Leaf) {
        let name = item.pattern;
        let is_resolved = item.role == Role::Reference && self.mode == Mode::Resolved;
        let meaning = is_resolved.then(|| leaf.meaning()).flatten();
        let mut digest = match (meaning, leaf.value) {
            (Some(meaning), _) => hash(name, (self.rules.referent)(&meaning.text).as_bytes()),
            (_, Value::Integer(number)) if item.role == Role::SpaceSize => {
                mix(name, (number as u64).wrapping_sub(self.space.len() as u64))
            }
            (_, Value::Integer(number)) => mix(name, number as u64),
            (_, Value::Float(number)) => mix(name, number.to_bits()),
            (_, Value::Text(text)) => hash(name, text.bytes),
            (_, Value::Bytes(bytes)) => hash(name, bytes),
        };
        if self.mode == Mode::Exact {
            let width = leaf.bits.ranges().map(|bits| bits.end - bits.start).sum();
            digest = mix(digest, width);
        }
        item.digest = Some(digest);
        if !matches!(item.role, Role::Jump(_)) {
            item.pattern = digest;
        }
        item.bits.end = leaf
            .bits
            .ranges()
            .last()
            .map_or(item.bits.start, |bits| bits.end);
        item.form = match leaf.value {
            _ if leaf.opens_space => Form::Stream,
            Value::Integer(number) => Form::Value(Some(number)),
            Value::Float(_) | Value::Text(_) => Form::Value(None),
            Value::Bytes(_) => Form::Bytes,
        };
    }

    /// Hashes a record or a list that has been skipped.
    fn hash_skipped(&self, item: &mut Item) {
        if self.mode == Mode::Resolved && !item.is_unit {
            // Equal bits may refer to different entries.
            item.digest = None;
            return;
        }
        let bytes = self.space.get(item.bytes()).unwrap_or_default();
        let key = item.is_unit.then(|| (self.rules.key)(item.name, bytes));
        let name = item.pattern;
        item.pattern = match key.flatten().filter(|key| key.bytes.end <= bytes.len()) {
            Some(key) => {
                let (head, rest) = bytes.split_at(key.bytes.end);
                let rest = hash(name, rest);
                item.key = Some(ItemKey {
                    hash: hash(name, &head[key.bytes.start..]),
                    is_identity: key.is_identity,
                    rest,
                });
                hash(rest, head)
            }
            None => hash_bits(name, self.space, &item.bits),
        };
        item.digest = Some(item.pattern);
    }
}

impl Visitor for ItemReader<'_> {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        if !std::mem::replace(&mut self.has_begun, true) {
            return match self.extent {
                Extent::Children(first) => Visit::EnterAt(first),
                Extent::Whole => Visit::Enter,
            };
        }
        if let (Extent::Children(first), 1, Some(number)) =
            (self.extent, self.open.len(), stack.item())
        {
            if number < first {
                self.is_passing = true;
                return Visit::Skip;
            }
            if self.is_page_full(node.start) {
                self.next = Some(number);
                return Visit::Done;
            }
        }
        let form = match &node.kind {
            NodeKind::Record => Form::Record,
            NodeKind::List { .. } => Form::List,
            NodeKind::Leaf(leaf) if leaf.class != Class::Derived => Form::Bytes,
            // Other fields own their bits.
            NodeKind::Leaf(_) | NodeKind::Overlay => {
                self.is_passing = true;
                return Visit::Skip;
            }
        };
        let (parent, _) = &self.open[self.open.len() - 1];
        let role = self.role(parent, node);
        if role == Role::Dependent {
            self.is_passing = true;
            return Visit::Skip;
        }
        let name = hash(0, (self.rules.kind)(node.name).as_bytes());
        let mut item = Item {
            segment: stack.segment(),
            name: node.name,
            bits: node.start..node.start,
            form,
            role,
            is_unit: parent.role == Role::Units,
            digest: Some(name),
            pattern: name,
            key: None,
            children: None,
        };
        if let NodeKind::Leaf(leaf) = &node.kind {
            self.hash_leaf(&mut item, leaf);
        }
        let enters = self.hashes_fields && !item.is_unit && form != Form::Bytes;
        if enters && self.extent == Extent::Whole {
            item.children = Some(Vec::new());
        }
        self.open.push((item, enters));
        if enters { Visit::Enter } else { Visit::Skip }
    }

    fn label(&mut self, label: &dyn Fn() -> Meaning) {
        if let [_, .., (item, _)] = &mut self.open[..]
            && item.role == Role::Named
            && self.mode == Mode::Resolved
        {
            item.key = Some(ItemKey {
                hash: hash(0, (self.rules.name)(&label().text).as_bytes()),
                is_identity: true,
                rest: 0,
            });
        }
    }

    fn leave(&mut self, _: &PathStack, exit: Exit) -> bool {
        if std::mem::take(&mut self.is_passing) || self.open.len() == 1 {
            return true;
        }
        let Some((mut item, was_entered)) = self.open.pop() else {
            return true;
        };
        if matches!(item.form, Form::Record | Form::List) {
            item.bits.end = exit.end.max(item.bits.start);
            if !was_entered {
                self.hash_skipped(&mut item);
            } else if let Some(key) = &mut item.key {
                // Many methods have the same fields, so only the name tells them apart.
                item.pattern = mix(item.pattern, key.hash);
                item.digest = item.digest.map(|digest| mix(digest, key.hash));
                key.rest = item.pattern;
            }
        }
        if let Some((parent, _)) = self.open.last_mut() {
            parent.pattern = mix(parent.pattern, item.pattern);
            parent.digest = parent
                .digest
                .zip(item.digest)
                .map(|(sum, own)| mix(sum, own));
            if let Some(children) = &mut parent.children {
                children.push(item);
            }
        }
        true
    }
}
