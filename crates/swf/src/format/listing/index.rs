//! Going through all code for its functions, its names and its calls to the outside.

use std::ops::Range;

use packlens_base::printable;
use packlens_cursor::{Exit, Meaning, Node, NodeKind, PathStack, Visit, Visitor};
use packlens_format::{CodeIndex, CodePosition, Function, Tree};

use super::disassembler::Disassembler;
use crate::Catalog;
use crate::contents::{Inventory, ScriptCode};
use crate::events::TagSpan;

const BODIES: &str = "method_body";
const MULTINAMES: &str = "cpool_info/multiname";
/// How many methods one step reads.
const METHODS_AT_ONCE: u32 = 16;

/// The passes, in their order.
const METHOD_NAMES: u8 = 0;
const ACTIONS: u8 = 1;
const METHOD_CODE: u8 = 2;

/// Indexes the code at `position`, and returns the next one.
pub(in crate::format) fn index(
    inventory: &Inventory,
    catalog: &Catalog,
    movie: &mut dyn Tree,
    position: CodePosition,
    index: &mut CodeIndex,
) -> Option<CodePosition> {
    let CodePosition {
        pass,
        block,
        function,
    } = position;
    let mut next = CodePosition {
        pass,
        block: block + 1,
        function: 0,
    };
    let mut disassembler = Disassembler::new(&catalog.flows);
    match (
        pass,
        inventory.code_tags.get(block),
        inventory.scripts().get(block),
    ) {
        (METHOD_NAMES, Some(tag), _) => visit_labels(movie, tag, BODIES, &mut |label, bytes| {
            // Its class is that of its script.
            let name = printable(label.rsplit('/').next().unwrap_or(label));
            index.functions.push(Function { bytes, name });
        }),
        (ACTIONS, _, Some(script)) => {
            if let ScriptCode::Actions(_) = script.code {
                for path in super::paths(&script.code, &catalog.flows, movie) {
                    movie.visit(&path, &mut disassembler);
                }
            }
        }
        (METHOD_CODE, Some(tag), _) => {
            let items = function..function.saturating_add(METHODS_AT_ONCE);
            let mut batch = Batch {
                inner: &mut disassembler,
                items,
                depth: 0,
                is_outside: false,
                has_more: false,
            };
            visit_abc(movie, tag, BODIES, &mut batch);
            if batch.has_more {
                next = CodePosition {
                    function: batch.items.end,
                    ..position
                };
            }
        }
        (METHOD_CODE, ..) => return None,
        _ => {
            return Some(CodePosition {
                pass: pass + 1,
                ..CodePosition::default()
            });
        }
    }
    let mut found = disassembler.finish().found;
    index.functions.append(&mut found.functions);
    index.externals.append(&mut found.externals);
    Some(next)
}

/// The titles of scripts that are wanted, and if `has_parts` the names of methods and the multinames.
pub(in crate::format) fn names(
    inventory: &Inventory,
    movie: &mut dyn Tree,
    has_parts: bool,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Vec<(String, usize)> {
    let classes = inventory
        .scripts()
        .iter()
        .filter(|script| matches!(script.code, ScriptCode::Entries(_)));
    let mut names: Vec<_> = classes
        .filter(|class| is_wanted(&class.title))
        .map(|class| (class.title.clone(), class.offset()))
        .collect();
    for tag in inventory.code_tags.iter().filter(|_| has_parts) {
        // All methods of a class would otherwise be found with it.
        visit_labels(movie, tag, BODIES, &mut |label, bytes| {
            if is_wanted(label)
                && !label
                    .rsplit_once('/')
                    .is_some_and(|(class, _)| is_wanted(class))
            {
                names.push((label.to_owned(), bytes.start));
            }
        });
        visit_labels(movie, tag, MULTINAMES, &mut |label, bytes| {
            if is_wanted(label) {
                names.push((label.to_owned(), bytes.start));
            }
        });
    }
    names
}

/// Visits a `list` of the ABC file in `tag`, if it has one.
fn visit_abc(movie: &mut dyn Tree, tag: &TagSpan, list: &str, visitor: &mut dyn Visitor) {
    if tag.name().starts_with("DoABC")
        && let Some(path) = movie.item_at(tag.start)
    {
        movie.visit(&format!("{path}/ABCData/{list}"), visitor);
    }
}

/// Calls `take` with the label and the bytes of each item of that list.
fn visit_labels(
    movie: &mut dyn Tree,
    tag: &TagSpan,
    list: &str,
    take: &mut dyn FnMut(&str, Range<usize>),
) {
    visit_abc(
        movie,
        tag,
        list,
        &mut ItemLabels {
            take,
            depth: 0,
            start: 0,
            label: String::new(),
        },
    );
}

struct ItemLabels<'t> {
    take: &'t mut dyn FnMut(&str, Range<usize>),
    /// The list is at 1, and its items at 2.
    depth: usize,
    start: u64,
    label: String,
}

impl Visitor for ItemLabels<'_> {
    fn enter(&mut self, _: &PathStack, node: &Node) -> Visit {
        self.depth += 1;
        if self.depth == 2 {
            self.start = node.start;
            self.label.clear();
        }
        if self.depth <= 2 {
            Visit::Enter
        } else {
            Visit::Skip
        }
    }

    fn label(&mut self, label: &dyn Fn() -> Meaning) {
        if self.depth == 2 {
            self.label = label().text;
        }
    }

    fn leave(&mut self, _: &PathStack, exit: Exit) -> bool {
        if self.depth == 2 && !self.label.is_empty() {
            (self.take)(
                &self.label,
                (self.start / 8) as usize..(exit.end / 8) as usize,
            );
        }
        self.depth -= 1;
        true
    }
}

/// Passes some items of a list on to another visitor.
struct Batch<'v> {
    inner: &'v mut dyn Visitor,
    items: Range<u32>,
    /// The list is at 1, and its items at 2.
    depth: usize,
    /// Whether the current item comes before them.
    is_outside: bool,
    has_more: bool,
}

impl Visitor for Batch<'_> {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        self.depth += 1;
        match (self.depth, stack.item()) {
            (1, _) if matches!(node.kind, NodeKind::List { .. }) => {
                return Visit::EnterAt(self.items.start);
            }
            (2, Some(item)) if item >= self.items.end => {
                self.has_more = true;
                return Visit::Done;
            }
            (2, Some(item)) => self.is_outside = item < self.items.start,
            _ => {}
        }
        if self.is_outside {
            Visit::Skip
        } else {
            self.inner.enter(stack, node)
        }
    }

    fn label(&mut self, label: &dyn Fn() -> Meaning) {
        self.inner.label(label);
    }

    fn remark(&mut self, remark: &dyn Fn() -> String) {
        self.inner.remark(remark);
    }

    fn leave(&mut self, stack: &PathStack, exit: Exit) -> bool {
        self.depth -= 1;
        self.depth == 0 || self.is_outside || self.inner.leave(stack, exit)
    }
}
