//! The sink that follows a path.

use packlens_cursor::{Exit, Meaning, Node, Segment, Shape, Sink, Trail, Visit};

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
        if let Self::EndsAt { mut route, .. } = self { route.pop().map(|hop| hop.path) } else { None }
    }
}

/// Skips all that is off a path, and hands the node at its end to another sink.
pub(super) struct Descent<'a> {
    remaining: &'a [&'a str],
    route: Vec<Hop>,
    siblings_passed: u32,
    found: bool,
    is_pending: bool,
    inner: &'a mut dyn Sink,
}

impl<'a> Descent<'a> {
    pub fn new(segments: &'a [&'a str], inner: &'a mut dyn Sink) -> Self {
        Self { remaining: segments, route: Vec::new(), siblings_passed: 0, found: false, is_pending: false, inner }
    }

    /// The nodes from the root down to the one that was found.
    pub fn finish(self) -> Result<Vec<Hop>, Miss> {
        match (self.found, self.is_pending) {
            (true, _) => Ok(self.route),
            (false, true) => Err(Miss::Pending),
            (false, false) => Err(Miss::EndsAt { route: self.route, left: self.remaining.len() }),
        }
    }

    fn next_index(&self) -> Option<u32> {
        self.remaining.first()?.parse().ok()
    }

    /// Takes the current node's segments off the path, if they are next. `12` may stand for `12/Name`.
    fn take(&mut self, trail: &Trail) -> bool {
        let Segment { index, name } = trail.segment();
        if index.is_some() && index != self.next_index() {
            return false;
        }
        let rest = &self.remaining[usize::from(index.is_some())..];
        let is_named = name.zip(rest.first()).is_some_and(|(name, next)| name.eq_ignore_ascii_case(next));
        self.remaining = &rest[usize::from(is_named)..];
        is_named || index.is_some() || trail.depth() == 0
    }
}

impl Sink for Descent<'_> {
    fn enter(&mut self, trail: &Trail, node: &Node) -> Visit {
        if !self.found {
            if !self.take(trail) {
                self.siblings_passed += 1;
                return Visit::Skip;
            }
            let passed = std::mem::take(&mut self.siblings_passed);
            self.route.push(Hop { path: trail.to_string(), position: trail.item().unwrap_or(passed) });
            self.found = self.remaining.is_empty();
        }
        match node.shape {
            _ if self.found => self.inner.enter(trail, node),
            // No item has the last place, so a list that is asked for a name jumps to its end.
            Shape::List { first_index } => {
                Visit::EnterAt(self.next_index().map_or(u32::MAX, |index| index.saturating_sub(first_index)))
            }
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

    fn leave(&mut self, trail: &Trail, exit: Exit) -> bool {
        let is_off_route = trail.depth() >= self.route.len();
        self.is_pending = !exit.finished;
        (!self.found || self.inner.leave(trail, exit)) && is_off_route
    }
}
