//! The requests about packets.

use std::ops::Range;

use packlens_protocol::Located;
use packlens_protocol::packets::{Mapping, Packet, PacketDetail, PacketTarget, StreamSummary};

use super::{MAX_WINDOW, Session};
use crate::Document;
use crate::content::FILE;

pub(super) fn summary(document: &Document) -> Option<StreamSummary> {
    let (stream, trace) = (document.traceable()?, document.study.trace.as_ref().filter(|trace| trace.packets() > 0)?);
    Some(StreamSummary {
        space: document.content.payload_space().to_owned(),
        is_backwards: stream.is_backwards(),
        packets: trace.packets(),
        kinds: trace.census().kinds.into_iter().map(|(kind, _)| kind).collect(),
        cost: trace.cost_strip(&stream),
    })
}

impl Session {
    /// The packets with these numbers, as far as they have been traced.
    pub fn packets(&mut self, numbers: Range<u64>) -> Vec<Packet> {
        let numbers = numbers.start..numbers.end.min(numbers.start.saturating_add(MAX_WINDOW.into()));
        self.document.packets().map(|mut packets| packets.list(numbers)).unwrap_or_default()
    }

    /// Finds a packet.
    pub fn locate_packet(&mut self, target: &PacketTarget) -> Located<PacketDetail> {
        let number = match target {
            PacketTarget::Number(number) => Some(*number),
            PacketTarget::Byte { space, offset } => {
                self.map(space, *offset..offset + 1).map(|mapping| mapping.packets.start)
            }
            PacketTarget::Last => {
                let finished = self.document.study.trace.as_ref().filter(|trace| trace.tracing_at().is_none());
                finished.and_then(|trace| trace.packets().checked_sub(1))
            }
        };
        match number.and_then(|number| self.document.packets()?.detail(number)) {
            Some(detail) => Located::Found(detail.into()),
            None if self.document.studying().is_some() => Located::Pending,
            None => Located::Missing { nearest: None },
        }
    }

    /// What these bytes are on the other side of the stream.
    pub fn map(&mut self, space: &str, bytes: Range<u64>) -> Option<Mapping> {
        let is_output = space == self.document.content.payload_space();
        let mut packets = self.document.packets()?;
        match space {
            FILE => packets.map_stored(&bytes),
            _ if is_output => packets.map_output(&bytes),
            _ => None,
        }
    }
}
