//! Questions about packets. Each replays the chunks that it needs.

use std::ops::Range;

use packlens_protocol::packets::{Mapping, Packet, PacketDetail};
use packlens_protocol::{Coloring, HexWindow, Tint};

use super::index::Boundary;
use super::{DecodedStream, Explanation, Record, Trace};
use crate::{Ending, Fault, Trailer};

/// A stream, as far as it has been traced.
pub struct Packets<'a> {
    /// The stream.
    pub stream: DecodedStream<'a>,
    /// The pass over it.
    pub trace: &'a mut Trace,
}

/// A position in a stream.
#[derive(Clone, Copy)]
enum Position {
    Number(u64),
    Produced(usize),
    Bit(f64),
}

impl Position {
    fn is_before(self, boundary: &Boundary) -> bool {
        match self {
            Self::Number(number) => number < boundary.packets,
            Self::Produced(produced) => produced < boundary.produced,
            Self::Bit(bits) => bits < boundary.bits,
        }
    }
}

/// A packet that has been looked up.
struct NumberedRecord {
    chunk: usize,
    number: u64,
    record: Record,
}

impl Packets<'_> {
    /// The packets with these numbers, as far as they exist.
    pub fn list(&mut self, numbers: Range<u64>) -> Vec<Packet> {
        numbers
            .map_while(|number| {
                Some(
                    self.find(Position::Number(number))?
                        .record
                        .packet(number, &self.stream),
                )
            })
            .collect()
    }

    /// The full description of the packet with this number.
    pub fn detail(&mut self, number: u64) -> Option<PacketDetail> {
        let NumberedRecord { chunk, record, .. } = self.find(Position::Number(number))?;
        let stream = self.stream;
        let packet = record.packet(number, &self.stream);
        let Explanation {
            facts,
            steps,
            code_tables,
            header_packet,
        } = self
            .trace
            .chunk(&stream, chunk)
            .before
            .explain(&stream, &record);
        let facts = facts
            .into_iter()
            .map(|(heading, text)| (heading.to_owned(), text))
            .collect();
        let is_last = self.trace.tracing_at().is_none() && number + 1 == self.trace.packets();
        let fault = match stream.ending {
            Ending::Failed(Fault::OutOfMemory) => {
                Some("the output has reached its limit".to_owned())
            }
            Ending::Failed(Fault::Checksum { .. }) => None,
            Ending::Failed(fault) => Some(fault.to_string()),
            Ending::TrailerLost if stream.codec.info().trailer == Trailer::EndMarker => {
                Some("the end marker is cut or unreadable".to_owned())
            }
            Ending::TrailerLost | Ending::Marked | Ending::Unmarked => None,
        };
        let source = packet.distance.map(|distance| {
            let start = if stream.is_backwards() {
                packet.offset + distance
            } else {
                packet.offset - distance
            };
            start..start + packet.length
        });
        let stored = stream.stored_in(record.bits);
        let fault = fault.filter(|_| is_last);
        Some(PacketDetail {
            packet,
            source,
            stored,
            facts,
            fault,
            steps,
            code_tables,
            header_packet,
            stream: None,
        })
    }

    /// Where these bytes of the output's space are stored.
    pub fn map_output(&mut self, offsets: &Range<u64>) -> Option<Mapping> {
        let mut produced = self.stream.produced_at(offsets);
        if self.trace.tracing_at().is_none() {
            produced.end = produced.end.min(self.trace.frontier().produced);
        }
        let last = self.find(Position::Produced(produced.clone().last()?))?;
        let first = self.find(Position::Produced(produced.start))?;
        Some(Mapping {
            stored: self
                .stream
                .stored_in(first.record.bits.start..last.record.bits.end),
            cost: last.record.bit_position_at(produced.end)
                - first.record.bit_position_at(produced.start),
            output: self.stream.offsets_of(produced),
            packets: first.number..last.number + 1,
        })
    }

    /// What these compressed bytes decompress to: the output of each packet that is stored in them.
    pub fn map_stored(&mut self, offsets: &Range<u64>) -> Option<Mapping> {
        let mut bits = self.stream.bits_in(offsets);
        bits.start = bits.start.max(self.trace.boundaries[0].bits);
        if self.trace.tracing_at().is_none() {
            bits.end = bits.end.min(self.trace.frontier().bits);
        }
        let last = self
            .find(Position::Bit(bits.end.next_down()))
            .filter(|_| !bits.is_empty())?;
        let first = self.find(Position::Bit(bits.start))?;
        let bits = first.record.bits.start..last.record.bits.end;
        Some(Mapping {
            cost: bits.end - bits.start,
            stored: self.stream.stored_in(bits),
            output: self
                .stream
                .offsets_of(first.record.produced.start..last.record.produced.end),
            packets: first.number..last.number + 1,
        })
    }

    /// The tint of each of these bytes of the output's space, as [`HexWindow`] has them.
    pub fn tints(&mut self, offsets: Range<u64>, coloring: Coloring) -> Vec<u8> {
        let mut tint = |offset| {
            let NumberedRecord { record, .. } = self.find(Position::Produced(
                self.stream.produced_at(&(offset..offset + 1)).next()?,
            ))?;
            let is_first = self.stream.offsets_of(record.produced.clone()).start == offset;
            let tint = match coloring {
                Coloring::Cost => Tint::of_cost(record.cost() / record.produced.len() as f64),
                _ => Tint::of_packet(record.kind),
            };
            Some(tint.0 | if is_first { HexWindow::FIELD_START } else { 0 })
        };
        offsets
            .map(|offset| tint(offset).unwrap_or(Tint::PENDING.0 | HexWindow::FIELD_START))
            .collect()
    }

    /// The packet that covers `position`.
    fn find(&mut self, position: Position) -> Option<NumberedRecord> {
        let next = self
            .trace
            .boundaries
            .partition_point(|boundary| !position.is_before(boundary));
        let chunk = next
            .checked_sub(1)
            .filter(|_| next < self.trace.boundaries.len())?;
        let first = self.trace.boundaries[chunk].packets;
        let records = &self.trace.chunk(&self.stream, chunk).records;
        let index = match position {
            Position::Number(number) => (number - first) as usize,
            Position::Produced(produced) => {
                records.partition_point(|record| record.produced.end <= produced)
            }
            Position::Bit(bits) => records.partition_point(|record| record.bits.end <= bits),
        };
        Some(NumberedRecord {
            chunk,
            number: first + index as u64,
            record: records.get(index)?.clone(),
        })
    }
}
