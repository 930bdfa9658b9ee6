//! Queries that only care for leaves.

use std::fmt::Write;
use std::ops::{ControlFlow, Range};

use packlens_cursor::{Leaf, Node, NodeKind, PathStack, Visit, Visitor};
use packlens_protocol::contents::Location;
use packlens_protocol::{HexWindow, Tint};

use super::{Reader, entry};

/// Reading so many bytes takes about as long as getting to them.
const NEAR: u64 = 1024;

/// Shows `visit` each leaf, up to the first node that starts at bit `end` or later.
struct Leaves<F> {
    end: u64,
    /// An overlay is only taken if it is the very node that was asked for.
    has_begun: bool,
    visit: F,
}

impl<F: FnMut(&PathStack, &Node, &Leaf) -> ControlFlow<()>> Visitor for Leaves<F> {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        let has_begun = std::mem::replace(&mut self.has_begun, true);
        match &node.kind {
            NodeKind::Overlay if has_begun => Visit::Skip,
            _ if node.start >= self.end => Visit::Done,
            NodeKind::Leaf(leaf) if (self.visit)(stack, node, leaf).is_break() => Visit::Done,
            _ => Visit::Enter,
        }
    }
}

impl Reader<'_> {
    pub fn leaves(
        &mut self,
        path: &str,
        visit: &mut dyn FnMut(&str, &str, &Leaf) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let space = self.tree.space.name;
        let mut leaf_path = String::new();
        let mut flow = ControlFlow::Continue(());
        let visit = |stack: &PathStack, _: &Node, leaf: &Leaf| {
            leaf_path.clear();
            _ = write!(leaf_path, "{stack}");
            flow = visit(&leaf_path, space, leaf);
            flow
        };
        _ = self.descend(
            &self.segments(path),
            &mut Leaves {
                end: u64::MAX,
                has_begun: false,
                visit,
            },
        );
        flow
    }

    /// The path of the leaf that has the most bits of a byte.
    pub fn owner(&mut self, offset: u64) -> Option<String> {
        let mut owner = None;
        self.owners(offset..offset.checked_add(1)?, |_, stack, _| {
            owner = Some(stack.to_string());
        });
        owner
    }

    /// Each of `extents`, which ascend, with the field that its first byte is in. Those near each
    /// other share a walk.
    pub fn locations(&mut self, extents: Vec<Range<u64>>) -> Vec<Location> {
        let mut locations: Vec<_> = extents
            .into_iter()
            .map(|bytes| Location {
                path: String::new(),
                bytes,
            })
            .collect();
        let starts: Vec<_> = locations
            .iter()
            .map(|location| location.bytes.start)
            .collect();
        for near in starts.chunk_by(|a, b| a <= b && a / NEAR == b / NEAR) {
            self.owners(near[0]..near[near.len() - 1] + 1, |offset, stack, _| {
                if near.binary_search(&offset).is_ok() {
                    let here = starts.partition_point(|&start| start < offset)
                        ..starts.partition_point(|&start| start <= offset);
                    for location in &mut locations[here] {
                        location.path = stack.to_string();
                    }
                }
            });
        }
        locations
    }

    /// The tint of each of `bytes`, as [`HexWindow`] has them.
    pub fn tints(&mut self, bytes: Range<u64>) -> Vec<u8> {
        let mut owners = vec![(Tint::PENDING, u64::MAX); (bytes.end - bytes.start) as usize];
        // One byte more at the front tells whether a field starts with the first.
        let before = bytes.start.saturating_sub(1);
        let mut previous = u64::MAX;
        self.owners(before..bytes.end, |offset, _, owner| {
            match offset.checked_sub(bytes.start) {
                Some(index) => owners[index as usize] = owner,
                None => previous = owner.1,
            }
        });
        let mark = |(tint, field): (Tint, u64)| {
            tint.0
                | if std::mem::replace(&mut previous, field) == field {
                    0
                } else {
                    HexWindow::FIELD_START
                }
        };
        owners.into_iter().map(mark).collect()
    }

    /// Calls `claim` each time that a leaf has more bits of one of `bytes` than any before it. A
    /// leaf is told from others by its first bit.
    fn owners(&mut self, bytes: Range<u64>, mut claim: impl FnMut(u64, &PathStack, (Tint, u64))) {
        let size = self.tree.space.bytes.len() as u64;
        let bytes = bytes.start.min(size)..bytes.end.min(size);
        let mut most_bits = vec![0; (bytes.end - bytes.start) as usize];
        let visit = |stack: &PathStack, node: &Node, leaf: &Leaf| {
            for bits in leaf.bits.ranges() {
                let tint = entry::tint(node.name, leaf);
                for offset in (bits.start / 8).max(bytes.start)..bits.end.div_ceil(8).min(bytes.end)
                {
                    let share = bits.end.min(offset * 8 + 8) - bits.start.max(offset * 8);
                    let most = &mut most_bits[(offset - bytes.start) as usize];
                    if share > *most {
                        *most = share;
                        claim(offset, stack, (tint, node.start));
                    }
                }
            }
            ControlFlow::Continue(())
        };
        if bytes.start * 8 < self.horizon {
            self.walk(
                bytes.start * 8,
                &mut Leaves {
                    end: bytes.end * 8,
                    has_begun: true,
                    visit,
                },
            );
        }
    }
}
