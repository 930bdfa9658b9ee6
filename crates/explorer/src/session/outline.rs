//! Which nodes are unfolded, and so which node each row of the tree shows.
//!
//! Only unfolded nodes are stored, each with its number of children. A list of millions costs one
//! of them.

use std::ops::Range;

use packlens_protocol::{Row, Rows};

use super::detail;
use super::filter::Filter;
use crate::document::Document;
use crate::tree::{Entry, Hop};

/// The trees' roots are the children of a branch that has no row.
#[derive(Default)]
pub(super) struct Outline {
    top: Branch,
    roots: Vec<String>,
    filter: Option<Filter>,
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
        if let Some(filter) = &mut self.filter {
            filter.refresh(document);
        }
        self.top
            .branches
            .retain_mut(|root| root.refresh(document, self.filter.as_ref()));
    }

    pub fn set_filter(&mut self, document: &mut Document, kind: Option<String>) {
        let Some(list) = document.main_list_path() else {
            return;
        };
        // The positions of the list's children are about to change.
        self.set_expanded(document, list, false);
        self.filter = kind.map(|kind| Filter::new(list, kind));
        self.refresh(document);
        self.set_expanded(document, list, true);
    }

    /// Unfolds all above the node at the end of `route`, and lifts a filter that hides it.
    pub fn reveal(&mut self, document: &mut Document, route: &[Hop]) {
        if self.positions(route).is_none() {
            self.set_filter(document, None);
        }
        self.set_route_expanded(document, &route[..route.len() - 1], true);
    }

    /// Returns whether the node exists.
    pub fn set_expanded(&mut self, document: &mut Document, path: &str, expanded: bool) -> bool {
        document
            .find(path)
            .map(|found| self.set_route_expanded(document, &found.route, expanded))
            .is_ok()
    }

    fn set_route_expanded(&mut self, document: &mut Document, route: &[Hop], expanded: bool) {
        let positions = self.positions(route).unwrap_or_default();
        let mut parent = &mut self.top;
        for (level, (hop, position)) in route.iter().zip(positions).enumerate() {
            let slot = match parent.slot(position) {
                Ok(slot) if !expanded && level + 1 == route.len() => {
                    return drop(parent.branches.remove(slot));
                }
                Ok(slot) => slot,
                Err(_) if !expanded => return,
                Err(slot) => {
                    let mut branch = Branch {
                        path: hop.path.clone(),
                        position,
                        ..Branch::default()
                    };
                    branch.refresh(document, self.filter.as_ref());
                    parent.branches.insert(slot, branch);
                    slot
                }
            };
            parent = &mut parent.branches[slot];
        }
    }

    /// The row of the node at the end of `route`, unless it is folded or filtered away.
    pub fn row_of(&self, route: &[Hop]) -> Option<u32> {
        let mut parent = Some(&self.top);
        let mut row = 0;
        for position in self.positions(route)? {
            let branch = parent?;
            let earlier = branch
                .branches
                .iter()
                .take_while(|sibling| sibling.position < position);
            row += 1 + position + earlier.map(Branch::rows_below).sum::<u32>();
            parent = branch
                .slot(position)
                .ok()
                .map(|slot| &branch.branches[slot]);
        }
        row.checked_sub(1)
    }

    pub fn rows(&self, document: &mut Document, wanted: Range<u32>) -> Rows {
        let filter = self.filter.as_ref().map(|filter| filter.kind.clone());
        let mut rows = Rows {
            total: self.top.rows_below(),
            first: wanted.start,
            rows: Vec::new(),
            filter,
        };
        self.top
            .add_rows(0, 0, &wanted, &mut rows.rows, &mut |parent, positions| {
                self.children(document, parent, positions)
            });
        rows
    }

    fn children(&self, document: &mut Document, parent: &str, positions: Range<u32>) -> Vec<Entry> {
        if parent.is_empty() {
            return positions
                .filter_map(|position| {
                    Some(document.find(&self.roots[position as usize]).ok()?.entry)
                })
                .collect();
        }
        let Some(mut reader) = document.reader(parent) else {
            return Vec::new();
        };
        match self.filter.as_ref().filter(|filter| parent == filter.list) {
            Some(filter) => positions
                .map(|position| filter.item(position))
                .flat_map(|item| reader.children(parent, item..item + 1))
                .collect(),
            None => reader.children(parent, positions),
        }
    }

    /// The place of each hop among the rows of its siblings, unless the filter hides one.
    fn positions(&self, route: &[Hop]) -> Option<Vec<u32>> {
        let root = self
            .roots
            .iter()
            .position(|root| route.first().is_some_and(|hop| hop.path == *root));
        let below = route.windows(2).map(|pair| match &self.filter {
            Some(filter) if pair[0].path == filter.list => filter.position(pair[1].position),
            _ => Some(pair[1].position),
        });
        [root.map(|root| root as u32)]
            .into_iter()
            .chain(below)
            .collect()
    }
}

impl Branch {
    /// Returns whether the node still exists.
    fn refresh(&mut self, document: &mut Document, filter: Option<&Filter>) -> bool {
        if self.is_finished {
            return true;
        }
        // Until all is read, a node may yet gain an overlay or a space, which are only known later.
        let is_all_read = document.reading_progress().is_none();
        let Some(Ok((entry, _))) = document
            .reader(&self.path)
            .map(|mut reader| reader.describe(&reader.segments(&self.path)))
        else {
            return false;
        };
        self.children = filter
            .filter(|filter| self.path == filter.list)
            .map_or(entry.children, Filter::count);
        self.is_finished = is_all_read;
        self.branches
            .retain_mut(|branch| branch.refresh(document, filter));
        true
    }

    fn slot(&self, position: u32) -> Result<usize, usize> {
        self.branches
            .binary_search_by_key(&position, |branch| branch.position)
    }

    fn rows_below(&self) -> u32 {
        self.children + self.branches.iter().map(Self::rows_below).sum::<u32>()
    }

    /// Adds the `wanted` rows among those below this node, the first of which is number `row`.
    fn add_rows(
        &self,
        depth: u32,
        mut row: u32,
        wanted: &Range<u32>,
        rows: &mut Vec<Row>,
        children: &mut dyn FnMut(&str, Range<u32>) -> Vec<Entry>,
    ) {
        // The children come in runs, each ended by an unfolded child or by the last one.
        let mut start = 0;
        for branch in self.branches.iter().map(Some).chain([None]) {
            let length = branch
                .map_or(self.children, |branch| branch.position + 1)
                .saturating_sub(start);
            let clamp = |wanted: u32| start + wanted.saturating_sub(row).min(length);
            let positions = clamp(wanted.start)..clamp(wanted.end);
            if !positions.is_empty() {
                rows.extend(
                    children(&self.path, positions.clone())
                        .iter()
                        .zip(positions)
                        .map(|(entry, position)| Row {
                            node: detail::node(entry),
                            depth,
                            severity: None,
                            position,
                            siblings: self.children,
                            expanded: (entry.children > 0 || entry.has_more)
                                .then(|| self.slot(position).is_ok()),
                        }),
                );
            }
            (start, row) = (start + length, row + length);
            if let Some(branch) = branch {
                branch.add_rows(depth + 1, row, wanted, rows, children);
                row += branch.rows_below();
            }
        }
    }
}
