//! Fields by their name and their value.

use std::ops::Range;

use packlens_cursor::{Node, NodeKind, Observer, PathStack, Value, Visit, Visitor};
use packlens_format::Pass;
use packlens_protocol::query::{Comparison, integer};

use super::{Entry, Reader};

/// Bytes read in one step.
const STRIDE: u64 = 16 * 1024;

/// What a field's value has to be.
pub(crate) enum Wanted<'a> {
    Any,
    /// Text, with the numbers that it can be read as.
    Equal(&'a str, Option<i64>, Option<f64>),
    Compared(&'a Comparison),
}

impl<'a> Wanted<'a> {
    pub fn equal_to(text: &'a str) -> Self {
        Self::Equal(text, integer(text), text.parse().ok())
    }

    /// Explaining every field would take too long, so what is shown counts only if `is_named`.
    fn holds_for(&self, node: &Node, is_named: bool) -> bool {
        let NodeKind::Leaf(leaf) = &node.kind else {
            return matches!(self, Self::Any);
        };
        let shown = || {
            is_named
                .then(|| leaf.meaning())
                .flatten()
                .map(|meaning| meaning.text)
        };
        match (self, leaf.value) {
            (Self::Any, _) => true,
            // Such as 24 for "24 fps".
            (&Self::Equal(text, whole, _), Value::Integer(number)) => {
                let is_in =
                    |shown| find_in_any_case(&format!(" {shown} "), &format!(" {text} ")).is_some();
                whole == Some(number) || shown().is_some_and(is_in)
            }
            (&Self::Equal(_, _, real), Value::Float(number)) => {
                real.is_some_and(|real| real == number || f64::from(real as f32) == number)
            }
            (&Self::Equal(text, ..), Value::Text(stored)) => {
                find_in_any_case(&stored.decode(), text).is_some()
            }
            (Self::Compared(comparison), Value::Integer(stored)) => {
                let shown = shown()
                    .filter(|_| !comparison.is_raw)
                    .and_then(|text| leading_number(&text));
                comparison.passes(shown.unwrap_or(stored as f64))
            }
            (Self::Compared(comparison), Value::Float(number)) => comparison.passes(number),
            _ => false,
        }
    }
}

/// The number in `29.97 fps` or `1,024 bytes`.
fn leading_number(text: &str) -> Option<f64> {
    text.split(' ').next()?.replace(',', "").parse().ok()
}

struct Matching<'a> {
    name: Option<&'a str>,
    value: &'a Wanted<'a>,
    found: Vec<Entry>,
}

impl Visitor for Matching<'_> {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        let has_name = self
            .name
            .is_none_or(|name| name.eq_ignore_ascii_case(node.name));
        if has_name && self.value.holds_for(node, self.name.is_some()) {
            self.found.push(Entry::new(stack, node));
        }
        if matches!(node.kind, NodeKind::Overlay) {
            Visit::Skip
        } else {
            Visit::Enter
        }
    }
}

impl Reader<'_> {
    /// Takes `pass` a little further, and returns the fields on the way that have this name and
    /// this value.
    pub fn matching(&mut self, pass: &mut Pass, name: Option<&str>, value: &Wanted) -> Vec<Entry> {
        let mut matching = Matching {
            name,
            value,
            found: Vec::new(),
        };
        pass.step(
            self.tree.space,
            STRIDE,
            self.index,
            Observer::Visitor(&mut matching),
            &*self.tree.parser,
        );
        // A record's label is only known at its end, which may lie beyond this step.
        let labelled = |entry: Entry| match entry.leaf {
            Some(_) => entry,
            None => self
                .describe(&self.segments(&entry.path))
                .map_or(entry, |(entry, _)| entry),
        };
        matching.found.into_iter().map(labelled).collect()
    }
}

/// Where `wanted` first is in `text`.
pub(crate) fn find_in_any_case(text: &str, wanted: &str) -> Option<Range<usize>> {
    let is_same = |a: char, b: char| {
        if a.is_ascii() {
            a.eq_ignore_ascii_case(&b)
        } else {
            a.to_lowercase().eq(b.to_lowercase())
        }
    };
    text.char_indices().find_map(|(start, _)| {
        let mut rest = text[start..].chars();
        let is_here = wanted
            .chars()
            .all(|letter| rest.next().is_some_and(|other| is_same(other, letter)));
        is_here.then(|| start..text.len() - rest.as_str().len())
    })
}
