//! The visitor that turns nodes into entries.

use std::ops::Range;

use packlens_cursor::{Exit, Meaning, Node, NodeKind, PathStack, Visit, Visitor};

use super::Entry;

/// Collects the first node that it meets, and some levels under it.
pub(super) struct Collector {
    pub entries: Vec<Entry>,
    /// For each open node, where its entry is, if it has one.
    pub open: Vec<Option<usize>>,
    levels: usize,
    /// Which children of the first node are wanted.
    positions: Range<u32>,
}

impl Collector {
    pub fn new(levels: usize, positions: Range<u32>) -> Self {
        Self {
            entries: Vec::new(),
            open: Vec::new(),
            levels,
            positions,
        }
    }

    fn innermost(&mut self) -> Option<&mut Entry> {
        self.entries.get_mut((*self.open.last()?)?)
    }
}

impl Visitor for Collector {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        let level = self.open.len();
        let counted = self.innermost().map_or(0, |parent| {
            parent.children += 1;
            parent.children - 1
        });
        let position = stack.item().unwrap_or(counted);
        if level == 1 && position >= self.positions.end {
            return Visit::Done;
        }
        if level > self.levels || level == 1 && position < self.positions.start {
            self.open.push(None);
            return Visit::Skip;
        }

        self.open.push(Some(self.entries.len()));
        self.entries.push(Entry::new(stack, node));
        match node.kind {
            // A list says how many items it has even when it is skipped.
            NodeKind::List { .. } if level == self.levels => Visit::Skip,
            NodeKind::List { .. } if level == 0 => Visit::EnterAt(self.positions.start),
            // One overlay can lead to the next without end, so each is taken only when it is asked
            // for.
            NodeKind::Overlay if level > 0 => Visit::Skip,
            _ => Visit::Enter,
        }
    }

    fn remark(&mut self, remark: &dyn Fn() -> String) {
        if let Some(entry) = self.innermost() {
            entry.remark = remark();
        }
    }

    fn label(&mut self, label: &dyn Fn() -> Meaning) {
        if let Some(entry) = self.innermost() {
            entry.set_label(label());
        }
    }

    fn leave(&mut self, _: &PathStack, exit: Exit) -> bool {
        if let Some(entry) = self.innermost() {
            entry.finish(exit);
        }
        self.open.pop();
        true
    }
}
