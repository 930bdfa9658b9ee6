//! The sink that follows a path.

use packlens_cursor::{Exit, Meaning, Node, Sink, Trail, Visit};
use packlens_protocol::path;

/// One node on the way to another.
#[derive(Clone, Debug)]
pub(crate) struct Hop {
    pub path: String,
    /// Its place among its siblings.
    pub position: u32,
}

/// Why a path led nowhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    /// Reading has not got that far.
    Pending,
    /// It ends at the node with this path.
    EndsAt(String),
}

/// Skips all that is off a path, and hands the node at its end to another sink.
pub(super) struct Descent<'a> {
    /// The segments still to be matched, last first.
    remaining: Vec<&'a str>,
    route: Vec<Hop>,
    siblings_passed: u32,
    found: bool,
    is_pending: bool,
    inner: &'a mut dyn Sink,
}

impl<'a> Descent<'a> {
    pub fn new(path: &'a str, inner: &'a mut dyn Sink) -> Self {
        let mut remaining: Vec<_> = path::segments(path).skip(1).collect();
        remaining.reverse();
        Self { remaining, route: Vec::new(), siblings_passed: 0, found: false, is_pending: false, inner }
    }

    /// The nodes from the root down to the one that was found.
    pub fn finish(mut self) -> Result<Vec<Hop>, Miss> {
        match self.found {
            true => Ok(self.route),
            false => {
                Err(self.route.pop().filter(|_| !self.is_pending).map_or(Miss::Pending, |hop| Miss::EndsAt(hop.path)))
            }
        }
    }

    fn next_index(&self) -> Option<u32> {
        self.remaining.last()?.parse().ok()
    }

    /// Takes the current node's segments off the path, if they are next. `12` may stand for `12/Name`.
    fn take(&mut self, trail: &Trail) -> bool {
        let segment = trail.segment();
        if segment.index.is_some() {
            if segment.index != self.next_index() {
                return false;
            }
            self.remaining.pop();
        }
        let named = |next: &mut &str| segment.name.is_some_and(|name| name.eq_ignore_ascii_case(next));
        self.remaining.pop_if(named).is_some() || segment.index.is_some() || trail.depth() == 0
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
            self.route.push(Hop { path: trail.to_string(), position: trail.segment().index.unwrap_or(passed) });
            self.found = self.remaining.is_empty();
        }
        // No item has the last index, so a list that is asked for a name jumps to its end.
        if self.found { self.inner.enter(trail, node) } else { Visit::EnterAt(self.next_index().unwrap_or(u32::MAX)) }
    }

    fn label(&mut self, trail: &Trail, label: &dyn Fn() -> Meaning) {
        if self.found {
            self.inner.label(trail, label);
        }
    }

    fn leave(&mut self, trail: &Trail, exit: Exit) -> bool {
        let is_off_route = trail.depth() >= self.route.len();
        self.is_pending = !exit.finished;
        (!self.found || self.inner.leave(trail, exit)) && is_off_route
    }
}
