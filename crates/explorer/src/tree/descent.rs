//! The visitor that follows a path.

use packlens_cursor::{Exit, Meaning, Node, NodeKind, PathStack, Segment, Visit, Visitor};

/// One node on the way to another.
#[derive(Clone, Debug)]
pub(crate) struct Hop {
    pub path: String,
    /// Its place among its siblings.
    pub position: u32,
}

/// Why a path led nowhere.
#[derive(Clone, Debug)]
pub(crate) enum Miss {
    /// It starts with the name of no tree.
    NoTree,
    /// Reading has not got that far.
    Pending,
    /// It holds as far as `route`, with this many segments left.
    EndsAt { route: Vec<Hop>, left: usize },
}

impl Miss {
    pub fn nearest(self) -> Option<String> {
        if let Self::EndsAt { mut route, .. } = self {
            route.pop().map(|hop| hop.path)
        } else {
            None
        }
    }
}

/// Skips all that is off a path, and hands the node at its end to another visitor.
pub(super) struct Descent<'a> {
    remaining: &'a [&'a str],
    route: Vec<Hop>,
    siblings_passed: u32,
    found: bool,
    is_pending: bool,
    inner: &'a mut dyn Visitor,
}

impl<'a> Descent<'a> {
    pub fn new(segments: &'a [&'a str], inner: &'a mut dyn Visitor) -> Self {
        Self {
            remaining: segments,
            route: Vec::new(),
            siblings_passed: 0,
            found: false,
            is_pending: false,
            inner,
        }
    }

    /// The nodes from the root down to the one that was found.
    pub fn finish(self) -> Result<Vec<Hop>, Miss> {
        match (self.found, self.is_pending) {
            (true, _) => Ok(self.route),
            (false, true) => Err(Miss::Pending),
            (false, false) => Err(Miss::EndsAt {
                route: self.route,
                left: self.remaining.len(),
            }),
        }
    }

    fn next_index(&self) -> Option<u32> {
        self.remaining.first()?.parse().ok()
    }

    /// Takes the current node's segments off the path, if they are next. `12` may stand for
    /// `12/Name`.
    fn take(&mut self, stack: &PathStack) -> bool {
        let Segment { index, name } = stack.segment();
        if index.is_some() && index != self.next_index() {
            return false;
        }
        let rest = &self.remaining[usize::from(index.is_some())..];
        let is_named = name
            .zip(rest.first())
            .is_some_and(|(name, next)| name.eq_ignore_ascii_case(next));
        self.remaining = &rest[usize::from(is_named)..];
        is_named || index.is_some() || stack.depth() == 0
    }
}

impl Visitor for Descent<'_> {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        if !self.found {
            if !self.take(stack) {
                self.siblings_passed += 1;
                return Visit::Skip;
            }
            let passed = std::mem::take(&mut self.siblings_passed);
            self.route.push(Hop {
                path: stack.to_string(),
                position: stack.item().unwrap_or(passed),
            });
            self.found = self.remaining.is_empty();
        }
        match node.kind {
            _ if self.found => self.inner.enter(stack, node),
            // No item has the last place, so a list that is asked for a name jumps to its end.
            NodeKind::List { first_index } => Visit::EnterAt(
                self.next_index()
                    .map_or(u32::MAX, |index| index.saturating_sub(first_index)),
            ),
            _ => Visit::Enter,
        }
    }

    fn label(&mut self, label: &dyn Fn() -> Meaning) {
        if self.found {
            self.inner.label(label);
        }
    }

    fn remark(&mut self, remark: &dyn Fn() -> String) {
        if self.found {
            self.inner.remark(remark);
        }
    }

    fn leave(&mut self, stack: &PathStack, exit: Exit) -> bool {
        let is_off_route = stack.depth() >= self.route.len();
        self.is_pending = !exit.finished;
        (!self.found || self.inner.leave(stack, exit)) && is_off_route
    }
}
