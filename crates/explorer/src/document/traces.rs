//! The packets of any stream, by the name of the space that it decodes to.
//!
//! A field's stream decodes to a space that has the field's path as its name.

use std::rc::Rc;

use packlens_codec::Stream;
use packlens_codec::trace::{DecodedStream, Packets, Trace};
use packlens_cursor::{Cursor, Index, Space};
use packlens_format::{SpaceId, SpaceInfo, Storage};

use super::{Document, Found};
use crate::tree::{Reader, SpaceTree};

/// The stream of a compressed member.
pub(super) struct TracedMember {
    /// The path of the field that holds it.
    path: String,
    stored_in: SpaceId,
    stream: Stream,
    index: Index,
    trace: Option<Trace>,
}

impl TracedMember {
    pub fn reader(&mut self) -> Reader<'_> {
        let bytes = self.stream.output().map_or(&[][..], |output| output.bytes);
        let tree = SpaceTree {
            space: Space::whole(&self.path, bytes),
            info: SpaceInfo::UNPACKED,
            parser: Rc::new(|c: &mut Cursor| {
                c.field("Data", "The member's bytes.").rest().map(drop)
            }),
        };
        Reader {
            tree,
            horizon: u64::MAX,
            index: &mut self.index,
        }
    }
}

impl Document {
    pub(super) fn is_traced_member(&self, space: &str) -> bool {
        self.traced_member
            .as_ref()
            .is_some_and(|member| member.path == space)
    }

    /// The number of the member whose stream is the leaf `field`, if that has packets.
    fn traceable_member(&self, field: &Found) -> Option<usize> {
        let start = field
            .entry
            .leaf
            .as_ref()
            .map(|_| field.entry.span.start / 8)?;
        let members = self.members()?;
        self.members_in(&field.space, start..start + 1).find(|&number| {
            matches!(&members[number].storage, Storage::Compressed(codec) if codec.info().has_packets)
        })
    }

    /// The path of the compressed field that `field` is or lies in, if that has packets.
    pub(crate) fn stream_around(&self, field: &Found) -> Option<String> {
        let path = &field.entry.path;
        let of_member = || self.traceable_member(field).map(|_| &**path);
        self.field_spaces
            .around(path)
            .or_else(of_member)
            .map(str::to_owned)
    }

    /// Makes the stream of the field at `path` ready to be traced, and returns the name of its space.
    /// It needs [`Goal::Carved`](super::Goal::Carved).
    pub fn open_stream(&mut self, path: &str) -> Option<String> {
        if self.is_traced_member(path) {
            return Some(path.to_owned());
        }
        let field = self.find(path).ok()?;
        let space = self.stream_around(&field)?;
        if let Some(number) = self.traceable_member(&field)
            && let member = &self.members()?[number]
            && let Storage::Compressed(codec) = &member.storage
        {
            self.traced_member = Some(TracedMember {
                path: space.clone(),
                stored_in: member.region.space,
                stream: self.decoded(member, codec),
                index: Index::default(),
                trace: None,
            });
        }
        Some(space)
    }

    /// The stream that decodes to `space`, once it has ended, and the place for its trace.
    fn traceable(&mut self, space: &str) -> Option<(DecodedStream<'_>, &mut Option<Trace>)> {
        let file = self.file.view();
        if let Some(member) = self
            .traced_member
            .as_mut()
            .filter(|member| member.path == space)
        {
            return Some((
                member.stream.decoded(file.bytes(member.stored_in))?,
                &mut member.trace,
            ));
        }
        let Some(index) = file
            .outputs
            .iter()
            .position(|output| output.space.name == space)
        else {
            return self.field_spaces.traceable(space, file);
        };
        Some((
            file.outputs[index]
                .stream
                .as_ref()?
                .decoded(file.input.bytes)?,
            &mut self.outputs[index].trace,
        ))
    }

    /// Traces a little more of the stream that decodes to `space`, and returns whether there was
    /// anything to do.
    pub(super) fn trace(&mut self, space: &str) -> bool {
        self.traceable(space).is_some_and(|(stream, trace)| {
            trace
                .get_or_insert_with(|| Trace::new(&stream))
                .step(&stream)
        })
    }

    /// The stream that decodes to `space`, if it has ended and its codec has packets.
    pub fn decoded_stream(&mut self, space: &str) -> Option<DecodedStream<'_>> {
        self.traceable(space).map(|(stream, _)| stream)
    }

    /// The packets of that stream, as far as [`Goal::Traced`](super::Goal::Traced) has got.
    pub fn packets(&mut self, space: &str) -> Option<Packets<'_>> {
        let (stream, trace) = self.traceable(space)?;
        Some(Packets {
            stream,
            trace: trace.as_mut()?,
        })
    }
}
