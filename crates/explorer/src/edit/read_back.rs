//! Reading the same fields before and after an edit, to see that only the intended ones differ.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use packlens_base::printable;
use packlens_cursor::{Class, Leaf, PathStack};
use packlens_format::value_text;
use packlens_protocol::edit::Change;

use super::route::Follower;
use super::slot::{Reading, Slot};

/// A leaf in the bits that were written.
struct Written {
    slot: Slot,
    path: String,
    text: String,
}

/// The leaves in some ranges of bits, and a hash of all others.
pub(super) struct Snapshot {
    ranges: Vec<Range<u64>>,
    /// Padding comes and goes where bits move.
    ignores_padding: bool,
    written: Vec<Written>,
    others: DefaultHasher,
}

/// A field that has another value, with its ordinal and its values if it was there before.
pub(super) struct Difference {
    pub change: Change,
    pub readings: Option<(u64, Reading, Reading)>,
}

impl Snapshot {
    /// `ranges` are sorted.
    pub fn new(ranges: Vec<Range<u64>>, ignores_padding: bool) -> Self {
        Self {
            ranges,
            ignores_padding,
            written: Vec::new(),
            others: DefaultHasher::new(),
        }
    }

    /// Whether the leaves that were not written are those of `other`.
    pub fn has_same_others(&self, other: &Self) -> bool {
        self.others.finish() == other.others.finish()
    }

    /// How the written leaves differ in `after`. It fails if one lacks its `expected` value.
    pub fn differences(
        &self,
        after: &Self,
        expected: &BTreeMap<u64, Reading>,
    ) -> Result<Vec<Difference>, String> {
        let mut differences = Vec::new();
        let mut news = after.written.iter();
        let change = |old: Option<&Written>, new: &Written| Change {
            path: new.path.clone(),
            old: old.map(|old| old.text.clone()),
            new: Some(new.text.clone()),
            follows: true,
        };
        let mut checked = 0;
        for old in &self.written {
            let Some(&wanted) = expected.get(&old.slot.ordinal) else {
                continue;
            };
            let new = loop {
                match news.next() {
                    Some(new) if new.slot.name == old.slot.name => break Some(new),
                    Some(new) if new.slot.width() > 0 => differences.push(Difference {
                        change: change(None, new),
                        readings: None,
                    }),
                    Some(_) => {}
                    None => break None,
                }
            };
            let Some(new) = new.filter(|new| new.slot.reading == wanted) else {
                return Err(format!("{} would not read back as it is written", old.path));
            };
            checked += 1;
            if old.slot.reading != wanted || matches!(wanted, Reading::Bytes(_)) {
                let readings = Some((old.slot.ordinal, old.slot.reading, wanted));
                differences.push(Difference {
                    change: change(Some(old), new),
                    readings,
                });
            }
        }
        let added = news.filter(|new| new.slot.width() > 0);
        differences.extend(added.map(|new| Difference {
            change: change(None, new),
            readings: None,
        }));
        if checked < expected.len() {
            return Err("it would not read back as it is written".to_owned());
        }
        Ok(differences)
    }
}

impl Follower for Snapshot {
    fn leaf(&mut self, stack: &PathStack, slot: Slot, leaf: &Leaf, _: bool) {
        if self.ignores_padding && leaf.class == Class::Padding {
            return;
        }
        // A leaf of no bits may become one that has some, at either end of a range.
        let reach = slot.bits.start + u64::from(!slot.bits.is_empty());
        let range = self
            .ranges
            .get(self.ranges.partition_point(|range| range.end < reach));
        if range.is_some_and(|range| range.start <= slot.bits.start) {
            self.written.push(Written {
                slot,
                path: stack.to_string(),
                text: printable(&value_text(leaf.value)),
            });
        } else {
            (slot.name, slot.reading).hash(&mut self.others);
        }
    }

    fn container(&mut self, name: &'static str) {
        name.hash(&mut self.others);
    }
}
