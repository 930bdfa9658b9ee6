//! The requests about packets. Each names its stream by the path of a compressed field, or by `None`
//! for the file's own.

use std::ops::Range;

use packlens_codec::trace::Packets;
use packlens_format::SpaceInfo;
use packlens_protocol::Located;
use packlens_protocol::packets::{Mapping, Packet, PacketDetail, PacketTarget, StreamSummary};

use super::{MAX_WINDOW, Session};
use crate::{Goal, Progress};

impl Session {
    /// The names of the spaces that a stream is stored in and decodes to.
    fn spaces_of(&mut self, stream: Option<&str>) -> Option<(String, String)> {
        let Some(path) = stream else {
            return Some((
                SpaceInfo::FILE.name.to_owned(),
                self.document.unpacked_space()?.to_owned(),
            ));
        };
        let output = self.document.open_stream(path)?;
        Some((self.document.find(&output).ok()?.space, output))
    }

    fn traced(&mut self, stream: Option<&str>) -> Option<Packets<'_>> {
        let (_, output) = self.spaces_of(stream)?;
        self.document.packets(&output)
    }

    /// Traces the stream of the field at `path` for as long as `has_time`. Returns whether that is done.
    pub fn trace(&mut self, path: &str, has_time: impl Fn() -> bool) -> bool {
        if self.document.inventory_counts().is_none() {
            return false;
        }
        let Some(space) = self.document.open_stream(path) else {
            return true;
        };
        while self.document.advance(Goal::Traced(&space)) == Progress::Advanced {
            if !has_time() {
                return false;
            }
        }
        true
    }

    pub(super) fn stream_summary(&mut self, stream: Option<&str>) -> Option<StreamSummary> {
        let (input, output) = self.spaces_of(stream)?;
        let input = self.document.space_summary(&input)?;
        let output = self
            .document
            .space_summary(&output)
            .or_else(|| self.document.empty_output())?;
        let field = stream.map(|_| output.name.clone());
        let Packets { stream, trace } = self.document.packets(&output.name)?;
        (trace.packets() > 0).then(|| StreamSummary {
            field,
            output,
            input,
            is_backwards: stream.is_backwards(),
            approximation: stream.codec.info().approximation.map(str::to_owned),
            packets: trace.packets(),
            kinds: trace
                .stats()
                .kinds
                .into_iter()
                .map(|(kind, _)| kind)
                .collect(),
            cost: trace.cost_strip(&stream),
        })
    }

    /// The packets with these numbers, as far as they have been traced.
    pub fn packets(&mut self, stream: Option<&str>, numbers: Range<u64>) -> Vec<Packet> {
        let end = numbers
            .end
            .min(numbers.start.saturating_add(MAX_WINDOW.into()));
        self.traced(stream)
            .map(|mut packets| packets.list(numbers.start..end))
            .unwrap_or_default()
    }

    /// Finds a packet.
    pub fn locate_packet(
        &mut self,
        stream: Option<&str>,
        target: &PacketTarget,
    ) -> Located<PacketDetail> {
        let number = match target {
            PacketTarget::Number(number) => Some(*number),
            PacketTarget::Byte { space, offset } => self
                .map(stream, space, *offset..offset + 1)
                .map(|mapping| mapping.packets.start),
            PacketTarget::Nearest { space, offset } => {
                let mapping = self.map(stream, space, *offset..offset + 1);
                let is_traced = stream.is_some() || self.document.analysis_progress().is_none();
                mapping
                    .map(|mapping| mapping.packets.start)
                    .or(is_traced.then_some(0))
            }
            PacketTarget::Last => {
                let trace = self.traced(stream).map(|packets| packets.trace);
                let finished = trace.filter(|trace| trace.tracing_at().is_none());
                finished.and_then(|trace| trace.packets().checked_sub(1))
            }
        };
        match number.and_then(|number| self.traced(stream)?.detail(number)) {
            Some(detail) => Located::Found(Box::new(PacketDetail {
                stream: stream.and_then(|_| self.stream_summary(stream)),
                ..detail
            })),
            None if stream.is_none() && self.document.analysis_progress().is_some() => {
                Located::Pending
            }
            None => Located::Missing { nearest: None },
        }
    }

    /// What these bytes are on the other side of a stream.
    pub fn map(&mut self, stream: Option<&str>, space: &str, bytes: Range<u64>) -> Option<Mapping> {
        let (input, output) = self.spaces_of(stream)?;
        let mut packets = self.document.packets(&output)?;
        match space {
            _ if space == input => packets.map_stored(&bytes),
            _ if space == output => packets.map_output(&bytes),
            _ => None,
        }
    }
}
