//! Opening and closing the nodes that hold others, and telling the visitor of them.

use crate::stack::{Children, Step};
use crate::{Cursor, Exit, Meaning, Mode, Node, Parse, Shape, Stop, Visit};

/// How an open node was received.
#[derive(Clone, Copy)]
pub(crate) struct Opened {
    pub visit: Visit,
    announced: bool,
}

impl<P: Mode> Cursor<'_, P> {
    /// A record of named fields. It always runs, so it may return what it read.
    #[inline]
    pub fn group<T>(
        &mut self,
        name: &'static str,
        about: &'static str,
        body: impl FnOnce(&mut Self) -> Parse<T>,
    ) -> Parse<T> {
        let opened = self.open(name, about, Children::Named)?;
        let result = body(self);
        self.close(opened, result)
    }

    /// Sums up the innermost open node, for a row that is folded.
    #[inline]
    pub fn label<M: Into<Meaning>>(&mut self, label: impl Fn() -> M) {
        if let (true, Some(visitor)) = (self.is_heard(), &mut self.visitor) {
            visitor.label(&|| label().into());
        }
    }

    /// Says where the innermost open node stands among its siblings, such as in which frame.
    #[inline]
    pub fn remark(&mut self, remark: impl Fn() -> String) {
        if let (true, Some(visitor)) = (self.is_heard(), &mut self.visitor) {
            visitor.remark(&remark);
        }
    }

    #[inline(always)]
    pub(crate) fn open(&mut self, name: &'static str, about: &'static str, children: Children) -> Parse<Opened> {
        if !P::IS_HASTY {
            self.stack.push(name, self.position, children);
            self.nodes_opened = self.nodes_opened.wrapping_add(1);
        }
        if !self.is_heard() {
            return Ok(Opened { visit: Visit::Enter, announced: false });
        }
        self.careful()?.announce_container(about)
    }

    #[inline(always)]
    pub(crate) fn close<T>(&mut self, opened: Opened, result: Parse<T>) -> Parse<T> {
        if P::IS_HASTY {
            return result;
        }
        let goes_on = !opened.announced || self.careful()?.announce_exit(result.as_ref().err().copied());
        self.stack.steps.pop();
        if goes_on { result } else { Err(Stop::Done) }
    }
}

impl Cursor<'_> {
    #[inline(never)]
    fn announce_container(&mut self, about: &'static str) -> Parse<Opened> {
        let Step { name, start, children, .. } = self.stack.steps[self.stack.depth()];
        let shape = match children {
            Children::Named => Shape::Record,
            _ => Shape::List { first_index: u32::from(children == Children::NumberedFromOne) },
        };
        self.announce(&Node { name, about, start, shape })
    }

    #[inline(never)]
    pub(crate) fn announce(&mut self, node: &Node) -> Parse<Opened> {
        let visit = self.visitor.as_mut().map_or(Visit::Skip, |visitor| visitor.enter(&self.stack, node));
        match visit {
            Visit::Done => return Err(Stop::Done),
            Visit::Skip => self.set_muted(true),
            Visit::Enter | Visit::EnterAt(_) => {}
        }
        Ok(Opened { visit, announced: true })
    }

    /// Only for a walk that has a visitor, and has reached its window.
    fn set_muted(&mut self, muted: bool) {
        (self.muted, self.listening) = (muted, !muted);
        self.update_limit();
    }

    #[inline(never)]
    fn announce_exit(&mut self, stop: Option<Stop>) -> bool {
        self.set_muted(false);
        let items = self.stack.steps.last().map_or(0, |step| step.item);
        let exit = Exit { end: self.position, items, finished: stop != Some(Stop::Paused) };
        stop != Some(Stop::Done) && self.visitor.as_mut().is_some_and(|visitor| visitor.leave(&self.stack, exit))
    }
}
