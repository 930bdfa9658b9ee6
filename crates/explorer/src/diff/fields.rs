//! Comparing two trees of fields, from the root down to the leaves that differ.
//!
//! A unit is a part that has tables of its own, such as a tag, or else the root. It is compared by
//! its stored values first, and again in another [`Mode`] if that turns out to be the wrong one.

use std::rc::Rc;

use packlens_format::diff::{DiffRules, Origin, Role};
use packlens_protocol::diff::Part;

use super::alignment::{self, Edit};
use super::items::{self, Extent, Form, Item, Mode};
use super::jumps::CodeMap;
use super::lists::ListReading;
use super::runs::{MANY_PLACES, RECOMPRESSED};
use super::{Step, Task, parts};

/// A node up to this size is read with all its levels at once.
const SMALL_BYTES: usize = 8 << 10;
/// How many equal children one step passes.
const EDITS_IN_A_STEP: usize = 4096;
/// If only dependent fields of a unit differ, and more than this many, they are one change.
const MAX_DEPENDENT_CHANGES: usize = 8;
/// A unit without code or units is one change if it has more than this many.
const MAX_CHANGES_IN_A_UNIT: usize = 32;
/// An outline with fewer items than this is always compared item by item.
const MIN_REDRAWN_ITEMS: usize = 8;

const STORED_DIFFERENTLY: &str = "stored differently, as with other lengths, widths or indexes";

/// A node of A and its partner in B.
#[derive(Clone)]
pub(super) struct Pair {
    pub paths: [String; 2],
    pub items: [Item; 2],
    /// The block of code that they lie in.
    pub code: Option<Rc<CodeMap>>,
}

pub(super) struct Unit {
    pair: Pair,
    mode: Mode,
    /// How many tasks and changes there were before it.
    tasks: usize,
    changes: usize,
    last_code: Option<Rc<CodeMap>>,
    /// Whether each of its changes is worth a line, however many there are.
    is_listed_in_full: bool,
}

/// The children of a pair, and what has yet to be done with them.
pub(super) struct Children {
    paths: [String; 2],
    items: [Vec<Item>; 2],
    edits: std::vec::IntoIter<Edit>,
    is_unordered: bool,
    code: Option<Rc<CodeMap>>,
}

