//! Where the items of a list lie.

use std::ops::Range;

use packlens_cursor::{Exit, Node, PathStack, Visit, Visitor};

use super::Reader;

/// The kind and the bytes of a list item.
pub(crate) struct Extent {
    pub name: &'static str,
    pub bytes: Range<u64>,
}

struct Extents {
    positions: Range<u32>,
    is_inside: bool,
    open: Option<(&'static str, u64)>,
    found: Vec<Extent>,
}

impl Visitor for Extents {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        match stack.item() {
            _ if !std::mem::replace(&mut self.is_inside, true) => {
                return Visit::EnterAt(self.positions.start);
            }
            Some(item) if item >= self.positions.end => return Visit::Done,
            item => {
                self.open = item
                    .filter(|item| self.positions.contains(item))
                    .map(|_| (node.name, node.start / 8));
            }
        }
        Visit::Skip
    }

    fn leave(&mut self, _: &PathStack, exit: Exit) -> bool {
        self.found
            .extend(self.open.take().map(|(name, start)| Extent {
                name,
                bytes: start..exit.end / 8,
            }));
        true
    }
}

impl Reader<'_> {
    /// Those of the items with these positions, in the list at `path`.
    pub fn extents(&mut self, path: &str, positions: Range<u32>) -> Vec<Extent> {
        let mut extents = Extents {
            positions,
            is_inside: false,
            open: None,
            found: Vec::new(),
        };
        _ = self.descend(&self.segments(path), &mut extents);
        extents.found
    }
}
