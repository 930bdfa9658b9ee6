//! Listing the fields under a path.

use std::ops::ControlFlow;

use packlens_cursor::Leaf;

use crate::document::{Document, Found, Goal};
use crate::tree::{Entry, Reader};

/// The error for a path that the file does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoSuchField {
    /// The last node on the way that does exist.
    pub nearest: Option<String>,
}

impl Document {
    /// The embedded file that `path` continues into, parsed, with its own path and the rest of
    /// `path`.
    pub fn open_embedded(&mut self, path: &str) -> Option<(Self, String, String)> {
        self.find(path).err()?;
        let (file, rest) = self.reach(Goal::Carved).enter(path)?;
        let (mut inner, _) = self.open_member(file.number as usize).ok()?;
        inner.reach(Goal::Parsed);
        Some((inner, file.path, rest))
    }

    /// Calls `visit` with the path, the space and the contents of each leaf under `path`, until it
    /// breaks. The leaves of each space are in order, and those of the spaces that fields open come
    /// last.
    pub fn leaves(
        &mut self,
        path: &str,
        mut visit: impl FnMut(&str, &str, &Leaf) -> ControlFlow<()>,
    ) -> Result<(), NoSuchField> {
        self.each_space(path, |reader, path| reader.leaves(path, &mut visit))
    }

    /// Like [`Self::leaves`], for the node at `path` and every one under it, parents first.
    pub fn entries(
        &mut self,
        path: &str,
        mut visit: impl FnMut(&Entry) -> ControlFlow<()>,
    ) -> Result<(), NoSuchField> {
        self.each_space(path, |reader, path| reader.dump(path, &mut visit))
    }

    fn each_space(
        &mut self,
        path: &str,
        mut list: impl FnMut(&mut Reader, &str) -> ControlFlow<()>,
    ) -> Result<(), NoSuchField> {
        let Found { entry, space, .. } = self.find(path).map_err(|miss| NoSuchField {
            nearest: miss.nearest(),
        })?;
        let opened = self
            .field_spaces
            .under(&entry.path)
            .into_iter()
            .map(|name| (name.clone(), name));
        for (space, path) in [(space, entry.path)].into_iter().chain(opened) {
            if self
                .reader(&space)
                .is_some_and(|mut reader| list(&mut reader, &path).is_break())
            {
                break;
            }
        }
        Ok(())
    }
}
