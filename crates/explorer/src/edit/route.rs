//! The walk over all that may depend on one node: the whole space, less the lists of separate items that
//! do not hold it, and the other items of those that do.

use packlens_cursor::{
    Class, Exit, Index, Leaf, Node, NodeKind, Observer, PathStack, Relation, Visit, Visitor, walk,
};

use super::slot::Slot;
use crate::tree::SpaceTree;

/// The way to a node.
#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    /// The place of each node on the way among its siblings, from below the root.
    pub positions: &'a [u32],
    /// Whether the walk ends before the node's first child.
    pub ends_at_target: bool,
}

/// A receiver of what the walk meets.
pub(super) trait Follower {
    /// `is_target` holds for the route's node and its children.
    fn leaf(&mut self, stack: &PathStack, slot: Slot, leaf: &Leaf, is_target: bool);

    fn container(&mut self, _name: &'static str) {}

    /// `is_in_target` holds while the innermost open node is the route's.
    fn relation(&mut self, _relation: Relation, _is_in_target: bool) {}
}

impl Route<'_> {
    /// Returns the end of the innermost separate item on the way, if there is one. The walk stops there.
    pub fn follow(
        self,
        tree: &SpaceTree,
        index: &mut Index,
        follower: &mut dyn Follower,
    ) -> Option<u64> {
        let mut visitor = RouteVisitor {
            route: self,
            follower,
            open: Vec::new(),
            next_is_separate: false,
            leaves: 0,
            end: None,
        };
        walk(
            tree.space,
            0..u64::MAX,
            index,
            Observer::Visitor(&mut visitor),
            &*tree.parser,
        );
        visitor.end
    }
}

#[derive(Clone, Copy)]
struct OpenNode {
    is_on_route: bool,
    is_target: bool,
    has_separate_items: bool,
    children: u32,
}

struct RouteVisitor<'a> {
    route: Route<'a>,
    follower: &'a mut dyn Follower,
    open: Vec<OpenNode>,
    next_is_separate: bool,
    leaves: u64,
    end: Option<u64>,
}

impl Visitor for RouteVisitor<'_> {
    fn enter(&mut self, stack: &PathStack, node: &Node) -> Visit {
        let Route {
            positions,
            ends_at_target,
        } = self.route;
        let depth = stack.depth();
        let parent = self.open.last().copied();
        let is_on_route = parent.is_none_or(|parent| {
            parent.is_on_route
                && positions.get(depth - 1) == Some(&stack.item().unwrap_or(parent.children))
        });
        let is_target = is_on_route && depth == positions.len();
        let is_in_target = parent.is_some_and(|parent| parent.is_target);
        let has_separate_items = std::mem::take(&mut self.next_is_separate);
        if let Some(parent) = self.open.last_mut() {
            parent.children += 1;
        }
        self.open.push(OpenNode {
            is_on_route,
            is_target,
            has_separate_items,
            children: 0,
        });

        let is_separate =
            has_separate_items || parent.is_some_and(|parent| parent.has_separate_items);
        match &node.kind {
            _ if is_in_target && ends_at_target => Visit::Done,
            _ if is_separate && !is_on_route => Visit::Skip,
            NodeKind::Overlay => Visit::Skip,
            NodeKind::Leaf(leaf) => {
                if leaf.class != Class::Derived {
                    let slot = Slot::new(self.leaves, node.name, node.start, leaf);
                    self.leaves += 1;
                    self.follower
                        .leaf(stack, slot, leaf, is_target || is_in_target);
                }
                Visit::Enter
            }
            NodeKind::List { .. } if has_separate_items => positions
                .get(depth)
                .map_or(Visit::Done, |&item| Visit::EnterAt(item)),
            NodeKind::List { .. } | NodeKind::Record => {
                self.follower.container(node.name);
                Visit::Enter
            }
        }
    }

    fn relation(&mut self, relation: Relation) {
        self.next_is_separate |= relation == Relation::SeparateItems;
        let is_in_target = self.open.last().is_some_and(|node| node.is_target);
        self.follower.relation(relation, is_in_target);
    }

    fn leave(&mut self, _: &PathStack, exit: Exit) -> bool {
        let is_on_route = self.open.pop().is_some_and(|node| node.is_on_route);
        if is_on_route && self.open.last().is_some_and(|list| list.has_separate_items) {
            self.end = Some(exit.end);
        }
        self.end.is_none()
    }
}
