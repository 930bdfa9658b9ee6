//! Code as a disassembly: a line for each item of each list, indented by what it lies in.

use packlens_base::printable;
use packlens_cursor::{Class, Exit, Meaning, Node, NodeKind, PathStack, Visit, Visitor};
use packlens_format::{Listing, Tree, leaf_label};
use packlens_protocol::contents::ListingLine;

use crate::Catalog;
use crate::contents::ScriptCode;
use crate::flow::{Flows, OVERLAY};

/// The lists that hold the linear sweep of a script and of a method.
const CODE_LISTS: [&str; 2] = ["Actions", "code"];
/// Lists that their instruction's label spells out, unless it ends early.
const OPERAND_LISTS: [&str; 1] = ["Values"];
/// Bodies that follow another of the same instruction, and so need a line of their own.
const LATER_BODIES: [&str; 2] = ["CatchBody", "FinallyBody"];

pub(super) fn of(code: &ScriptCode, catalog: &Catalog, movie: &mut dyn Tree) -> Listing {
    let flows = &catalog.flows;
    let paths: Vec<_> = match code {
        ScriptCode::Actions(bytes) => {
            let path = |first_action: String| {
                let (list, _) = first_action.rsplit_once('/')?;
                if !is_obfuscated(flows, bytes.start as u64) {
                    return Some(list.to_owned());
                }
                Some(format!("{}/{OVERLAY}", list.rsplit_once('/')?.0))
            };
            Vec::from_iter(movie.item_at(bytes.start).and_then(path))
        }
        ScriptCode::Entries(offsets) => offsets
            .iter()
            .filter_map(|&offset| movie.item_at(offset))
            .collect(),
    };
    let mut disassembler = Disassembler {
        flows,
        lines: Vec::new(),
        open: Vec::new(),
        list: "",
        overlay_from: None,
        is_past_limit: false,
    };
    for path in paths {
        disassembler.open.clear();
        disassembler.overlay_from = None;
        movie.visit(&path, &mut disassembler);
    }
    let omission = "Hidden code past the limit is not listed.";
    Listing {
        lines: disassembler.lines,
        omission: disassembler.is_past_limit.then(|| omission.to_owned()),
    }
}

/// Whether the code at `start` is listed from its overlay, and not from the linear sweep.
fn is_obfuscated(flows: &Flows, start: u64) -> bool {
    flows
        .get(start)
        .is_some_and(|flow| flow.differs_from_sweep())
}

struct Disassembler<'f> {
    flows: &'f Flows,
    lines: Vec<ListingLine>,
    open: Vec<OpenNode>,
    /// The name of the list that began last.
    list: &'static str,
    /// How many nodes were open when the overlay of the control flow began.
    overlay_from: Option<usize>,
    is_past_limit: bool,
}

#[derive(Default)]
struct OpenNode {
    /// The number of its line, if it has one.
    line: Option<usize>,
    remark: String,
}

impl Disassembler<'_> {
    fn innermost_line(&self) -> Option<&ListingLine> {
        self.open
            .iter()
            .rev()
            .find_map(|node| self.lines.get(node.line?))
    }

    fn has_line(&self, stack: &PathStack, node: &Node) -> bool {
        match &node.kind {
            NodeKind::List { .. } => LATER_BODIES.contains(&node.name),
            NodeKind::Overlay => node.name != OVERLAY && self.overlay_from.is_some(),
            NodeKind::Record => stack.item().is_some(),
            NodeKind::Leaf(leaf) => stack.item().is_some() || leaf.class == Class::Unparsed,
        }
    }

    /// Takes note of `node`, and returns whether its children are listed.
    fn descends_into(&mut self, stack: &PathStack, node: &Node) -> bool {
        match node.kind {
            NodeKind::List { .. }
                if self.overlay_from.is_none() && CODE_LISTS.contains(&node.name) =>
            {
                self.is_past_limit |= self.flows.is_past_limit(node.start / 8);
                !is_obfuscated(self.flows, node.start / 8)
            }
            NodeKind::List { .. } => {
                self.list = node.name;
                let is_spelled_out = self
                    .innermost_line()
                    .is_some_and(|line| !line.label.contains('…'));
                !(OPERAND_LISTS.contains(&node.name) && is_spelled_out)
            }
            NodeKind::Overlay => {
                if node.name == OVERLAY {
                    self.overlay_from = Some(self.open.len());
                }
                self.overlay_from.is_some()
            }
            NodeKind::Record => stack.item().is_some(),
            NodeKind::Leaf(_) => false,
        }
    }
}

impl Visitor for Disassembler<'_> {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        let visit = if self.descends_into(stack, node) {
            Visit::Enter
        } else {
            Visit::Skip
        };
        if !self.has_line(stack, node) {
            self.open.push(OpenNode::default());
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
        self.open.push(OpenNode {
            line: Some(self.lines.len()),
            ..OpenNode::default()
        });
        self.lines.push(ListingLine {
            offset: node.start / 8,
            depth,
            name: name.into(),
            label,
        });
        visit
    }

    fn label(&mut self, label: &dyn Fn() -> Meaning) {
        if let Some(number) = self.open.last().and_then(|node| node.line) {
            self.lines[number].label = printable(&label().text);
        }
    }

    fn remark(&mut self, remark: &dyn Fn() -> String) {
        if let Some(node) = self.open.last_mut() {
            node.remark = remark();
        }
    }

    fn leave(&mut self, _: &PathStack, _: Exit) -> bool {
        if let Some(OpenNode {
            line: Some(number),
            remark,
        }) = self.open.pop()
            && !remark.is_empty()
        {
            let label = &mut self.lines[number].label;
            *label = format!("{label} ; {remark}").trim_start().to_owned();
        }
        self.overlay_from
            .take_if(|&mut depth| depth == self.open.len());
        true
    }
}
