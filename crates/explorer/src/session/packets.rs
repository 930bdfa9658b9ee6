//! The requests about packets.

use std::ops::Range;

use packlens_codec::trace::Packets;
use packlens_format::SpaceInfo;
use packlens_protocol::Located;
use packlens_protocol::packets::{Mapping, Packet, PacketDetail, PacketTarget, StreamSummary};

use super::{MAX_WINDOW, Session};
use crate::document::Document;

pub(super) fn summary(document: &mut Document) -> Option<StreamSummary> {
    let space = document.unpacked_space()?;
    let Packets { stream, trace } = document
        .packets(space)
        .filter(|packets| packets.trace.packets() > 0)?;
    Some(StreamSummary {
        space: space.to_owned(),
        stored_in: SpaceInfo::FILE.name.to_owned(),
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

impl Session {
    /// The packets of the file's own stream.
    pub(super) fn traced(&mut self) -> Option<Packets<'_>> {
        self.document.packets(self.document.unpacked_space()?)
    }

    /// The packets with these numbers, as far as they have been traced.
    pub fn packets(&mut self, numbers: Range<u64>) -> Vec<Packet> {
        let numbers = numbers.start
            ..numbers
                .end
                .min(numbers.start.saturating_add(MAX_WINDOW.into()));
        self.traced()
            .map(|mut packets| packets.list(numbers))
            .unwrap_or_default()
    }

    /// Finds a packet.
    pub fn locate_packet(&mut self, target: &PacketTarget) -> Located<PacketDetail> {
        let number = match target {
            PacketTarget::Number(number) => Some(*number),
            PacketTarget::Byte { space, offset } => self
                .map(space, *offset..offset + 1)
                .map(|mapping| mapping.packets.start),
            PacketTarget::Last => {
                let finished = self
                    .traced()
                    .map(|packets| packets.trace)
                    .filter(|trace| trace.tracing_at().is_none());
                finished.and_then(|trace| trace.packets().checked_sub(1))
            }
        };
        match number.and_then(|number| self.traced()?.detail(number)) {
            Some(detail) => Located::Found(detail.into()),
            None if self.document.analysis_progress().is_some() => Located::Pending,
            None => Located::Missing { nearest: None },
        }
    }

    /// What these bytes are on the other side of the stream.
    pub fn map(&mut self, space: &str, bytes: Range<u64>) -> Option<Mapping> {
        let is_output = Some(space) == self.document.unpacked_space();
        let mut packets = self.traced()?;
        match space {
            _ if space == SpaceInfo::FILE.name => packets.map_stored(&bytes),
            _ if is_output => packets.map_output(&bytes),
            _ => None,
        }
    }
}
