//! Collecting the relations that the parser declares around the node that is edited.

use std::ops::Range;

use encoding_rs::Encoding;
use packlens_cursor::{Class, Leaf, PathStack, Relation, Type, Unit, Value};

use super::route::Follower;
use super::slot::Slot;

/// A leaf that may be edited.
pub(super) struct Target {
    pub slot: Slot,
    pub class: Class,
    pub unit: Unit,
    /// That of a string.
    pub encoding: Option<&'static Encoding>,
    pub is_high_word_first: bool,
}

/// A length or an offset, and the bytes between which it counts.
pub(super) struct Distance {
    pub slot: Slot,
    pub from: u64,
    pub to: u64,
    pub long_form: Option<u16>,
}

/// A width in bits, and the leaves that have it.
pub(super) struct Width {
    pub slot: Slot,
    pub bias: u64,
    pub users: Vec<Slot>,
    names: &'static [&'static str],
}

#[derive(Default)]
pub(super) struct Relations {
    /// The node if it is a leaf, and else the leaves among its children.
    pub targets: Vec<Target>,
    /// The lengths and offsets that reach the node. Whatever spans one of its dependants spans the
    /// node too, so no others can change.
    pub distances: Vec<Distance>,
    /// The bits from which padding fills up a byte.
    pub alignments: Vec<u64>,
    /// The number of items with this name in the innermost counted list.
    pub count: Option<(Slot, &'static str)>,
    pub is_removable: bool,
    pub is_immovable: bool,
    /// The widths in force, and those that a target is or has.
    widths: Vec<Width>,
    last: Option<Slot>,
    /// The bits of the node.
    span: Range<u64>,
}

impl Width {
    fn concerns(&self, slot: &Slot) -> bool {
        self.slot.ordinal == slot.ordinal
            || self
                .users
                .binary_search_by_key(&slot.ordinal, |user| user.ordinal)
                .is_ok()
    }

    /// The width that it declares.
    pub fn bits(&self) -> u64 {
        self.slot.number() as u64 + self.bias
    }
}

impl Relations {
    pub fn around(span: Range<u64>) -> Self {
        Self {
            span,
            ..Self::default()
        }
    }

    /// The width that a target is or has.
    pub fn width_for(&self, slot: &Slot) -> Option<&Width> {
        self.widths.iter().find(|width| width.concerns(slot))
    }
}

impl Follower for Relations {
    fn leaf(&mut self, _: &PathStack, slot: Slot, leaf: &Leaf, is_target: bool) {
        if let Type::Sized("UB" | "SB" | "FB", bits) = slot.ty
            && let Some(width) = self
                .widths
                .iter_mut()
                .rfind(|width| width.names.contains(&slot.name))
            && width.bits() == bits
        {
            width.users.push(slot.clone());
        }
        if is_target {
            self.targets.push(Target {
                slot: slot.clone(),
                class: leaf.class,
                unit: leaf.meaning().unwrap_or_default().unit,
                encoding: if let Value::Text(text) = leaf.value {
                    Some(text.encoding)
                } else {
                    None
                },
                is_high_word_first: false,
            });
        }
        self.last = Some(slot);
    }

    fn relation(&mut self, relation: Relation, is_in_target: bool) {
        let Some(slot) = self.last.clone() else {
            return;
        };
        match relation {
            Relation::Distance { from, to }
                if 8 * from.max(to) < self.span.start || 8 * from.min(to) > self.span.end => {}
            Relation::Distance { from, to } => self.distances.push(Distance {
                slot,
                from,
                to,
                long_form: None,
            }),
            Relation::LongForm(marker) => {
                if let Some(distance) = self.distances.last_mut()
                    && distance.slot.ordinal == slot.ordinal
                {
                    distance.long_form = Some(marker);
                }
            }
            Relation::Width { names, bias } => {
                let is_needed = |width: &Width| {
                    self.targets
                        .iter()
                        .any(|target| width.concerns(&target.slot))
                };
                self.widths
                    .retain(|width| width.names != names || is_needed(width));
                self.widths.push(Width {
                    slot,
                    bias: bias.into(),
                    users: Vec::new(),
                    names,
                });
            }
            Relation::Count(name) => self.count = Some((slot, name)),
            Relation::HighWordFirst => {
                if let Some(target) = self.targets.last_mut() {
                    target.is_high_word_first |= target.slot.ordinal == slot.ordinal;
                }
            }
            Relation::Alignment(position) => self.alignments.push(position),
            Relation::Removable => self.is_removable |= is_in_target,
            Relation::Immovable => self.is_immovable = true,
            Relation::SeparateItems => {}
        }
    }
}
