//! A file's bytes, its format, and the streams that are decoded from it.

use std::rc::Rc;

use packlens_cursor::{Cursor, Parse, Space};
use packlens_format::{Evidence, File, Format, Match, Output, Region, SpaceId, SpaceInfo};

use super::carving::Carving;
use super::source::Source;
use super::unknown::Unknown;
use crate::registry;
use crate::tree::SpaceTree;

pub(crate) struct OpenFile {
    pub source: Source,
    /// `None` until enough of the file has arrived.
    format: Option<Box<dyn Format>>,
    /// Why it has that format. There is none for an unknown one.
    pub evidence: Vec<Evidence>,
    outputs: Vec<Output>,
    /// The search for packed streams, whose results are part of the file's tree.
    pub packed_data: Carving,
}

impl OpenFile {
    /// A file whose format has yet to be found.
    pub fn new(source: Source) -> Self {
        Self {
            source,
            format: None,
            evidence: Vec::new(),
            outputs: Vec::new(),
            packed_data: Carving::default(),
        }
    }

    /// Finds the format, if that has not been done and enough has arrived.
    pub fn probe(&mut self) {
        let input = self.source.input();
        let Match { format, evidence } = match (&self.format, input.complete) {
            (Some(_), _) => return,
            (None, true) => registry::probe(input.bytes)
                .map_or_else(|| Match::new(Unknown, []), |(_, found)| found),
            (None, false) => match registry::probe_start(input.bytes)
                .map(|(_, found)| found)
                .or_else(|| registry::open_start(input.bytes, self.source.size()))
            {
                Some(found) => found,
                None => return,
            },
        };
        let size = self.source.size();
        let regions = format
            .may_hide_packed_data(size)
            .into_iter()
            .map(|bytes| Region {
                space: SpaceId::File,
                bytes,
            });
        self.packed_data = Carving::of_streams(regions.collect(), size);
        self.outputs = format.outputs(size);
        self.evidence = evidence;
        self.format = Some(format);
    }

    pub fn format(&self) -> Option<&dyn Format> {
        self.format.as_deref()
    }

    pub fn is_unknown(&self) -> bool {
        self.format.is_some() && self.evidence.is_empty()
    }

    pub fn view(&self) -> File<'_> {
        self.source.view(&self.outputs)
    }

    /// Decodes a slice of a stream, or else searches a little further for packed ones. Returns
    /// whether it could.
    pub fn decompress(&mut self) -> bool {
        let mut streams = self
            .outputs
            .iter_mut()
            .filter_map(|output| output.stream.as_mut());
        streams.any(|stream| stream.advance(self.source.input()))
            || self.source.input().complete
                && self.packed_data.step(self.source.view(&self.outputs))
    }

    /// How many bytes of the file [`Self::decompress`] has been through. `None` once it is done.
    pub fn decompressing_at(&self) -> Option<usize> {
        let mut streams = self
            .outputs
            .iter()
            .filter_map(|output| output.stream.as_ref());
        let unfinished = streams.find(|stream| stream.ending().is_none());
        unfinished
            .map(|stream| stream.used().len())
            .or_else(|| self.packed_data.searching_at())
    }

    pub fn output_count(&self) -> usize {
        self.outputs.len()
    }

    /// Whether an output is the file itself. Its tree then takes the place of the file's.
    fn is_own_output(&self) -> bool {
        self.outputs
            .first()
            .is_some_and(|output| output.stream.is_none())
    }

    /// The spaces that a user sees, in order.
    pub fn spaces(&self) -> impl Iterator<Item = SpaceId> {
        let file = (self.format.is_some() && !self.is_own_output()).then_some(SpaceId::File);
        let outputs = (0..self.outputs.len()).map(SpaceId::Output);
        file.into_iter()
            .chain(outputs.filter(|&space| self.view().space(space).is_some()))
    }

    pub fn info(&self, space: SpaceId) -> &SpaceInfo {
        match space {
            SpaceId::Output(index) => &self.outputs[index].space,
            SpaceId::File if self.is_own_output() => &self.outputs[0].space,
            SpaceId::File => &SpaceInfo::FILE,
        }
    }

    /// The space that a user sees under this `name`.
    pub fn space_named(&self, name: &str) -> Option<SpaceId> {
        self.spaces().find(|&space| self.info(space).name == name)
    }

    /// The bytes and the parser of `space`, if it has any bytes to show.
    pub fn tree(&self, space: SpaceId) -> Option<SpaceTree<'_>> {
        let format = self.format()?;
        let file = self.view();
        let input = file.space(space)?;
        let info = *self.info(space);
        let parser = move |c: &mut Cursor| -> Parse {
            match space {
                SpaceId::File => format
                    .describe(file, c)
                    .and_then(|()| self.packed_data.describe(c)),
                SpaceId::Output(index) => format.describe_output(index, file, c),
            }
        };
        let space = Space {
            name: info.name,
            bytes: input.bytes,
            complete: input.complete,
        };
        Some(SpaceTree {
            space,
            info,
            parser: Rc::new(parser),
        })
    }
}
