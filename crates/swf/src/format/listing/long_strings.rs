//! Putting whole strings in the place of those that labels shorten.

use std::collections::HashSet;

use packlens_base::printable;
use packlens_cursor::{Node, NodeKind, PathStack, Text, Value, Visit, Visitor};
use packlens_format::Tree;
use packlens_protocol::scripts::ListingLine;

/// A longer string stays short, with its length.
const MAX_BYTES: usize = 1 << 20;
/// How a label ends a string that it has shortened.
const SHORTENED: &str = " in all]";

/// A string that is shortened in the line with this number.
pub(super) enum LongString {
    /// It is in the instruction itself.
    Inline(usize, Spelling),
    /// It is the entry of a pool at this offset.
    Pooled(usize, u64),
}

pub(super) struct Spelling {
    short: String,
    whole: String,
}

impl Spelling {
    fn of(text: Text) -> Option<Self> {
        let short = Some(text.to_string())
            .filter(|short| short.ends_with(SHORTENED) && text.bytes.len() <= MAX_BYTES)?;
        Some(Self {
            short: printable(&short),
            whole: printable(&text.decode()),
        })
    }
}

impl LongString {
    pub fn inline(line: usize, text: Text) -> Option<Self> {
        Spelling::of(text).map(|spelling| Self::Inline(line, spelling))
    }

    /// For a `label` that links to `offset`.
    pub fn linked(line: usize, label: &str, offset: u64) -> Option<Self> {
        label
            .strip_suffix('”')?
            .ends_with(SHORTENED)
            .then_some(Self::Pooled(line, offset))
    }
}

/// The entries of pools that one listing has spelled out. Two bytes can use the longest string, so
/// that is done once for each.
#[derive(Default)]
pub(super) struct LongStrings(HashSet<u64>);

impl LongStrings {
    pub fn spell_out(
        &mut self,
        lines: &mut [ListingLine],
        strings: Vec<LongString>,
        movie: &mut dyn Tree,
    ) {
        for string in strings {
            let (line, spelling) = match string {
                LongString::Inline(line, spelling) => (line, Some(spelling)),
                LongString::Pooled(line, offset) => (
                    line,
                    self.0
                        .insert(offset)
                        .then(|| pooled(offset, movie))
                        .flatten(),
                ),
            };
            if let Some(Spelling { short, whole }) = spelling {
                lines[line].label = lines[line].label.replacen(&short, &whole, 1);
            }
        }
    }
}

fn pooled(offset: u64, movie: &mut dyn Tree) -> Option<Spelling> {
    struct FirstText(Option<Spelling>);

    impl Visitor for FirstText {
        fn enter(&mut self, _: &PathStack, node: &Node) -> Visit {
            let NodeKind::Leaf(leaf) = &node.kind else {
                return Visit::Enter;
            };
            let Value::Text(text) = leaf.value else {
                return Visit::Skip;
            };
            self.0 = Spelling::of(text);
            Visit::Done
        }
    }

    let path = movie.item_at(offset as usize)?;
    let mut first = FirstText(None);
    movie.visit(&path, &mut first);
    first.0
}
