//! Opening and closing the nodes that have children, and passing them to the visitor.

use crate::stack::{Children, Level};
use crate::{Cursor, Exit, Meaning, Mode, Node, NodeKind, Parse, Stop, Visit};

/// The visitor's response to an open node.
#[derive(Clone, Copy)]
pub(crate) struct Opened {
    pub visit: Visit,
    was_visited: bool,
}

impl<M: Mode> Cursor<'_, M> {
    /// Reads a record of named fields. `body` always runs, so it can return a value.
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

    /// Sets the label of the innermost open node: a summary for its row in the tree.
    #[inline]
    pub fn label<T: Into<Meaning>>(&mut self, label: impl Fn() -> T) {
        if self.is_visited()
            && let Some(visitor) = &mut self.visitor
        {
            visitor.label(&|| label().into());
        }
    }

    /// Adds a note on the innermost open node's context, such as the frame that a tag belongs to.
    #[inline]
    pub fn remark(&mut self, remark: impl Fn() -> String) {
        if self.is_visited()
            && let Some(visitor) = &mut self.visitor
        {
            visitor.remark(&remark);
        }
    }

    #[inline(always)]
    pub(crate) fn open(
        &mut self,
        name: &'static str,
        about: &'static str,
        children: Children,
    ) -> Parse<Opened> {
        if !M::IS_FAST {
            self.stack.push(name, self.position, children);
            self.nodes_opened = self.nodes_opened.wrapping_add(1);
        }
        if !self.is_visited() {
            return Ok(Opened {
                visit: Visit::Enter,
                was_visited: false,
            });
        }
        self.full()?.enter_container(about)
    }

    #[inline(always)]
    pub(crate) fn close<T>(&mut self, opened: Opened, result: Parse<T>) -> Parse<T> {
        if M::IS_FAST {
            return result;
        }
        let continues =
            !opened.was_visited || self.full()?.leave_node(result.as_ref().err().copied());
        self.stack.levels.pop();
        if continues { result } else { Err(Stop::Done) }
    }
}

impl Cursor<'_> {
    #[inline(never)]
    fn enter_container(&mut self, about: &'static str) -> Parse<Opened> {
        let Level {
            name,
            start,
            children,
            ..
        } = self.stack.levels[self.stack.depth()];
        let kind = match children {
            Children::Named => NodeKind::Record,
            _ => NodeKind::List {
                first_index: u32::from(children == Children::NumberedFromOne),
            },
        };
        self.enter_node(&Node {
            name,
            about,
            start,
            kind,
        })
    }

    #[inline(never)]
    pub(crate) fn enter_node(&mut self, node: &Node) -> Parse<Opened> {
        let visit = self
            .visitor
            .as_mut()
            .map_or(Visit::Skip, |visitor| visitor.enter(&self.stack, node));
        match visit {
            Visit::Done => return Err(Stop::Done),
            Visit::Skip => self.set_skipping(true),
            Visit::Enter | Visit::EnterAt(_) => {}
        }
        Ok(Opened {
            visit,
            was_visited: true,
        })
    }

    /// Only for a walk that has a visitor, and has reached its window.
    fn set_skipping(&mut self, is_skipping: bool) {
        self.is_skipping = is_skipping;
        self.is_visiting = !is_skipping;
        self.update_limit();
    }

    #[inline(never)]
    fn leave_node(&mut self, stop: Option<Stop>) -> bool {
        self.set_skipping(false);
        let items = self.stack.levels.last().map_or(0, |level| level.item);
        let exit = Exit {
            end: self.position,
            items,
            finished: stop != Some(Stop::Paused),
        };
        stop != Some(Stop::Done)
            && self
                .visitor
                .as_mut()
                .is_some_and(|visitor| visitor.leave(&self.stack, exit))
    }
}
