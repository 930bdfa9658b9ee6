//! A whole tree, parents first, in bounded memory.

use std::ops::ControlFlow;

use packlens_cursor::{Exit, Index, Meaning, Node, Observer, PathStack, Visit, Visitor, walk};

use super::collector::Collector;
use super::descent::Descent;
use super::{Entry, Reader};

const BATCH: usize = 4096;

/// A node's label and size are only known at its end, so entries wait in a batch. Those that are
/// still open when the batch is full are looked up on the side.
struct Dump<'a> {
    collector: Collector,
    flow: ControlFlow<()>,
    look_up: &'a mut dyn FnMut(&str) -> Option<Entry>,
    visit: &'a mut dyn FnMut(&Entry) -> ControlFlow<()>,
}

impl Dump<'_> {
    fn flush(&mut self) -> ControlFlow<()> {
        self.collector.open.fill(None);
        for entry in self.collector.entries.drain(..) {
            if entry.is_finished && entry.depth > 0 {
                (self.visit)(&entry)?;
            } else {
                (self.visit)(&(self.look_up)(&entry.path).unwrap_or(entry))?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl Visitor for Dump<'_> {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        self.collector.enter(stack, node)
    }

    fn label(&mut self, label: &dyn Fn() -> Meaning) {
        self.collector.label(label);
    }

    fn remark(&mut self, remark: &dyn Fn() -> String) {
        self.collector.remark(remark);
    }

    fn leave(&mut self, stack: &PathStack, exit: Exit) -> bool {
        self.collector.leave(stack, exit);
        let is_due = self.collector.entries.len() >= BATCH || self.collector.open.is_empty();
        if is_due {
            self.flow = self.flush();
        }
        self.flow.is_continue()
    }
}

impl Reader<'_> {
    pub fn dump(
        &mut self,
        path: &str,
        visit: &mut dyn FnMut(&Entry) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let tree = self.tree.clone();
        let horizon = self.horizon;
        let segments = self.segments(path);
        let look_up = &mut |path: &str| {
            self.describe(&self.segments(path))
                .ok()
                .map(|(entry, _)| entry)
        };
        let collector = Collector::new(usize::MAX, 0..u32::MAX);
        let mut dump = Dump {
            collector,
            flow: ControlFlow::Continue(()),
            look_up,
            visit,
        };
        let visitor = Observer::Visitor(&mut Descent::new(&segments, &mut dump));
        walk(
            tree.space,
            0..horizon,
            &mut Index::default(),
            visitor,
            &*tree.parser,
        );
        dump.flow
    }
}
