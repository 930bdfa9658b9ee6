//! Reading two long lists a page at a time, and matching them in windows of bounded size.

use packlens_base::limits::MAX_MATCHED_ITEMS;
use packlens_format::diff::Role;

use super::alignment::{self, Edit};
use super::bytes::common_start;
use super::fields::Pair;
use super::items::{Extent, Item};
use super::{Step, Task};

/// Once this many units of each side are waiting, they are matched if hardly any of them differ.
const SMALL_WINDOW: usize = 2048;
const FEW_EDITS: usize = 16;

pub(super) struct ListReading {
    pair: Pair,
    /// The items that have been read and not yet matched.
    items: [Vec<Item>; 2],
    /// The number of each list's next item, until it ends.
    next: [Option<u32>; 2],
    /// The offset of that item.
    offsets: [usize; 2],
    is_first_window: bool,
    has_tried_small_window: bool,
}

impl ListReading {
    pub fn new(pair: Pair) -> Self {
        Self {
            offsets: pair.items.each_ref().map(|list| list.bytes().start),
            pair,
            items: Default::default(),
            next: [Some(0); 2],
            is_first_window: true,
            has_tried_small_window: false,
        }
    }

    fn role(&self) -> Role {
        self.pair.items[0].role
    }

    fn drop_common_start(&mut self) {
        // Jumps need all instructions, and outlines are judged by the share that is equal.
        if matches!(self.role(), Role::Code | Role::Outline) {
            return;
        }
        let [a, b] = &self.items;
        let count = a.iter().zip(b).take_while(|(a, b)| a.is_same(b)).count();
        for items in &mut self.items {
            items.drain(..count);
        }
    }

    /// The number and the offset of the first item of this side that has not been matched.
    fn first_unmatched(&self, side: usize) -> Option<(u32, usize)> {
        let waiting = &self.items[side];
        let offset = waiting
            .first()
            .map_or(self.offsets[side], |item| item.bytes().start);
        Some((self.next[side]?.checked_sub(waiting.len() as u32)?, offset))
    }

    /// Whether `edits` leave so little unmatched that a larger window would not do better.
    fn is_settled_by(&self, edits: &[Edit]) -> bool {
        let has_identity = |item: &Item| item.key.is_some_and(|key| key.is_identity);
        let [a, b] = &self.items;
        let shorter = a.len().min(b.len());
        let mut same = 0;
        for edit in edits {
            match *edit {
                Edit::Kept(in_a, in_b) => same += usize::from(a[in_a].is_same(&b[in_b])),
                // It may have moved far.
                Edit::Removed(in_a) if has_identity(&a[in_a]) => return false,
                Edit::Added(in_b) if has_identity(&b[in_b]) => return false,
                _ => {}
            }
        }
        same + FEW_EDITS >= shorter
    }
}

impl Step<'_> {
    pub(super) fn read_lists(&mut self, mut reading: Box<ListReading>) {
        let has_units = reading.role() == Role::Units;
        let waiting = reading.items[0].len().min(reading.items[1].len());
        if has_units && waiting == 0 {
            self.pass_equal_units(&mut reading);
        }
        if has_units
            && waiting >= SMALL_WINDOW
            && !reading.has_tried_small_window
            && reading.next != [None, None]
        {
            reading.has_tried_small_window = true;
            let edits = self.edits(&reading);
            if reading.is_settled_by(&edits) {
                return self.match_window(reading, &edits);
            }
        }
        let unread = (0..2)
            .filter_map(|side| Some((reading.items[side].len(), side, reading.next[side]?)))
            .filter(|&(count, ..)| count < MAX_MATCHED_ITEMS);
        if let Some((_, side, first)) = unread.min() {
            let (page, next) = self.read_items(&reading.pair, side, Extent::Children(first));
            if let Some(last) = page.last() {
                reading.offsets[side] = last.bytes().end;
            }
            reading.items[side].extend(page);
            reading.next[side] = next;
            reading.drop_common_start();
            self.push(Task::List(reading));
        } else if reading.next == [None, None] {
            self.match_children(&reading.pair, reading.items, reading.is_first_window);
        } else {
            let edits = self.edits(&reading);
            self.match_window(reading, &edits);
        }
    }

    fn edits(&self, reading: &ListReading) -> Vec<Edit> {
        let [a, b] = &reading.items;
        alignment::of_items([a, b], false, self.rules())
    }

    /// Goes on with the items up to the last equal pair. The rest may have partners in the next window.
    fn match_window(&mut self, mut reading: Box<ListReading>, edits: &[Edit]) {
        let mut items = std::mem::take(&mut reading.items);
        let matched = edits.iter().rev().find_map(|edit| match *edit {
            Edit::Kept(a, b) if items[0][a].is_same(&items[1][b]) => Some([a + 1, b + 1]),
            _ => None,
        });
        for (side, items) in items.iter_mut().enumerate() {
            let least = items.len().saturating_sub(MAX_MATCHED_ITEMS / 2);
            reading.items[side] = items.split_off(matched.unwrap_or_default()[side].max(least));
        }
        reading.is_first_window = false;
        reading.has_tried_small_window = false;
        let pair = reading.pair.clone();
        self.push(Task::List(reading));
        self.match_children(&pair, items, false);
    }

    /// Jumps to the units in which the bytes next differ. Millions of equal ones then cost little.
    fn pass_equal_units(&mut self, reading: &mut ListReading) -> Option<()> {
        let firsts = [reading.first_unmatched(0)?, reading.first_unmatched(1)?];
        let paths = &reading.pair.paths;
        let spaces = self.spaces(paths);
        let rest = |side: usize| {
            let last = reading.pair.items[side].bytes().end.checked_sub(1)?;
            spaces[side].get(firsts[side].1..last)
        };
        let equal = common_start(rest(0)?, rest(1)?);
        if equal < SMALL_WINDOW {
            return None;
        }
        let mut unit_at = |side: usize| {
            let mut reader = self.reader(side, &paths[side])?;
            let owner = reader.owner((firsts[side].1 + equal) as u64)?;
            let index = owner.strip_prefix(&paths[side])?.split('/').nth(1)?;
            let path = format!("{}/{index}", paths[side]);
            let (entry, _) = reader.describe(&reader.segments(&path)).ok()?;
            Some((index.parse::<u32>().ok()?, (entry.span.start / 8) as usize))
        };
        let units = [unit_at(0)?, unit_at(1)?];
        let passed = [0, 1].map(|side| units[side].0.checked_sub(firsts[side].0));
        let is_ahead = (0..2).all(|side| Some(units[side].0) > reading.next[side]);
        if is_ahead && passed[0] == passed[1] {
            reading.items = Default::default();
            reading.next = units.map(|(number, _)| Some(number));
            reading.offsets = units.map(|(_, offset)| offset);
        }
        Some(())
    }
}
