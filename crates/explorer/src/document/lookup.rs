//! Finding a field by its path or its offset, across a document's spaces.

use packlens_format::{Contents, File, Format, SpaceId, SpaceInfo};
use packlens_protocol::{SpaceSummary, path};

use super::Document;
use super::traces::TracedMember;
use crate::tree::{Entry, Hop, Miss, Reader};

/// A node, and the way to it.
pub(crate) struct Found {
    pub entry: Entry,
    /// The nodes from its tree's root down to itself.
    pub route: Vec<Hop>,
    /// The space that its own bits lie in.
    pub space: String,
}

impl Document {
    /// The paths of the trees' roots.
    pub fn roots(&self) -> Vec<String> {
        self.file
            .spaces()
            .map(|space| self.file.info(space).name.to_owned())
            .collect()
    }

    /// The path of the leaf that has the most bits of a byte.
    pub fn owner(&mut self, space: &str, offset: u64) -> Option<String> {
        // A member's output has no fields until it is opened.
        if self.is_traced_member(space) {
            return Some(space.to_owned());
        }
        self.reader(space)?.owner(offset)
    }

    /// How many bytes the space with this name has so far.
    pub fn space_size(&mut self, space: &str) -> Option<u64> {
        self.reader(space)
            .map(|reader| reader.tree.space.bytes.len() as u64)
    }

    /// The space with this name, in the words of the protocol.
    pub(crate) fn space_summary(&mut self, space: &str) -> Option<SpaceSummary> {
        let tree = self.reader(space)?.tree;
        let size = tree.space.bytes.len() as u64;
        Some(SpaceSummary {
            name: tree.space.name.to_owned(),
            title: tree.info.title.to_owned(),
            noun: tree.info.root.to_lowercase(),
            size,
            undeclared_from: tree.info.declared_size.filter(|&declared| declared < size),
        })
    }

    /// What stands for the output of a stream that fails before its first byte.
    pub(crate) fn empty_output(&self) -> Option<SpaceSummary> {
        let name = self.unpacked_space()?.to_owned();
        let info = self.file.info(SpaceId::UNPACKED);
        Some(SpaceSummary {
            name,
            title: info.title.to_owned(),
            noun: info.root.to_lowercase(),
            size: 0,
            undeclared_from: None,
        })
    }

    /// The node at a path as a person may type it.
    pub(crate) fn find(&mut self, path: &str) -> Result<Found, Miss> {
        let segments: Vec<_> = path::segments(path).collect();
        let result = self.find_segments(&segments);
        match segments[..] {
            // An earlier release may have taken this file for unknown data, all of which was this
            // one field.
            ["file", "Data"] if result.is_err() => self.find_segments(&[SpaceInfo::FILE.name]),
            _ if result.is_ok() => result,
            _ => match self
                .file
                .format()
                .and_then(|format| format.moved_path(&segments))
            {
                Some(moved) => self
                    .find_segments(&path::segments(&moved).collect::<Vec<_>>())
                    .or(result),
                None => result,
            },
        }
    }

    /// A path that names no tree is tried in each, and the last tree that has it wins.
    fn find_segments(&mut self, segments: &[&str]) -> Result<Found, Miss> {
        let (first, rest) = segments.split_first().ok_or(Miss::NoTree)?;
        let roots = self.roots();
        if let Some(root) = roots.iter().find(|root| root.eq_ignore_ascii_case(first)) {
            return self.find_in(root, rest);
        }
        let mut best = Err(Miss::NoTree);
        for root in &roots {
            match self.find_in(root, segments) {
                Err(Miss::EndsAt { route, .. }) if route.len() < 2 => {}
                Err(_) if best.is_ok() => {}
                result => best = result,
            }
        }
        best
    }

    fn find_in(&mut self, space: &str, segments: &[&str]) -> Result<Found, Miss> {
        let result = self.reader(space).ok_or(Miss::NoTree)?.describe(segments);
        match result {
            Ok((entry, route)) => Ok(Found {
                entry,
                route,
                space: space.to_owned(),
            }),
            Err(Miss::EndsAt { mut route, left }) => {
                let last = route.last().map(|hop| hop.path.clone());
                let opener = last
                    .filter(|path| path != space && self.field_spaces.around(path) == Some(path));
                let Some(opener) = opener else {
                    return Err(Miss::EndsAt { route, left });
                };
                let inner = self.find_in(&opener, &segments[segments.len() - left..])?;
                route.extend(inner.route.into_iter().skip(1));
                Ok(Found { route, ..inner })
            }
            Err(miss) => Err(miss),
        }
    }

    /// A reader for the children of the node at `path`, which is spelled as a walk spells it. The
    /// name of a space is the path of its root.
    pub(crate) fn reader(&mut self, path: &str) -> Option<Reader<'_>> {
        if self.is_traced_member(path) {
            return self.traced_member.as_mut().map(TracedMember::reader);
        }
        if let Some(name) = self.field_spaces.around(path) {
            return self.field_spaces.reader(name, self.file.view());
        }
        let space = self.file.space_named(path.split('/').next()?)?;
        self.with_reader(space).reader
    }

    /// A reader of `space` together with the rest of the document, so that a format can be given
    /// both.
    pub(crate) fn with_reader(&mut self, space: SpaceId) -> Parts<'_> {
        let reader = self.file.tree(space).map(|tree| match space {
            SpaceId::File => Reader {
                tree,
                horizon: u64::MAX,
                index: &mut self.file_index,
            },
            SpaceId::Output(index) => {
                let scan = &mut self.outputs[index].scan;
                Reader {
                    tree,
                    horizon: scan.pass.position(),
                    index: &mut scan.index,
                }
            }
        });
        Parts {
            reader,
            file: self.file.view(),
            format: self.file.format(),
            contents: self.inventory.contents(),
        }
    }
}

/// The parts of a document that can be borrowed at once.
pub(crate) struct Parts<'a> {
    pub reader: Option<Reader<'a>>,
    pub file: File<'a>,
    pub format: Option<&'a dyn Format>,
    pub contents: Option<&'a dyn Contents>,
}
