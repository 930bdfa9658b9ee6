//! Where the cursor is in the tree, and the path that says so.

use std::fmt;

/// The nodes from the root of a space down to the current one. It displays as a path.
#[derive(Default)]
pub struct PathStack<'a> {
    space: &'a str,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub name: &'static str,
    pub start: u64,
    pub children: Children,
    /// In a list, the place of the item being read.
    pub item: u32,
}

/// How a node's children appear in paths.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Children {
    Named,
    Numbered,
    NumberedFromOne,
    NumberedAndNamed,
}

/// What one node adds to a path: `Name`, `12`, or `12/Name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    /// Its index, if it is an item of a list.
    pub index: Option<u32>,
    /// Its name, unless the index says it all.
    pub name: Option<&'static str>,
}

impl<'a> PathStack<'a> {
    pub(crate) fn new(space: &'a str) -> Self {
        Self { space, steps: Vec::with_capacity(16) }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, name: &'static str, start: u64, children: Children) {
        self.steps.push(Step { name, start, children, item: 0 });
    }

    /// How many nodes lie above the current one. The root is at 0.
    pub fn depth(&self) -> usize {
        self.steps.len() - 1
    }

    /// The current node's place in its list, from 0, if it is an item of one.
    pub fn item(&self) -> Option<u32> {
        let parent = self.steps.iter().rev().nth(1)?;
        (parent.children != Children::Named).then_some(parent.item)
    }

    /// What the current node adds to the path. The root adds nothing.
    pub fn segment(&self) -> Segment {
        match self.steps[..] {
            [.., parent, node] => Segment::of(parent, node),
            _ => Segment { index: None, name: None },
        }
    }
}

impl Segment {
    fn of(parent: Step, node: Step) -> Self {
        Self {
            index: (parent.children != Children::Named)
                .then_some(parent.item + u32::from(parent.children == Children::NumberedFromOne)),
            name: matches!(parent.children, Children::Named | Children::NumberedAndNamed).then_some(node.name),
        }
    }
}

impl fmt::Display for PathStack<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.space)?;
        for pair in self.steps.windows(2) {
            let Segment { index, name } = Segment::of(pair[0], pair[1]);
            index.map_or(Ok(()), |index| write!(f, "/{index}"))?;
            name.map_or(Ok(()), |name| write!(f, "/{name}"))?;
        }
        Ok(())
    }
}
