//! The visitor that makes a line of each item of each list, indented by what it lies in.

use std::collections::{HashMap, HashSet};

use packlens_base::printable;
use packlens_cursor::{
    Class, Exit, Leaf, Link, Meaning, Node, NodeKind, PathStack, Value, Visit, Visitor,
};
use packlens_format::{CodeIndex, Function, leaf_label};
use packlens_protocol::scripts::{External, ExternalKind, LineKind, ListingLine, Reference};

use super::labels::Jump;
use super::long_strings::LongString;
use super::stack::Stack;
use super::{abc_stack, avm1_stack};
use crate::flow::{Flows, OVERLAY};

/// The lists that hold the linear sweep of a script and of a method.
const CODE_LISTS: [&str; 2] = ["Actions", "code"];
/// Bodies that follow another of the same instruction, and so need a line of their own.
const LATER_BODIES: [&str; 2] = ["CatchBody", "FinallyBody"];
const HEADINGS: [&str; 6] = [
    "instance",
    "class",
    "script",
    "method_body",
    "DefineFunction",
    "DefineFunction2",
];
const DETAILS: [&str; 8] = [
    "debug",
    "debugline",
    "debugfile",
    "bkptline",
    "String",
    "Parameter",
    "ParamName",
    "offset",
];
/// The fields that hold a place in the code.
const JUMP_FIELDS: [&str; 6] = [
    "BranchOffset",
    "offset",
    "default_offset",
    "from",
    "to",
    "target",
];
/// The lines whose label links to a definition, and not just to an entry of a pool.
const LINKING: [&str; 4] = ["trait", "newfunction", "newclass", "callstatic"];

/// Whether the code at `start` is listed from its overlay, and not from the linear sweep.
pub(super) fn is_obfuscated(flows: &Flows, start: u64) -> bool {
    flows
        .get(start)
        .is_some_and(|flow| flow.differs_from_sweep())
}

/// The lines of one node, and what else has turned up in it.
#[derive(Default)]
pub(super) struct Disassembly {
    pub lines: Vec<ListingLine>,
    pub jumps: Vec<Jump>,
    pub long_strings: Vec<LongString>,
    /// The offset of the signature, if the node is a method's body.
    pub signature: Option<u64>,
    /// What debugging instructions call each register.
    pub register_names: HashMap<u32, String>,
    pub found: CodeIndex,
    pub is_past_limit: bool,
}

pub(super) struct Disassembler<'f> {
    flows: &'f Flows,
    result: Disassembly,
    open: Vec<OpenNode>,
    /// The name of the list that began last.
    list: &'static str,
    /// How many nodes were open when the overlay of the control flow began.
    overlay_from: Option<usize>,
    stack: Stack,
    /// The values of the last line, if it is a Push.
    pushed: Vec<String>,
    /// Whether the last line has yet to be applied to the stack.
    is_line_pending: bool,
    /// Where the jumps so far lead.
    targets: HashSet<u64>,
}

#[derive(Default)]
struct OpenNode {
    /// The number of its line, if it has one.
    line: Option<usize>,
    is_pushed_value: bool,
}

impl<'f> Disassembler<'f> {
    pub fn new(flows: &'f Flows) -> Self {
        Self {
            flows,
            result: Disassembly::default(),
            open: Vec::new(),
            list: "",
            overlay_from: None,
            stack: Stack::default(),
            pushed: Vec::new(),
            is_line_pending: false,
            targets: HashSet::new(),
        }
    }

    pub fn finish(mut self) -> Disassembly {
        self.complete_line();
        self.result.register_names = self.stack.register_names;
        self.result
    }

    fn innermost_line(&self) -> Option<usize> {
        self.open.iter().rev().find_map(|node| node.line)
    }

    fn has_line(&self, stack: &PathStack, node: &Node) -> bool {
        match &node.kind {
            NodeKind::List { .. } => LATER_BODIES.contains(&node.name),
            NodeKind::Overlay => node.name != OVERLAY && self.overlay_from.is_some(),
            NodeKind::Record => stack.item().is_some() && node.name != "Value",
            NodeKind::Leaf(leaf) => stack.item().is_some() || leaf.class == Class::Unparsed,
        }
    }

