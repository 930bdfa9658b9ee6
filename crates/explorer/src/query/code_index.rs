//! The functions of all scripts, and what the code needs from outside.

use std::collections::HashMap;

use packlens_base::limits::MAX_LISTED;
use packlens_format::{CodeIndex, CodePosition, Function};
use packlens_protocol::scripts::{External, Reference};

use super::script_tree::ScriptTree;
use crate::document::Document;

/// How many different things from outside are listed.
const MAX_EXTERNALS: usize = 1000;

/// The index of a document's code, as far as it has got.
#[derive(Default)]
pub(crate) struct Code {
    position: CodePosition,
    is_complete: bool,
    /// What has been found, in the order of finding.
    found: CodeIndex,
    /// The first mention of each, with their count.
    externals: HashMap<String, External>,
    /// The tree, and whether the index was complete when it was built.
    tree: Option<(ScriptTree, bool)>,
}

impl Document {
    /// Reads more of the code for as long as `has_time`. Once all has been read, returns what it
    /// needs from outside.
    pub fn index_code(&mut self, has_time: impl Fn() -> bool) -> Option<Vec<External>> {
        while self.step_code_index() && has_time() {}
        let code = Some(&self.inventory.code).filter(|code| code.is_complete)?;
        let mut externals: Vec<_> = code.externals.values().cloned().collect();
        externals.sort_by_key(|external| (external.kind, external.offset));
        for external in &mut externals {
            external.context = self.context_of(external.offset as usize);
        }
        Some(externals)
    }

    /// Returns whether there was anything to do.
    fn step_code_index(&mut self) -> bool {
        let mut code = std::mem::take(&mut self.inventory.code);
        let next = (!code.is_complete).then(|| {
            self.with_contents(|contents, tree| {
                contents.index_code(tree, code.position, &mut code.found)
            })
        });
        let has_worked = matches!(next, Some(Some(_)));
        match next.flatten() {
            Some(Some(position)) => code.position = position,
            Some(None) => code.is_complete = true,
            None => {}
        }
        code.found.functions.truncate(MAX_LISTED);
        for external in code.found.externals.drain(..) {
            if let Some(first) = code.externals.get_mut(&external.text) {
                first.count += 1;
            } else if code.externals.len() < MAX_EXTERNALS {
                code.externals.insert(external.text.clone(), external);
            }
        }
        self.inventory.code = code;
        has_worked
    }

    /// The scripts, with at least the functions that are declared. The others join them when all
    /// code has been read.
    pub(super) fn script_tree(&mut self) -> &ScriptTree {
        while self.inventory.code.position.pass == 0 && self.step_code_index() {}
        let code = &mut self.inventory.code;
        let is_complete = code.is_complete;
        let kept = code
            .tree
            .take()
            .filter(|(_, was_complete)| *was_complete == is_complete);
        let tree = kept.unwrap_or_else(|| {
            let contents = self.inventory.contents();
            let functions: &[Function] = &self.inventory.code.found.functions;
            (
                contents
                    .map(|contents| ScriptTree::new(contents, self.file.view(), functions))
                    .unwrap_or_default(),
                is_complete,
            )
        });
        &self.inventory.code.tree.insert(tree).0
    }

    /// Where a `name` in `script` leads. Many objects have a property of the same name, so unless it
    /// `is_called`, it leads only to a class.
    pub(super) fn definition_of(
        &mut self,
        name: &str,
        script: usize,
        is_called: bool,
    ) -> Option<Reference> {
        let tree = self.script_tree();
        if let Some(offset) = tree.class_named(name) {
            return Some(Reference::Line(offset));
        }
        let name = name.rsplit("::").next().filter(|_| is_called)?;
        let functions = tree.functions_named(name);
        match (functions.iter().find(|(own, _)| *own == script), functions) {
            (Some(&(_, offset)), _) | (_, &[(_, offset)]) => Some(Reference::Line(offset)),
            (_, []) => None,
            _ => Some(Reference::Name(name.into())),
        }
    }
}
