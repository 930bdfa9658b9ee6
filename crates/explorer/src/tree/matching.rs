//! Fields by their name and their value.

use std::ops::Range;

use packlens_cursor::{Node, NodeKind, Observer, PathStack, Value, Visit, Visitor};
use packlens_format::Pass;
use packlens_protocol::query::integer;

use super::{Entry, Reader};

/// Bytes read in one step.
const STRIDE: u64 = 16 * 1024;

struct Matching<'a> {
    name: Option<&'a str>,
    value: Option<(&'a str, Option<i64>, Option<f64>)>,
    found: Vec<Entry>,
}

impl Visitor for Matching<'_> {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        let has_value = |(text, whole, real): (&str, Option<i64>, Option<f64>)| match &node.kind {
            NodeKind::Leaf(leaf) => match leaf.value {
                // Such as 24 for "24 fps". Explaining every field would take too long, so this
                // needs a name.
                Value::Integer(number) => {
                    whole == Some(number)
                        || self.name.is_some()
                            && leaf.meaning().is_some_and(|meaning| {
                                find_in_any_case(
                                    &format!(" {} ", meaning.text),
                                    &format!(" {text} "),
                                )
                                .is_some()
                            })
                }
                Value::Float(number) => {
                    real.is_some_and(|real| real == number || f64::from(real as f32) == number)
                }
                Value::Text(stored) => find_in_any_case(&stored.decode(), text).is_some(),
                Value::Bytes(_) => false,
            },
            _ => false,
        };
        if self
            .name
            .is_none_or(|name| name.eq_ignore_ascii_case(node.name))
            && self.value.is_none_or(has_value)
        {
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
    pub fn matching(
        &mut self,
        pass: &mut Pass,
        name: Option<&str>,
        value: Option<&str>,
    ) -> Vec<Entry> {
        let value = value.map(|value| (value, integer(value), value.parse().ok()));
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
