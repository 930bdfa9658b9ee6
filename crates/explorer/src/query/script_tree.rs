//! The scripts as a tree of packages, timelines, classes and functions.

use std::collections::HashMap;
use std::ops::Range;

use packlens_base::printable;
use packlens_format::{Contents, File, Function};
use packlens_protocol::contents::{InventoryItem, Page};
use packlens_protocol::scripts::{RowKey, ScriptRow, ScriptTreeSettings, comparable};

use crate::document::Document;

/// A tree with no more scripts than this starts with all its groups unfolded.
const SMALL_TREE: usize = 30;

#[derive(Default)]
pub(crate) struct ScriptTree {
    /// Each node comes before those in it.
    nodes: Vec<Node>,
    script_count: usize,
    /// The offset of each class, by its name with and without its package.
    classes: HashMap<String, u64>,
    /// The script and the offset of each function with this name.
    functions: HashMap<String, Vec<(usize, u64)>>,
    /// The node of each script, by its number.
    script_nodes: Vec<usize>,
}

struct Node {
    depth: u32,
    title: String,
    /// What a filter is compared with: its title after those of the nodes that it is in.
    full_name: String,
    /// Its script, or the first one in it.
    script: usize,
    kind: NodeKind,
    /// The index of the first node that is not in it.
    end: usize,
}

enum NodeKind {
    Group,
    /// With the offset of its code.
    Script(u64),
    Function(Range<usize>),
}

impl ScriptTree {
    pub fn new(contents: &dyn Contents, file: File, functions: &[Function]) -> Self {
        let script_count = contents.script_count();
        let mut by_script = vec![Vec::new(); script_count];
        for function in functions {
            if let Some(script) = contents.script_at(function.bytes.start) {
                by_script[script].push(function);
            }
        }
        let mut scripts: Vec<_> = (0..script_count)
            .map(|script| (contents.script_path(file, script), script))
            .collect();
        scripts.sort_by_cached_key(|(path, _)| {
            (
                path.rank,
                path.names
                    .iter()
                    .map(|name| natural_key(name))
                    .collect::<Vec<_>>(),
            )
        });

        let mut tree = Self {
            script_count,
            script_nodes: vec![0; script_count],
            ..Self::default()
        };
        let mut open = Vec::new();
        for (path, script) in scripts {
            let path: Vec<_> = path.names.iter().map(|name| printable(name)).collect();
            let (Some((own, groups)), Some((title, offset))) =
                (path.split_last(), contents.script(script))
            else {
                continue;
            };
            let shared = open
                .iter()
                .zip(groups)
                .take_while(|&(&node, group): &(&usize, _)| tree.nodes[node].title == *group)
                .count();
            open.truncate(shared);
            for group in &groups[shared..] {
                open.push(tree.add(&open, group, script, NodeKind::Group));
            }
            tree.script_nodes[script] =
                tree.add(&open, own, script, NodeKind::Script(offset as u64));
            for name in [printable(title), own.clone()] {
                tree.classes.entry(name).or_insert(offset as u64);
            }
            open.push(tree.script_nodes[script]);
            by_script[script].sort_by_key(|function| function.bytes.start);
            for Function { bytes, name } in &by_script[script] {
                tree.add(&open, name, script, NodeKind::Function(bytes.clone()));
                // Such as `static get speed`.
                let bare = name.rsplit([' ', ':']).next().unwrap_or(name);
                tree.functions
                    .entry(bare.to_owned())
                    .or_default()
                    .push((script, bytes.start as u64));
            }
            open.pop();
        }
        tree
    }

    /// Adds a node inside the `open` ones, and returns its index.
    fn add(&mut self, open: &[usize], title: &str, script: usize, kind: NodeKind) -> usize {
        let outer = open.last().map_or("", |&node| &self.nodes[node].full_name);
        let full_name = format!("{outer}.{}", comparable(title));
        let index = self.nodes.len();
        self.nodes.push(Node {
            depth: open.len() as u32,
            title: title.to_owned(),
            full_name,
            script,
            kind,
            end: index + 1,
        });
        for &node in open {
            self.nodes[node].end = index + 1;
        }
        index
    }

    pub fn class_named(&self, name: &str) -> Option<u64> {
        self.classes.get(name).copied()
    }

