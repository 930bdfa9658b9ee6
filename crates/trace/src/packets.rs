//! Questions about packets. Each replays the chunks that it needs.

use std::ops::Range;

use packlens_codec::{Ending, Fault};
use packlens_protocol::packets::{Mapping, Packet, PacketDetail};
use packlens_protocol::{Coloring, HexWindow, Tint};

use crate::index::Mark;
use crate::replay::Record;
use crate::{Stream, Trace, steps};

/// A stream, as far as it has been traced.
pub struct Packets<'a> {
    /// The stream.
    pub stream: Stream<'a>,
    /// The pass over it.
    pub trace: &'a mut Trace,
}

/// A place in a stream.
#[derive(Clone, Copy)]
enum Place {
    Number(u64),
    Produced(usize),
    Spent(f64),
}

impl Place {
    fn is_before(self, mark: &Mark) -> bool {
        match self {
            Self::Number(number) => number < mark.packets,
            Self::Produced(produced) => produced < mark.produced,
            Self::Spent(spent) => spent < mark.spent,
        }
    }
}

/// A packet that has been looked up.
struct Found {
    chunk: usize,
    number: u64,
    record: Record,
}

impl Packets<'_> {
    /// The packets with these numbers, as far as they exist.
    pub fn list(&mut self, numbers: Range<u64>) -> Vec<Packet> {
        numbers
            .map_while(|number| Some(self.find(Place::Number(number))?.record.packet(number, &self.stream)))
            .collect()
    }

    /// All that there is to say of the packet with this number.
    pub fn detail(&mut self, number: u64) -> Option<PacketDetail> {
        let Found { chunk, record, .. } = self.find(Place::Number(number))?;
        let (stream, packet) = (self.stream, record.packet(number, &self.stream));
        let (facts, steps) = steps::explain(&stream, &self.trace.chunk(&stream, chunk).before, &record);
        let is_last = self.trace.tracing_at().is_none() && number + 1 == self.trace.packets();
        let fault = match stream.ending {
            Ending::Failed(Fault::OutOfMemory) => Some("the output has reached its limit".to_owned()),
            Ending::Failed(fault) => Some(fault.to_string()),
            Ending::TrailerLost => Some("the end marker is cut or unreadable".to_owned()),
            Ending::Marked | Ending::Unmarked => None,
        };
        let source = packet.distance.map(|distance| {
            let start = if stream.is_backwards() { packet.offset + distance } else { packet.offset - distance };
            start..start + packet.length
        });
        let (stored, fault) = (stream.stored_in(record.spent), fault.filter(|_| is_last));
        Some(PacketDetail { packet, source, stored, facts, fault, steps })
    }

    /// Where these bytes of the output's space are stored.
    pub fn map_output(&mut self, offsets: &Range<u64>) -> Option<Mapping> {
        let mut produced = self.stream.produced_at(offsets);
        if self.trace.tracing_at().is_none() {
            produced.end = produced.end.min(self.trace.frontier().produced);
        }
        let last = self.find(Place::Produced(produced.clone().last()?))?;
        let first = self.find(Place::Produced(produced.start))?;
        Some(Mapping {
            stored: self.stream.stored_in(first.record.spent.start..last.record.spent.end),
            cost: last.record.spent_at(produced.end) - first.record.spent_at(produced.start),
            output: self.stream.offsets_of(produced),
            packets: first.number..last.number + 1,
        })
    }

    /// What these bytes of the file give: the output of each packet that has a part in them.
    pub fn map_stored(&mut self, offsets: &Range<u64>) -> Option<Mapping> {
        let mut spent = self.stream.spent_in(offsets);
        spent.start = spent.start.max(self.trace.marks[0].spent);
        if self.trace.tracing_at().is_none() {
            spent.end = spent.end.min(self.trace.frontier().spent);
        }
        let last = self.find(Place::Spent(spent.end.next_down())).filter(|_| !spent.is_empty())?;
        let first = self.find(Place::Spent(spent.start))?;
        let spent = first.record.spent.start..last.record.spent.end;
        Some(Mapping {
            cost: spent.end - spent.start,
            stored: self.stream.stored_in(spent),
            output: self.stream.offsets_of(first.record.produced.start..last.record.produced.end),
            packets: first.number..last.number + 1,
        })
    }

    /// The tint of each of these bytes of the output's space, as [`HexWindow`] has them.
    pub fn tints(&mut self, offsets: Range<u64>, coloring: Coloring) -> Vec<u8> {
        let mut tint = |offset| {
            let Found { record, .. } =
                self.find(Place::Produced(self.stream.produced_at(&(offset..offset + 1)).next()?))?;
            let is_first = self.stream.offsets_of(record.produced.clone()).start == offset;
            let tint = match coloring {
                Coloring::Cost => Tint::of_cost(record.cost() / record.produced.len() as f64),
                _ => Tint::of_packet(record.kind),
            };
            Some(tint.0 | if is_first { HexWindow::FIELD_START } else { 0 })
        };
        offsets.map(|offset| tint(offset).unwrap_or(Tint::PENDING.0 | HexWindow::FIELD_START)).collect()
    }

    /// The packet that covers `place`.
    fn find(&mut self, place: Place) -> Option<Found> {
        let next = self.trace.marks.partition_point(|mark| !place.is_before(mark));
        let chunk = next.checked_sub(1).filter(|_| next < self.trace.marks.len())?;
        let first = self.trace.marks[chunk].packets;
        let records = &self.trace.chunk(&self.stream, chunk).records;
        let position = match place {
            Place::Number(number) => (number - first) as usize,
            Place::Produced(produced) => records.partition_point(|record| record.produced.end <= produced),
            Place::Spent(spent) => records.partition_point(|record| record.spent.end <= spent),
        };
        Some(Found { chunk, number: first + position as u64, record: records.get(position)?.clone() })
    }
}
