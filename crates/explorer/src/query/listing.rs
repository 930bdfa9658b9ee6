//! Code as a disassembly: a line for each item of each list, indented by what it lies in.

use std::collections::HashSet;

use packlens_base::printable;
use packlens_cursor::limits::MAX_HIDDEN_LINES;
use packlens_cursor::{Exit, Meaning, Node, PathStack, Shape, Visit, Visitor};
use packlens_protocol::contents::Line;

use super::Reader;

/// Lists that their instruction's label spells out, unless it ends early.
const OPERAND_LISTS: [&str; 1] = ["Values"];
/// Bodies that follow another of the same instruction, and so need a line of their own.
const LATER_BODIES: [&str; 2] = ["CatchBody", "FinallyBody"];

#[derive(Default)]
struct Listing {
    lines: Vec<Line>,
    /// For each open node, the number of its line if it has one.
    open: Vec<Option<usize>>,
    /// The name of the list that began last.
    list: &'static str,
    /// Where hidden code starts that has been listed, and how many nodes were open when the outermost began.
    overlays: HashSet<u64>,
    hidden_from: Option<usize>,
    hidden_lines: usize,
}

impl Listing {
    fn innermost_line(&self) -> Option<&Line> {
        self.open.iter().rev().find_map(|number| self.lines.get((*number)?))
    }
}

impl Visitor for Listing {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        let is_spelled_out = || self.innermost_line().is_some_and(|line| !line.label.contains('…'));
        let (has_line, is_wanted) = match node.shape {
            Shape::List { .. } => {
                (LATER_BODIES.contains(&node.name), !(OPERAND_LISTS.contains(&node.name) && is_spelled_out()))
            }
            Shape::Overlay => (true, self.hidden_lines < MAX_HIDDEN_LINES && self.overlays.insert(node.start)),
            Shape::Record => (stack.item().is_some(), stack.item().is_some()),
            Shape::Leaf(ref leaf) => (stack.item().is_some() || leaf.class == packlens_cursor::Class::Unparsed, false),
        };
        match node.shape {
            Shape::Overlay => _ = self.hidden_from.get_or_insert(self.open.len()),
            Shape::List { .. } => self.list = node.name,
            _ => {}
        }
        let name = if node.name == "index" { self.list } else { node.name };
        let depth = self.innermost_line().map_or(0, |line| line.depth + 1);
        self.open.push(has_line.then_some(self.lines.len()));
        if has_line {
            let label =
                if let Shape::Leaf(_) = node.shape { super::Entry::new(stack, node).label.text } else { String::new() };
            self.lines.push(Line { offset: node.start / 8, depth, name: name.into(), label });
            self.hidden_lines += usize::from(self.hidden_from.is_some());
        }
        if is_wanted { Visit::Enter } else { Visit::Skip }
    }

    fn label(&mut self, label: &dyn Fn() -> Meaning) {
        if let Some(&Some(number)) = self.open.last() {
            self.lines[number].label = printable(&label().text);
        }
    }

    fn leave(&mut self, _: &PathStack, _: Exit) -> bool {
        self.open.pop();
        self.hidden_from.take_if(|&mut depth| depth == self.open.len());
        true
    }
}

impl Reader<'_> {
    /// The lines of the list or the item at `path`.
    pub fn listing(&mut self, path: &str) -> Vec<Line> {
        let mut listing = Listing::default();
        _ = self.descend(&self.segments(path), &mut listing);
        listing.lines
    }
}