    pub fn functions_named(&self, name: &str) -> &[(usize, u64)] {
        self.functions.get(name).map_or(&[], Vec::as_slice)
    }

    /// The name of the innermost function of `script` that has the byte at `offset`.
    pub fn function_name(&self, script: usize, offset: usize) -> Option<&str> {
        Some(&self.nodes[self.function_at(script, offset)?].title)
    }

    fn function_at(&self, script: usize, offset: usize) -> Option<usize> {
        /// How many functions that end before the offset are passed, to find one around them.
        const MAX_PASSED: usize = 256;

        let first = *self.script_nodes.get(script)? + 1;
        let functions = &self.nodes[first..self.nodes.get(first - 1)?.end];
        let bytes = |node: &Node| {
            if let NodeKind::Function(bytes) = &node.kind {
                bytes.clone()
            } else {
                0..0
            }
        };
        let started = functions.partition_point(|node| bytes(node).start <= offset);
        let mut nearest = (0..started).rev().take(MAX_PASSED);
        nearest
            .find(|&index| bytes(&functions[index]).contains(&offset))
            .map(|index| first + index)
    }

    /// The index of each node that shows, and whether it is unfolded.
    fn rows(&self, settings: &ScriptTreeSettings) -> Vec<(usize, bool)> {
        let filter = comparable(&settings.filter);
        // How many of the nodes before each index match.
        let mut matches = vec![0];
        for node in &self.nodes {
            matches
                .push(matches[matches.len() - 1] + usize::from(node.full_name.contains(&filter)));
        }
        let listed = settings
            .script
            .and_then(|script| self.script_nodes.get(script as usize));
        let folds: HashMap<_, _> = settings.folds.iter().copied().collect();

        let mut rows = Vec::new();
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            if matches[node.end] == matches[index] {
                index = node.end;
                continue;
            }
            let is_group = matches!(node.kind, NodeKind::Group);
            let is_on_the_way = listed.is_some_and(|listed| (index..node.end).contains(listed));
            let shows_matches =
                !filter.is_empty() && (is_group || matches[index + 1] == matches[index]);
            let by_default =
                is_on_the_way || shows_matches || is_group && self.script_count <= SMALL_TREE;
            let is_expanded = folds.get(&node.key()).copied().unwrap_or(by_default);
            rows.push((index, is_expanded));
            index = if is_expanded { index + 1 } else { node.end };
        }
        rows
    }
}

impl Node {
    fn key(&self) -> RowKey {
        (self.depth, self.script as u64)
    }
}

/// Sorts `frame 9` before `frame 10`, in any letter case.
fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| {
        (
            if run[0].is_ascii_digit() {
                run.len()
            } else {
                usize::MAX
            },
            run.to_vec(),
        )
    })
    .collect()
}

impl Document {
    /// The script that comes first in the tree.
    pub fn first_script(&mut self) -> Option<InventoryItem> {
        let number = self.script_tree().nodes.first()?.script;
        self.script(number)
    }

    /// A page of the tree of scripts, and the number of the row that has the selection.
    pub fn script_rows(
        &mut self,
        settings: &ScriptTreeSettings,
        numbers: Range<u64>,
    ) -> (Page<ScriptRow>, Option<u64>) {
        let tree = self.script_tree();
        let rows = tree.rows(settings);
        let page = Page::of(rows.len(), numbers, |number| {
            let (index, is_expanded) = rows[number];
            let node = &tree.nodes[index];
            let offset = match &node.kind {
                NodeKind::Group => None,
                NodeKind::Script(offset) => Some(*offset),
                NodeKind::Function(bytes) => Some(bytes.start as u64),
            };
            Some(ScriptRow {
                key: node.key(),
                title: node.title.clone(),
                offset,
                is_expanded: (node.end > index + 1).then_some(is_expanded),
            })
        });
        let row_of = |node: usize| rows.binary_search_by_key(&node, |&(index, _)| index).ok();
        let current = settings.script.and_then(|script| {
            let function = settings
                .offset
                .and_then(|offset| tree.function_at(script as usize, offset as usize));
            function
                .and_then(row_of)
                .or_else(|| row_of(*tree.script_nodes.get(script as usize)?))
        });
        (page, current.map(|row| row as u64))
    }
}
