//! Code as a disassembly: a line for each item of each list, indented by what it lies in.

use std::collections::HashSet;

use packlens_base::limits::MAX_HIDDEN_LINES;
use packlens_base::{Count, printable};
use packlens_cursor::{Class, Exit, Meaning, Node, NodeKind, PathStack, Visit, Visitor};
use packlens_format::{Listing, Tree, leaf_label};
use packlens_protocol::contents::ListingLine;

use crate::contents::ScriptCode;

/// Lists that their instruction's label spells out, unless it ends early.
const OPERAND_LISTS: [&str; 1] = ["Values"];
/// Bodies that follow another of the same instruction, and so need a line of their own.
const LATER_BODIES: [&str; 2] = ["CatchBody", "FinallyBody"];

pub(super) fn of(code: &ScriptCode, movie: &mut dyn Tree) -> Listing {
    let paths: Vec<_> = match code {
        ScriptCode::Actions(bytes) => {
            let list = |first: String| Some(first.rsplit_once('/')?.0.to_owned());
            movie
                .item_at(bytes.start)
                .and_then(list)
                .into_iter()
                .collect()
        }
        ScriptCode::Entries(offsets) => offsets
            .iter()
            .filter_map(|&offset| movie.item_at(offset))
            .collect(),
    };
    let mut listing = Listing::default();
    for path in paths {
        let mut disassembler = Disassembler::default();
        movie.visit(&path, &mut disassembler);
        listing.lines.append(&mut disassembler.lines);
        if disassembler.is_past_limit {
            let limit = Count(MAX_HIDDEN_LINES, "line");
            listing.omission = Some(format!(
                "Hidden code past the limit of {limit} is not listed."
            ));
        }
    }
    listing
}

#[derive(Default)]
struct Disassembler {
    lines: Vec<ListingLine>,
    /// For each open node, the number of its line if it has one.
    open: Vec<Option<usize>>,
    /// The name of the list that began last.
    list: &'static str,
    /// The start of each piece of hidden code that has been listed.
    hidden_starts: HashSet<u64>,
    /// How many nodes were open when the outermost hidden code began.
    hidden_from: Option<usize>,
    hidden_lines: usize,
    is_past_limit: bool,
}

impl Disassembler {
    fn innermost_line(&self) -> Option<&ListingLine> {
        self.open
            .iter()
            .rev()
            .find_map(|number| self.lines.get((*number)?))
    }

    fn has_line(stack: &PathStack, node: &Node) -> bool {
        match &node.kind {
            NodeKind::List { .. } => LATER_BODIES.contains(&node.name),
            NodeKind::Overlay => true,
            NodeKind::Record => stack.item().is_some(),
            NodeKind::Leaf(leaf) => stack.item().is_some() || leaf.class == Class::Unparsed,
        }
    }

    /// Takes note of `node`, and returns whether its children are listed.
    fn descends_into(&mut self, stack: &PathStack, node: &Node) -> bool {
        match node.kind {
            NodeKind::List { .. } => {
                self.list = node.name;
                let is_spelled_out = self
                    .innermost_line()
                    .is_some_and(|line| !line.label.contains('…'));
                !(OPERAND_LISTS.contains(&node.name) && is_spelled_out)
            }
            NodeKind::Overlay => {
                self.hidden_from.get_or_insert(self.open.len());
                let is_new = self.hidden_starts.insert(node.start);
                let has_room = self.hidden_lines < MAX_HIDDEN_LINES;
                self.is_past_limit |= is_new && !has_room;
                is_new && has_room
            }
            NodeKind::Record => stack.item().is_some(),
            NodeKind::Leaf(_) => false,
        }
    }
}

impl Visitor for Disassembler {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        let visit = if self.descends_into(stack, node) {
            Visit::Enter
        } else {
            Visit::Skip
        };
        if !Self::has_line(stack, node) {
            self.open.push(None);
            return visit;
        }
        let name = if node.name == "index" {
            self.list
        } else {
            node.name
        };
        let depth = self.innermost_line().map_or(0, |line| line.depth + 1);
        let label = if let NodeKind::Leaf(leaf) = &node.kind {
            printable(&leaf_label(leaf).text)
        } else {
            String::new()
        };
        self.open.push(Some(self.lines.len()));
        self.lines.push(ListingLine {
            offset: node.start / 8,
            depth,
            name: name.into(),
            label,
        });
        self.hidden_lines += usize::from(self.hidden_from.is_some());
        visit
    }

    fn label(&mut self, label: &dyn Fn() -> Meaning) {
        if let Some(&Some(number)) = self.open.last() {
            self.lines[number].label = printable(&label().text);
        }
    }

    fn leave(&mut self, _: &PathStack, _: Exit) -> bool {
        self.open.pop();
        self.hidden_from
            .take_if(|&mut depth| depth == self.open.len());
        true
    }
}