    /// Takes note of `node`, and returns whether its children are listed.
    fn descends_into(&mut self, stack: &PathStack, node: &Node) -> bool {
        match node.kind {
            NodeKind::List { .. }
                if self.overlay_from.is_none() && CODE_LISTS.contains(&node.name) =>
            {
                self.result.is_past_limit |= self.flows.is_past_limit(node.start / 8);
                !is_obfuscated(self.flows, node.start / 8)
            }
            NodeKind::List { .. } => {
                self.list = node.name;
                true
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

    fn begin_line(&mut self, stack: &PathStack, node: &Node) -> usize {
        self.complete_line();
        let name = if node.name == "index" {
            self.list
        } else {
            node.name
        };
        let kind = match name {
            _ if HEADINGS.contains(&name) => LineKind::Heading,
            _ if DETAILS.contains(&name) => LineKind::Detail,
            "Unreachable" => LineKind::Unreachable,
            _ => LineKind::Plain,
        };
        let label = match &node.kind {
            NodeKind::Leaf(leaf) => printable(&leaf_label(leaf).text),
            _ => String::new(),
        };
        self.result.lines.push(ListingLine {
            offset: node.start / 8,
            path: self.overlay_from.map(|_| stack.to_string().into()),
            depth: self
                .innermost_line()
                .map_or(0, |line| self.result.lines[line].depth + 1),
            kind,
            name: name.into(),
            label,
            ..ListingLine::default()
        });
        self.is_line_pending = true;
        self.result.lines.len() - 1
    }

    /// Applies the last line to the stack, now that all its operands are known.
    fn complete_line(&mut self) {
        let Some(line) = self
            .result
            .lines
            .last_mut()
            .filter(|_| self.is_line_pending)
        else {
            return;
        };
        self.is_line_pending = false;
        let pushed = std::mem::take(&mut self.pushed);
        if !pushed.is_empty() {
            line.label = pushed.join(", ");
        }
        if line.kind == LineKind::Unreachable {
            if line.name != "Unreachable" {
                line.label = format!("{} ; unreachable", line.label)
                    .trim_start()
                    .to_owned();
            }
            return;
        }
        // Another path may have left something else in the registers.
        if self.targets.contains(&line.offset) || line.name == "label" {
            self.stack.registers.clear();
        }
        let is_avm1 = line
            .name
            .starts_with(|letter: char| letter.is_ascii_uppercase());
        let external = if is_avm1 {
            avm1_stack::apply(&mut self.stack, line, pushed)
        } else {
            abc_stack::apply(&mut self.stack, line)
        };
        let external = external.map(|(kind, text)| External {
            kind,
            text,
            offset: line.offset,
            context: String::new(),
            count: 1,
        });
        let externals = &mut self.result.found.externals;
        // A request that is made for navigateToURL loads nothing into the movie.
        if let Some(External {
            kind: ExternalKind::Call,
            text,
            ..
        }) = &external
        {
            externals.pop_if(|last| last.kind == ExternalKind::Load && text.contains(&last.text));
        }
        externals.extend(external);
    }

    /// Takes what a line needs from one of its leaves.
    fn read_leaf(&mut self, line: usize, name: &str, leaf: &Leaf) {
        let result = &mut self.result;
        match leaf.value {
            Value::Text(text) => result.long_strings.extend(LongString::inline(line, text)),
            Value::Integer(_) if JUMP_FIELDS.contains(&name) => {
                let jump = leaf
                    .meaning()
                    .and_then(|meaning| Jump::new(line, meaning.text));
                self.targets.extend(jump.as_ref().map(|jump| jump.target));
                result.jumps.extend(jump);
            }
            Value::Integer(_) if name == "method" && result.lines[line].name == "method_body" => {
                if let Some(Link::Item(offset)) = leaf.meaning().and_then(|meaning| meaning.link) {
                    result.signature = Some(offset);
                }
            }
            _ => {}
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
        let line = self
            .has_line(stack, node)
            .then(|| self.begin_line(stack, node));
        self.open.push(OpenNode {
            line,
            is_pushed_value: node.name == "Value",
        });
        if let (NodeKind::Leaf(leaf), Some(line)) = (&node.kind, self.innermost_line()) {
            self.read_leaf(line, node.name, leaf);
        }
        visit
    }

    fn label(&mut self, label: &dyn Fn() -> Meaning) {
        let (Some(node), Some(number)) = (self.open.last(), self.innermost_line()) else {
            return;
        };
        let line = &mut self.result.lines[number];
        // A Push gets its label from its values, since its own ends after a few.
        if !node.is_pushed_value && (node.line.is_none() || line.name == "Push") {
            return;
        }
        let Meaning { text, link, .. } = label();
        if let Some(Link::Item(offset)) = link {
            self.result
                .long_strings
                .extend(LongString::linked(number, &text, offset));
            if LINKING.contains(&&*line.name) {
                line.reference = Some(Reference::Line(offset));
            }
        }
        if node.is_pushed_value {
            self.pushed.push(printable(&text));
        } else {
            line.label = printable(&text);
        }
    }

    /// The only remark on an instruction is that it is unreachable.
    fn remark(&mut self, remark: &dyn Fn() -> String) {
        if let Some(line) = self.open.last().and_then(|node| node.line)
            && !remark().is_empty()
        {
            self.result.lines[line].kind = LineKind::Unreachable;
        }
    }

    fn leave(&mut self, _: &PathStack, exit: Exit) -> bool {
        if let Some(number) = self.open.pop().and_then(|node| node.line)
            && self.result.lines[number].name.starts_with("DefineFunction")
        {
            self.complete_line();
            let line = &self.result.lines[number];
            let function = avm1_stack::leave_function(&mut self.stack, line);
            let bytes = line.offset as usize..(exit.end / 8) as usize;
            self.result
                .found
                .functions
                .extend(function.map(|name| Function { bytes, name }));
        }
        self.overlay_from
            .take_if(|&mut depth| depth == self.open.len());
        true
    }
}
