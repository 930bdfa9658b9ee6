//! Questions about one space. Each is a walk of its parser with a visitor that asks for no more
//! than it needs.

mod collector;
mod descent;
mod dump;
mod entry;
mod extents;
mod field_line;
mod leaves;
mod matching;

use std::ops::Range;
use std::rc::Rc;

use packlens_cursor::{Index, Observer, Parser, Space, Visitor, walk};
use packlens_format::{NodeSummary, SpaceInfo, Tree};
use packlens_protocol::path;

use self::collector::Collector;
use self::descent::Descent;
pub(crate) use descent::{Hop, Miss};
pub use entry::{Entry, LeafEntry};
pub(crate) use extents::Extent;
pub use field_line::FieldLine;
pub(crate) use matching::{Wanted, find_in_any_case};

/// A space, and the parser for it.
#[derive(Clone)]
pub(crate) struct SpaceTree<'a> {
    pub space: Space<'a>,
    pub info: SpaceInfo,
    pub parser: Rc<Parser<'a>>,
}

/// Answers questions about a tree, as far as it has been parsed.
pub(crate) struct Reader<'a> {
    pub tree: SpaceTree<'a>,
    /// The bit that no walk goes past.
    pub horizon: u64,
    pub index: &'a mut Index,
}

impl<'a> Reader<'a> {
    /// Those of these bytes that exist.
    pub fn bytes(&self, range: &Range<u64>) -> &'a [u8] {
        let end = range.end.min(self.tree.space.bytes.len() as u64);
        &self.tree.space.bytes[range.start.min(end) as usize..end as usize]
    }

    /// The node that `segments` lead to from the root, and the way to it.
    pub fn describe(&mut self, segments: &[&str]) -> Result<(Entry, Vec<Hop>), Miss> {
        let mut collector = Collector::new(0, 0..u32::MAX);
        let route = self.descend(segments, &mut collector)?;
        let mut entry = collector.entries.swap_remove(0);
        if entry.depth == 0 {
            entry.describe_root(&self.tree.info);
        }
        Ok((entry, route))
    }

    /// The children of `path` that have these positions.
    pub fn children(&mut self, path: &str, positions: Range<u32>) -> Vec<Entry> {
        let mut collector = Collector::new(1, positions);
        _ = self.descend(&self.segments(path), &mut collector);
        collector.entries.into_iter().skip(1).collect()
    }

    /// The segments of `path` that come after the name of this space.
    pub fn segments<'p>(&self, path: &'p str) -> Vec<&'p str> {
        path::segments(&path[self.tree.space.name.len()..]).collect()
    }

    /// Shows `visitor` the node that `segments` lead to, as if it were the root.
    fn descend(&mut self, segments: &[&str], visitor: &mut dyn Visitor) -> Result<Vec<Hop>, Miss> {
        let mut descent = Descent::new(segments, visitor);
        self.walk(0, &mut descent);
        descent.finish()
    }

    fn walk(&mut self, from: u64, visitor: &mut dyn Visitor) {
        walk(
            self.tree.space,
            from..self.horizon,
            self.index,
            Observer::Visitor(visitor),
            &*self.tree.parser,
        );
    }
}

impl Tree for Reader<'_> {
    fn node(&mut self, path: &str) -> Option<NodeSummary> {
        let (entry, _) = self.describe(&self.segments(path)).ok()?;
        Some(NodeSummary {
            path: entry.path,
            label: entry.label.text,
            value: entry.leaf.and_then(|leaf| leaf.value),
        })
    }

    fn item_at(&mut self, offset: usize) -> Option<String> {
        Some(path::innermost_item(&self.owner(offset as u64)?)?.to_owned())
    }

    fn visit(&mut self, path: &str, visitor: &mut dyn Visitor) {
        _ = self.descend(&self.segments(path), visitor);
    }

    fn is_complete(&self) -> bool {
        self.horizon == u64::MAX
    }
}
