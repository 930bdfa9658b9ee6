//! The cursor's position in the tree, and its path.

use std::fmt;

/// The nodes from the root of a space down to the current one. It displays as a path.
#[derive(Default)]
pub struct PathStack<'a> {
    pub(crate) space: &'a str,
    pub(crate) levels: Vec<Level>,
}

#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub name: &'static str,
    pub start: u64,
    pub children: Children,
    /// In a list, the index of the item that is being read.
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

/// The part of a path that names one node: `Name`, `12`, or `12/Name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    /// Its index, if it is an item of a list.
    pub index: Option<u32>,
    /// Its name, unless the path has only the index.
    pub name: Option<&'static str>,
}

impl<'a> PathStack<'a> {
    pub(crate) fn new(space: &'a str) -> Self {
        Self {
            space,
            levels: Vec::with_capacity(16),
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, name: &'static str, start: u64, children: Children) {
        self.levels.push(Level {
            name,
            start,
            children,
            item: 0,
        });
    }

    /// The number of ancestors of the current node.
    pub fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    /// The current node's index from 0, if it is an item of a list.
    pub fn item(&self) -> Option<u32> {
        let parent = self.levels.iter().rev().nth(1)?;
        (parent.children != Children::Named).then_some(parent.item)
    }

    /// The path segment of the current node. The root's is empty.
    pub fn segment(&self) -> Segment {
        match self.levels[..] {
            [.., parent, node] => Segment::of(parent, node),
            _ => Segment {
                index: None,
                name: None,
            },
        }
    }
}

impl Segment {
    fn of(parent: Level, node: Level) -> Self {
        Self {
            index: (parent.children != Children::Named)
                .then_some(parent.item + u32::from(parent.children == Children::NumberedFromOne)),
            name: matches!(
                parent.children,
                Children::Named | Children::NumberedAndNamed
            )
            .then_some(node.name),
        }
    }
}

impl fmt::Display for PathStack<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.space)?;
        for pair in self.levels.windows(2) {
            let Segment { index, name } = Segment::of(pair[0], pair[1]);
            if let Some(index) = index {
                write!(f, "/{index}")?;
            }
            if let Some(name) = name {
                write!(f, "/{name}")?;
            }
        }
        Ok(())
    }
}
