//! Telling whether two jumps with different distances lead to the same instruction.

use std::ops::Range;

use packlens_format::diff::Origin;

use super::alignment::Edit;
use super::items::{Form, Item};

/// Which instructions of two blocks of code are each other's.
pub(super) struct CodeMap {
    blocks: [Range<usize>; 2],
    /// The bytes of each pair, in order.
    pairs: Vec<[Range<usize>; 2]>,
}

impl CodeMap {
    pub fn new(items: [&[Item]; 2], edits: &[Edit]) -> Self {
        let block = |items: &[Item]| match (items.first(), items.last()) {
            (Some(first), Some(last)) => first.bytes().start..last.bytes().end,
            _ => 0..0,
        };
        let pairs = edits.iter().filter_map(|edit| match *edit {
            Edit::Kept(a, b) => Some([items[0][a].bytes(), items[1][b].bytes()]),
            _ => None,
        });
        Self {
            blocks: items.map(block),
            pairs: pairs.collect(),
        }
    }

    /// The first pair that ends after `offset` on this side.
    fn pair_at(&self, side: usize, offset: usize) -> usize {
        self.pairs.partition_point(|pair| pair[side].end <= offset)
    }

    fn target(&self, side: usize, jump: &Item, origin: Origin) -> Option<usize> {
        let Form::Value(Some(distance)) = jump.form else {
            return None;
        };
        let block = &self.blocks[side];
        let origin = match origin {
            Origin::FieldEnd => jump.bytes().end,
            Origin::Instruction => {
                self.pairs.get(self.pair_at(side, jump.bytes().start))?[side].start
            }
            Origin::Code => block.start,
        };
        let target = origin.checked_add_signed(distance.try_into().ok()?)?;
        (block.start..=block.end)
            .contains(&target)
            .then_some(target)
    }

    /// Whether both jumps land at the same instruction, or among those that have taken its place.
    pub fn lead_to_same_place(&self, jumps: [&Item; 2], origin: Origin) -> bool {
        let [Some(a), Some(b)] = [0, 1].map(|side| self.target(side, jumps[side], origin)) else {
            return false;
        };
        let number = self.pair_at(0, a);
        if number != self.pair_at(1, b) {
            return false;
        }
        self.pairs
            .get(number)
            .is_none_or(|[in_a, in_b]| a.saturating_sub(in_a.start) == b.saturating_sub(in_b.start))
    }
}
