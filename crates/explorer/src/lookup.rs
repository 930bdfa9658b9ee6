//! Queries by path, across a document's spaces.

use std::ops::ControlFlow;

use packlens_cursor::Leaf;
use packlens_protocol::path;

use crate::Document;
use crate::content::FILE;
use crate::query::{Entry, Hop, Miss, Reader};

/// A path that the file does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoSuchField {
    /// The last node on the way that does exist.
    pub nearest: Option<String>,
}

/// A node, and the way to it.
pub(crate) struct Found {
    pub entry: Entry,
    /// From its tree's root down to the node itself.
    pub route: Vec<Hop>,
    /// The space that its own bits lie in.
    pub space: String,
}

impl Document {
    /// The paths of the trees' roots.
    pub fn roots(&self) -> Vec<String> {
        self.content.trees(&self.source).map(|tree| tree.space.name.to_owned()).collect()
    }

    /// The file inside this one that `path` continues into, read to its end, with its own path and the rest of `path`.
    pub fn open_embedded(&mut self, path: &str) -> Option<(Self, String, String)> {
        self.find(path).err()?;
        while self.step_taking_stock() {}
        let (file, rest) = self.enter(path)?;
        let (mut inner, _) = self.child(file.number as usize).ok()?;
        while inner.step_reading() {}
        Some((inner, file.path, rest))
    }

    /// The path of the leaf that has the most bits of a byte.
    pub fn owner(&mut self, space: &str, offset: u64) -> Option<String> {
        self.reader(space)?.owner(offset)
    }

    /// How many bytes the space with this name has so far.
    pub fn space_size(&mut self, space: &str) -> Option<u64> {
        self.reader(space).map(|reader| reader.tree.space.bytes.len() as u64)
    }

    /// Shows `visit` the path, the space and the contents of each leaf under `path`, until it breaks. The leaves of each
    /// space are in order, and those of nested spaces come last.
    pub fn leaves(
        &mut self,
        path: &str,
        mut visit: impl FnMut(&str, &str, &Leaf) -> ControlFlow<()>,
    ) -> Result<(), NoSuchField> {
        self.each_space(path, |reader, path| reader.leaves(path, &mut visit))
    }

    /// Like [`Self::leaves`], for the node at `path` and every one under it, parents first.
    pub fn entries(&mut self, path: &str, mut visit: impl FnMut(&Entry) -> ControlFlow<()>) -> Result<(), NoSuchField> {
        self.each_space(path, |reader, path| reader.dump(path, &mut visit))
    }

    fn each_space(
        &mut self,
        path: &str,
        mut list: impl FnMut(&mut Reader, &str) -> ControlFlow<()>,
    ) -> Result<(), NoSuchField> {
        let Found { entry, space, .. } = self.find(path).map_err(|miss| NoSuchField { nearest: miss.nearest() })?;
        let nested = self.nested.under(&entry.path).into_iter().map(|name| (name.clone(), name));
        let mut parts = [(space, entry.path.clone())].into_iter().chain(nested);
        _ = parts.try_for_each(|(space, path)| {
            self.reader(&space).map_or(ControlFlow::Continue(()), |mut reader| list(&mut reader, &path))
        });
        Ok(())
    }

    /// The node at a path as a person may type it. A path that names no tree is tried in each, the last first.
    pub(crate) fn find(&mut self, path: &str) -> Result<Found, Miss> {
        let (roots, segments) = (self.roots(), path::segments(path).collect::<Vec<_>>());
        let Some((first, rest)) = segments.split_first() else { return Err(Miss::NoTree) };
        match roots.iter().find(|root| root.eq_ignore_ascii_case(first)) {
            Some(root) => self.find_in(root, rest),
            None => {
                let mut best = Err(Miss::NoTree);
                for root in &roots {
                    best = match self.find_in(root, &segments) {
                        Err(Miss::EndsAt { route, .. }) if route.len() < 2 => continue,
                        Err(_) if best.is_ok() => continue,
                        result => result,
                    };
                }
                best
            }
        }
    }

    fn find_in(&mut self, space: &str, segments: &[&str]) -> Result<Found, Miss> {
        let result = self.reader(space).ok_or(Miss::NoTree)?.describe(segments);
        match result {
            Ok((entry, route)) => Ok(Found { entry, route, space: space.to_owned() }),
            Err(Miss::EndsAt { mut route, left }) => {
                let opener = route
                    .last()
                    .map(|hop| hop.path.clone())
                    .filter(|path| path != space && self.nested.around(path) == Some(path));
                let Some(opener) = opener else { return Err(Miss::EndsAt { route, left }) };
                let inner = self.find_in(&opener, &segments[segments.len() - left..])?;
                route.extend(inner.route.into_iter().skip(1));
                Ok(Found { route, ..inner })
            }
            Err(miss) => Err(miss),
        }
    }

    /// Answers queries about the children of the node at `path`, which is as a walk spells it. So the name of a space
    /// gives that space.
    pub(crate) fn reader(&mut self, path: &str) -> Option<Reader<'_>> {
        if let Some(name) = self.nested.around(path) {
            let (tree, index) = self.nested.open(name, self.content.payload(&self.source)?.space.bytes)?;
            return Some(Reader { tree, horizon: u64::MAX, index });
        }
        let tree = self.content.trees(&self.source).find(|tree| path::is_within(path, tree.space.name))?;
        Some(match tree.space.name {
            FILE => Reader { tree, horizon: u64::MAX, index: &mut self.container_index },
            _ => Reader { tree, horizon: self.scan.pass.frontier, index: &mut self.scan.index },
        })
    }
}