impl Step<'_> {
    pub(super) fn rules(&self) -> &'static DiffRules {
        let format = self.documents[0].file.format();
        format.map_or(&DiffRules::NONE, |format| format.diff_rules())
    }

    pub(super) fn mode(&self) -> Mode {
        self.state
            .units
            .last()
            .map_or(Mode::Stored, |unit| unit.mode)
    }

    /// Compares two parts whose bytes differ. That always gives at least one change.
    pub(super) fn compare_unit(&mut self, pair: Pair) {
        self.state.units.push(Unit {
            is_listed_in_full: pair.items[0].name.is_empty(),
            pair,
            mode: Mode::Stored,
            tasks: self.state.tasks.len(),
            changes: self.state.changes.len(),
            last_code: None,
        });
        self.restart_unit(if self.state.shows_all {
            Mode::Exact
        } else {
            Mode::Stored
        });
    }

    /// Drops all that has been found or planned in the innermost unit, and compares it in `mode`.
    fn restart_unit(&mut self, mode: Mode) {
        let Some(unit) = self.state.units.last_mut() else {
            return;
        };
        unit.mode = mode;
        self.state.tasks.truncate(unit.tasks);
        self.state.changes.truncate(unit.changes);
        self.state.tasks.extend([Task::EndUnit, Task::BeginUnit]);
    }

    pub(super) fn begin_unit(&mut self) {
        if let Some(unit) = self.state.units.last() {
            self.descend(unit.pair.clone());
        }
    }

    /// Keeps the innermost unit from being summarised for its number of changes.
    pub(super) fn list_unit_in_full(&mut self) {
        if let Some(unit) = self.state.units.last_mut() {
            unit.is_listed_in_full = true;
        }
    }

    /// The note for the innermost unit, if it has so many changes that one stands for all.
    fn summary(&self) -> Option<&'static str> {
        let unit = self.state.units.last().filter(|_| !self.state.shows_all)?;
        let count = self.state.changes.len() - unit.changes;
        if unit.mode == Mode::Exact {
            (count > MAX_DEPENDENT_CHANGES).then_some(STORED_DIFFERENTLY)
        } else {
            (count > MAX_CHANGES_IN_A_UNIT && !unit.is_listed_in_full).then_some(MANY_PLACES)
        }
    }

    pub(super) fn end_unit(&mut self) {
        let count = self.state.changes.len();
        let has_none = self
            .state
            .units
            .last()
            .is_some_and(|unit| unit.changes == count);
        if has_none && self.mode() != Mode::Exact {
            return self.restart_unit(Mode::Exact);
        }
        let summary = self.summary().or(has_none.then_some(STORED_DIFFERENTLY));
        if let Some(unit) = self.state.units.pop()
            && summary.is_some()
        {
            self.state.tasks.truncate(unit.tasks);
            self.state.changes.truncate(unit.changes);
            self.report_pair(&unit.pair, summary);
        }
    }

    pub(super) fn read_items(
        &mut self,
        pair: &Pair,
        side: usize,
        extent: Extent,
    ) -> (Vec<Item>, Option<u32>) {
        let mode = self.mode();
        let rules = self.rules();
        let path = &pair.paths[side];
        let read =
            |mut reader| items::read(&mut reader, path, &pair.items[side], extent, mode, rules);
        self.reader(side, path).map(read).unwrap_or_default()
    }

    /// Goes on with the children of two records or two lists.
    fn descend(&mut self, mut pair: Pair) {
        let is_small = pair
            .items
            .iter()
            .all(|item| item.bytes().len() <= SMALL_BYTES);
        let children = match pair.items.each_mut().map(|item| item.children.take()) {
            [Some(a), Some(b)] => [a, b],
            _ if is_small => [0, 1].map(|side| self.read_items(&pair, side, Extent::Whole).0),
            _ if pair.items[0].form == Form::List => {
                return self.push(Task::List(Box::new(ListReading::new(pair))));
            }
            _ => [0, 1].map(|side| self.read_items(&pair, side, Extent::Children(0)).0),
        };
        self.match_children(&pair, children, true);
    }

    /// Matches `items`, which are all the children of `pair` or a part of them.
    pub(super) fn match_children(&mut self, pair: &Pair, items: [Vec<Item>; 2], is_all: bool) {
        let slices = [&items[0][..], &items[1][..]];
        let Item { form, role, .. } = pair.items[0];
        let is_unordered = role == Role::Table;
        if matches!(role, Role::Table | Role::Code | Role::Units) {
            self.list_unit_in_full();
        }
        let edits = if form == Form::Record {
            alignment::of_fields(slices, self.rules())
        } else if !is_unordered || self.mode() == Mode::Resolved {
            alignment::of_items(slices, is_unordered, self.rules())
        } else if alignment::is_renumbered(slices) {
            return self.restart_unit(Mode::Resolved);
        } else {
            (0..items[0].len())
                .map(|own| Edit::Kept(own, own))
                .collect()
        };
        if role == Role::Outline && is_all && is_redrawn(slices, &edits) {
            return self.report_pair(pair, Some("most of it differs"));
        }
        let mut code = pair.code.clone();
        if role == Role::Code {
            code = Some(Rc::new(CodeMap::new(slices, &edits)));
            if let Some(unit) = self.state.units.last_mut() {
                unit.last_code.clone_from(&code);
            }
        }
        self.push(Task::Children(Box::new(Children {
            paths: pair.paths.clone(),
            items,
            edits: edits.into_iter(),
            is_unordered,
            code,
        })));
    }

    /// Passes over equal children, and handles the first that differs.
    pub(super) fn compare_children(&mut self, mut children: Box<Children>) {
        if self.summary().is_some() {
            return self.end_unit();
        }
        for _ in 0..EDITS_IN_A_STEP {
            let (a, b, is_moved) = match children.edits.next() {
                None => return,
                Some(Edit::Removed(a)) => return self.report_single(children, 0, a),
                Some(Edit::Added(b)) => return self.report_single(children, 1, b),
                Some(Edit::Kept(a, b)) => (a, b, false),
                Some(Edit::Moved(a, b)) => (a, b, !children.is_unordered),
            };
            let items = [&children.items[0][a], &children.items[1][b]];
            let is_same = self.is_same(items, children.code.as_deref());
            if is_same && !is_moved {
                continue;
            }
            let items = [(0, a), (1, b)].map(|(side, position)| {
                let item = &mut children.items[side][position];
                let children = item.children.take();
                Item {
                    children,
                    ..item.clone()
                }
            });
            let pair = Pair {
                paths: [0, 1].map(|side| items[side].path_under(&children.paths[side])),
                items,
                code: children.code.clone(),
            };
            self.push(Task::Children(children));
            if is_moved {
                self.report_pair(&pair, Some("moved"));
            }
            if !is_same {
                self.compare_pair(pair);
            }
            return;
        }
        self.push(Task::Children(children));
    }

    fn is_same(&self, [a, b]: [&Item; 2], code: Option<&CodeMap>) -> bool {
        match a.role {
            // Its handlers need to know where its instructions lie, even if those are the same.
            Role::Code => false,
            _ if a.is_same(b) => true,
            Role::SpaceSize => a.form == b.form,
            Role::Jump(origin) => {
                let last = || self.state.units.last()?.last_code.as_deref();
                let code = if origin == Origin::Code { last() } else { code };
                code.is_some_and(|code| code.lead_to_same_place([a, b], origin))
            }
            _ => false,
        }
    }

    fn compare_pair(&mut self, pair: Pair) {
        match pair.items.each_ref().map(|item| item.form) {
            [Form::Record, Form::Record] if pair.items[0].is_unit => self.compare_unit(pair),
            [Form::Record, Form::Record] | [Form::List, Form::List] => self.descend(pair),
            [Form::Bytes, Form::Bytes] => self.compare_data(&pair),
            [Form::Stream, Form::Stream] => {
                let [a, b] = &mut self.documents;
                let outputs = a.reader(&pair.paths[0]).zip(b.reader(&pair.paths[1]));
                let is_recompressed =
                    outputs.is_some_and(|(a, b)| a.tree.space.bytes == b.tree.space.bytes);
                self.report_pair(&pair, is_recompressed.then_some(RECOMPRESSED));
            }
            _ => self.report_pair(&pair, None),
        }
    }

    pub(super) fn part(&mut self, side: usize, path: &str, item: &Item) -> Option<Part> {
        Some(parts::of_field(
            &mut self.reader(side, path)?,
            path,
            item.bits.clone(),
        ))
    }

    pub(super) fn parts(&mut self, pair: &Pair) -> [Option<Part>; 2] {
        [0, 1].map(|side| self.part(side, &pair.paths[side], &pair.items[side]))
    }

    fn report_pair(&mut self, pair: &Pair, note: Option<&str>) {
        let parts = self.parts(pair);
        self.report(parts, note);
    }

    /// Reports a child that only this `side` has.
    fn report_single(&mut self, children: Box<Children>, side: usize, position: usize) {
        let item = &children.items[side][position];
        let mut parts = [None, None];
        parts[side] = self.part(side, &item.path_under(&children.paths[side]), item);
        self.report(parts, None);
        self.push(Task::Children(children));
    }
}

/// Whether less than half of a long list has stayed as it was.
fn is_redrawn([a, b]: [&[Item]; 2], edits: &[Edit]) -> bool {
    let is_kept =
        |edit: &&Edit| matches!(**edit, Edit::Kept(in_a, in_b) if a[in_a].is_same(&b[in_b]));
    let longest = a.len().max(b.len());
    longest >= MIN_REDRAWN_ITEMS && 2 * edits.iter().filter(is_kept).count() < longest
}
