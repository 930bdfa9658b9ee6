//! Recording the packets of an LZMA2 stream, or of several in a row.

use std::rc::Rc;

use packlens_protocol::packets::PacketKind;

use super::Lzma2Start;
use super::chunks::ChunkReader;
use crate::lzma::replay::LzmaReplay;
use crate::lzma::steps;
use crate::trace::{DecodedStream, Explanation, Record, Recorder, Replay};
use crate::{Ending, Fault};

static STORED: PacketKind = PacketKind::new(
    "stored",
    1,
    "Stores a run of bytes as they are, at 8 bits each.",
);
static CHUNK: PacketKind = PacketKind::new(
    "chunk",
    8,
    "Starts a chunk, and restarts the range decoder. It counts all since the last chunk's packets.",
);

/// A replay of LZMA2's packets.
#[derive(Clone)]
pub struct Lzma2Replay {
    streams: Rc<[Lzma2Start]>,
    /// The number of the current one.
    number: usize,
    reader: ChunkReader,
}

impl Lzma2Replay {
    /// A replay of several streams whose outputs are joined. `None` if there are none.
    pub fn new(streams: Rc<[Lzma2Start]>) -> Option<Self> {
        Some(Self {
            reader: ChunkReader::new(*streams.first()?, 0),
            streams,
            number: 0,
        })
    }

    /// Reads the next chunk's header, in this stream or a later one. Returns whether there is one.
    fn begin_chunk(&mut self, input: &[u8]) -> Result<bool, Fault> {
        while !self.reader.begin_chunk(input)? {
            self.number += 1;
            let Some(&start) = self.streams.get(self.number) else {
                return Ok(false);
            };
            self.reader = ChunkReader::new(start, self.reader.produced);
        }
        Ok(true)
    }

    /// Records packets of one chunk. Returns whether more may follow.
    fn record_chunk(
        &mut self,
        stream: &DecodedStream,
        end: usize,
        recorder: &mut Recorder,
    ) -> Result<bool, Fault> {
        let produced = self.reader.produced;
        if self.reader.is_between_chunks() {
            if !self.begin_chunk(stream.input)? {
                return Ok(false);
            }
            recorder.add(&CHUNK, produced..produced, self.bit_position(), 0);
        }
        if self.reader.is_stored() {
            self.reader.stored_bytes(stream.input, usize::MAX)?;
            recorder.add(
                &STORED,
                produced..self.reader.produced,
                self.bit_position(),
                0,
            );
            return Ok(true);
        }
        // The packet that fails starts at the end of the output.
        let end = end + usize::from(produced == stream.output.len());
        let start = self.reader.dictionary_start.unwrap_or(0);
        let first = recorder.records.len();
        let result = self
            .reader
            .run(stream.input, &stream.output[start..], end, recorder);
        for Record { produced, .. } in &mut recorder.records[first..] {
            *produced = start + produced.start..start + produced.end;
        }
        result.map(|()| true)
    }
}

impl Replay for Lzma2Replay {
    fn record(&mut self, stream: &DecodedStream, end: usize, recorder: &mut Recorder) -> bool {
        let is_at_limit = stream.ending == Ending::Failed(Fault::OutOfMemory);
        if self.produced() >= stream.output.len() + usize::from(!is_at_limit) {
            return false;
        }
        self.record_chunk(stream, end, recorder)
            .unwrap_or_else(|_| {
                recorder.add_fault(stream, self);
                false
            })
    }

    fn skip(&mut self, stream: &DecodedStream, end: usize) {
        self.record(stream, end, &mut Recorder::at(0.0));
    }

    fn produced(&self) -> usize {
        self.reader.produced
    }

    fn bit_position(&self) -> f64 {
        self.reader.bit_position()
    }

    fn snapshot(&self) -> Box<dyn Replay> {
        Box::new(self.clone())
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
            + self
                .reader
                .packets
                .as_ref()
                .map_or(0, |packets| packets.footprint())
    }

    fn explain(&self, stream: &DecodedStream, record: &Record) -> Explanation {
        let mut replay = self.clone();
        let has_begun =
            !replay.reader.is_between_chunks() || replay.begin_chunk(stream.input) == Ok(true);
        let reader = replay.reader;
        let has_steps = has_begun && !reader.is_stored() && *record.kind != CHUNK;
        let (Some(decoder), Some(start), true) =
            (reader.packets, reader.dictionary_start, has_steps)
        else {
            return Explanation::default();
        };
        let since_reset = DecodedStream {
            input: &stream.input[..reader.input_end.min(stream.input.len())],
            output: &stream.output[start..],
            ..*stream
        };
        steps::explain(
            &since_reset,
            LzmaReplay { decoder },
            record.produced.start - start,
        )
    }
}
