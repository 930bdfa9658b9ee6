//! Which nodes are unfolded, and so which node each row of the tree shows.
//!
//! Only unfolded nodes are stored, each with its number of children. A list of millions costs one of them.

use std::ops::Range;

use packlens_protocol::{Row, Rows};

use super::detail;
use crate::Document;
use crate::query::{Entry, Hop};

/// The trees' roots are the children of a branch that has no row.
#[derive(Default)]
pub(super) struct Outline {
    top: Branch,
    roots: Vec<String>,
}

/// An unfolded node.
#[derive(Default)]
struct Branch {
    path: String,
    position: u32,
    children: u32,
    is_finished: bool,
    /// Those of its children that are unfolded too, in order.
    branches: Vec<Branch>,
}

impl Outline {
    /// Recounts the children of nodes that were still being decoded.
    pub fn refresh(&mut self, document: &mut Document) {
        self.roots = document.roots();
        self.top.children = self.roots.len() as u32;
        self.top.branches.retain_mut(|root| root.refresh(document));
    }

    /// Returns whether the node exists.
    pub fn set_expanded(&mut self, document: &mut Document, path: &str, expanded: bool) -> bool {
        let Some(Ok((_, route))) = document.reader(path).map(|mut reader| reader.describe(path)) else { return false };
        let positions: Vec<_> = self.positions(&route).collect();
        let mut parent = &mut self.top;
        for (level, (hop, position)) in route.iter().zip(positions).enumerate() {
            let slot = match parent.slot(position) {
                Ok(slot) if !expanded && level + 1 == route.len() => {
                    parent.branches.remove(slot);
                    break;
                }
                Ok(slot) => slot,
                Err(_) if !expanded => break,
                Err(slot) => {
                    let mut branch = Branch { path: hop.path.clone(), position, ..Branch::default() };
                    branch.refresh(document);
                    parent.branches.insert(slot, branch);
                    slot
                }
            };
            parent = &mut parent.branches[slot];
        }
        true
    }

    /// The row of the node at the end of `route`, unless it is folded away.
    pub fn row_of(&self, route: &[Hop]) -> Option<u32> {
        let (mut parent, mut row) = (Some(&self.top), 0);
        for position in self.positions(route) {
            let branch = parent?;
            let earlier = branch.branches.iter().take_while(|sibling| sibling.position < position);
            row += 1 + position + earlier.map(Branch::rows_below).sum::<u32>();
            parent = branch.slot(position).ok().map(|slot| &branch.branches[slot]);
        }
        row.checked_sub(1)
    }

    pub fn rows(&self, document: &mut Document, wanted: Range<u32>) -> Rows {
        let mut rows = Rows { total: self.top.rows_below(), first: wanted.start, rows: Vec::new() };
        self.top.add_rows(0, &wanted, &mut rows.rows, &mut |parent, positions| match parent {
            "" => positions.filter_map(|position| describe(document, &self.roots[position as usize])).collect(),
            _ => document.reader(parent).map(|mut reader| reader.children(parent, positions)).unwrap_or_default(),
        });
        rows
    }

    /// A walk knows one tree, so the root's position has to come from here.
    fn positions(&self, route: &[Hop]) -> impl Iterator<Item = u32> {
        let root = self.roots.iter().position(|root| route.first().is_some_and(|hop| hop.path == *root));
        root.map(|root| root as u32).into_iter().chain(route.iter().skip(1).map(|hop| hop.position))
    }
}

impl Branch {
    /// Returns whether the node still exists.
    fn refresh(&mut self, document: &mut Document) -> bool {
        if !self.is_finished {
            let Some(entry) = describe(document, &self.path) else { return false };
            (self.children, self.is_finished) = (entry.children, entry.is_finished);
            self.branches.retain_mut(|branch| branch.refresh(document));
        }
        true
    }

    fn slot(&self, position: u32) -> Result<usize, usize> {
        self.branches.binary_search_by_key(&position, |branch| branch.position)
    }

    fn rows_below(&self) -> u32 {
        self.children + self.branches.iter().map(Self::rows_below).sum::<u32>()
    }

    /// Adds the `wanted` rows among those below this node, the first of which is number `row`.
    fn add_rows(
        &self,
        mut row: u32,
        wanted: &Range<u32>,
        rows: &mut Vec<Row>,
        children: &mut dyn FnMut(&str, Range<u32>) -> Vec<Entry>,
    ) {
        // The children come in runs, each ended by an unfolded child or by the last one.
        let mut start = 0;
        for branch in self.branches.iter().map(Some).chain([None]) {
            let length = branch.map_or(self.children, |branch| branch.position + 1).saturating_sub(start);
            let clamp = |wanted: u32| start + wanted.saturating_sub(row).min(length);
            let positions = clamp(wanted.start)..clamp(wanted.end);
            if !positions.is_empty() {
                rows.extend(children(&self.path, positions.clone()).iter().zip(positions).map(|(entry, position)| {
                    Row {
                        node: detail::node(entry),
                        depth: entry.depth as u32,
                        position,
                        siblings: self.children,
                        expanded: (entry.children > 0).then(|| self.slot(position).is_ok()),
                    }
                }));
            }
            (start, row) = (start + length, row + length);
            if let Some(branch) = branch {
                branch.add_rows(row, wanted, rows, children);
                row += branch.rows_below();
            }
        }
    }
}

fn describe(document: &mut Document, path: &str) -> Option<Entry> {
    document.reader(path)?.describe(path).ok().map(|(entry, _)| entry)
}
