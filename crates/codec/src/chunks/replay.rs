//! The packets of all chunks as one list. Each chunk's own codec finds them.

use packlens_protocol::packets::PacketKind;

use super::{Chunk, Coding};
use crate::trace::{DecodedStream, Explanation, Record, Recorder, Replay};
use crate::{Codec, Ending};

static CHUNK: PacketKind = PacketKind::new(
    "chunk",
    6,
    "The unused bits between two chunks. No match reaches across them.",
);
static STORED: PacketKind =
    PacketKind::new("stored", 7, "A chunk that holds its bytes as they are.");

#[derive(Default)]
pub(super) struct ChunksReplay {
    /// The number of the current chunk, and its replay once it is begun.
    number: usize,
    inner: Option<Box<dyn Replay>>,
    produced: usize,
    bit_position: f64,
}

/// A `chunk` as a stream of its own.
fn part<'a>(
    stream: &DecodedStream<'a>,
    chunk: &Chunk,
    codec: &'a dyn Codec,
) -> Option<DecodedStream<'a>> {
    Some(DecodedStream {
        codec,
        input: chunk.input_in(stream.input),
        extents: stream.extents,
        input_start: chunk.input.start,
        output: stream.output.get(chunk.output.clone())?,
        output_start: stream.output_start + chunk.output.start as u64,
        ending: Ending::Unmarked,
    })
}

impl ChunksReplay {
    /// Records packets of the current chunk. Returns whether it has more, or `None` at a fault.
    fn record_chunk(
        &mut self,
        stream: &DecodedStream,
        chunk: &Chunk,
        end: usize,
        recorder: &mut Recorder,
    ) -> Option<bool> {
        let first_bit = 8.0 * chunk.input.start as f64;
        let start = chunk.output.start;
        let codec = match &chunk.coding {
            Coding::Stream(codec) => codec,
            Coding::Stored if chunk.output.end <= stream.output.len() => {
                recorder.add(
                    &STORED,
                    chunk.output.clone(),
                    8.0 * chunk.input.end as f64,
                    0,
                );
                return Some(false);
            }
            _ => return None,
        };
        let part = part(stream, chunk, &**codec)?;
        if self.inner.is_none() {
            let inner = self.inner.insert(part.replay()?);
            recorder.add(&CHUNK, start..start, first_bit + inner.bit_position(), 0);
        }
        let inner = self.inner.as_mut()?;
        let mut own = Recorder::at(inner.bit_position());
        let size = part.output.len();
        let has_more = inner.record(&part, size.min(end - start), &mut own);
        for Record {
            kind,
            produced,
            bits,
            distance,
        } in own.records
        {
            if *kind != PacketKind::DAMAGED {
                let produced = start + produced.start.min(size)..start + produced.end.min(size);
                recorder.add(kind, produced, first_bit + bits.end, distance);
            }
        }
        (has_more || inner.produced() == size).then_some(has_more)
    }
}

impl Replay for ChunksReplay {
    fn record(&mut self, stream: &DecodedStream, end: usize, recorder: &mut Recorder) -> bool {
        let chunks = stream.codec.chunks();
        let Some(chunk) = chunks.get(self.number) else {
            return false;
        };
        let has_more = self.record_chunk(stream, chunk, end, recorder);
        self.bit_position = recorder.bit_position();
        if let Some(last) = recorder.records.last() {
            self.produced = last.produced.end;
        }
        match has_more {
            None => recorder.add_fault(stream, self),
            Some(false) => {
                self.number += 1;
                self.inner = None;
            }
            Some(true) => {}
        }
        has_more.is_some() && self.number < chunks.len()
    }

    fn skip(&mut self, stream: &DecodedStream, end: usize) {
        self.record(stream, end, &mut Recorder::at(self.bit_position));
    }

    fn produced(&self) -> usize {
        self.produced
    }

    fn bit_position(&self) -> f64 {
        self.bit_position
    }

    fn snapshot(&self) -> Box<dyn Replay> {
        Box::new(Self {
            inner: self.inner.as_ref().map(|inner| inner.snapshot()),
            ..*self
        })
    }

    fn explain(&self, stream: &DecodedStream, record: &Record) -> Explanation {
        let explained = || {
            let chunk = stream.codec.chunks().get(self.number)?;
            let Coding::Stream(codec) = &chunk.coding else {
                return None;
            };
            let part = part(stream, chunk, &**codec).filter(|_| *record.kind != CHUNK)?;
            let first_bit = 8.0 * chunk.input.start as f64;
            let start = chunk.output.start;
            let record = Record {
                produced: record.produced.start - start..record.produced.end - start,
                bits: record.bits.start - first_bit..record.bits.end - first_bit,
                ..*record
            };
            Some(match &self.inner {
                Some(inner) => inner.explain(&part, &record),
                None => part.replay()?.explain(&part, &record),
            })
        };
        Explanation {
            // A chunk's codec numbers its packets from 0.
            header_packet: None,
            ..explained().unwrap_or_default()
        }
    }
}
