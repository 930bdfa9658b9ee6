//! Running a decoder again over output that is already known, a chunk of packets at a time.

use std::mem::{replace, take};
use std::ops::{ControlFlow, Range};

use packlens_protocol::packets::{CodeTable, Packet, PacketKind, Step};

use super::DecodedStream;

/// The bytes of output in a chunk: under a millisecond of decoding.
const CHUNK: usize = 16 * 1024;

static DAMAGED: PacketKind = PacketKind::DAMAGED;

/// A decoder between two packets. It writes no output.
pub trait Replay {
    /// Records the packets that start before byte `end` of the output, and returns whether more
    /// follow. If none do, it also records how the stream ends.
    fn record(&mut self, stream: &DecodedStream, end: usize, recorder: &mut Recorder) -> bool;

    /// Moves on as [`Self::record`] does, and records nothing.
    fn skip(&mut self, stream: &DecodedStream, end: usize);

    /// How many bytes the packets so far produce.
    fn produced(&self) -> usize;

    /// How many bits of the input those packets take. A range coder has fractions.
    fn bit_position(&self) -> f64;

    /// A copy that can go on from here.
    fn snapshot(&self) -> Box<dyn Replay>;

    /// About how many bytes of memory a snapshot takes.
    fn footprint(&self) -> usize {
        size_of_val(self)
    }

    /// Explains `record`, which is the next packet or a later one in the same chunk.
    fn explain(&self, stream: &DecodedStream, record: &Record) -> Explanation;
}

/// How one packet is decoded.
#[derive(Default)]
pub struct Explanation {
    /// The decoder's state, as headings with their text.
    pub facts: Vec<(&'static str, String)>,
    /// The packet's bits, in the order of decoding.
    pub steps: Vec<Step>,
    /// The Huffman codes that it defines.
    pub code_tables: Vec<CodeTable>,
    /// The number of the packet that starts its block.
    pub header_packet: Option<u64>,
}

/// A packet, in the terms that all codecs share.
#[derive(Clone, Debug)]
pub struct Record {
    /// What it does.
    pub kind: &'static PacketKind,
    /// Its output, counted in produced bytes.
    pub produced: Range<usize>,
    /// Its bit positions in the input.
    pub bits: Range<f64>,
    /// How far back it copies from, or 0.
    pub distance: u32,
}

impl Record {
    pub(super) fn cost(&self) -> f64 {
        self.bits.end - self.bits.start
    }

    /// The bit position when `produced` bytes are out, if each of this packet's bytes costs the
    /// same.
    pub(super) fn bit_position_at(&self, produced: usize) -> f64 {
        let done = produced.clamp(self.produced.start, self.produced.end) - self.produced.start;
        self.bits.start + self.cost() * done as f64 / self.produced.len().max(1) as f64
    }

    pub(super) fn packet(&self, number: u64, stream: &DecodedStream) -> Packet {
        Packet {
            number,
            kind: self.kind.clone(),
            offset: stream.offsets_of(self.produced.clone()).start,
            length: self.produced.len() as u64,
            distance: (self.distance > 0).then_some(self.distance.into()),
            cost: self.cost(),
            bytes: stream.output_of(self.produced.clone()).to_vec(),
        }
    }
}

/// Collects the packets of a chunk. Each starts at the bit where the one before it ends.
pub struct Recorder {
    pub(crate) records: Vec<Record>,
    bit_position: f64,
}

impl Recorder {
    pub(crate) fn at(bit_position: f64) -> Self {
        Self {
            records: Vec::new(),
            bit_position,
        }
    }

    pub(crate) fn bit_position(&self) -> f64 {
        self.bit_position
    }

    /// Adds a packet that ends at the bit position `end`.
    #[inline]
    pub fn add(
        &mut self,
        kind: &'static PacketKind,
        produced: Range<usize>,
        end: f64,
        distance: u32,
    ) {
        let start = replace(&mut self.bit_position, end);
        self.records.push(Record {
            kind,
            produced,
            bits: start..end,
            distance,
        });
    }

    /// Adds the packet in which `replay` has failed.
    pub fn add_fault(&mut self, stream: &DecodedStream, replay: &dyn Replay) {
        let produced = replay.produced().min(stream.output.len());
        let end = replay.bit_position().min(8.0 * stream.input.len() as f64);
        self.add(&DAMAGED, produced..produced, end.max(self.bit_position), 0);
    }
}

impl DecodedStream<'_> {
    /// A replay at the first packet. `None` if the stream fails before that begins.
    pub fn replay(&self) -> Option<Box<dyn Replay>> {
        self.codec.replay(self.input)
    }

    /// Moves `replay` past a chunk.
    pub(super) fn skip_chunk(&self, replay: &mut dyn Replay) {
        replay.skip(self, self.chunk_end(replay));
    }

    fn chunk_end(&self, replay: &dyn Replay) -> usize {
        self.output.len().min(replay.produced() + CHUNK)
    }

    /// Replaces `records` with the next chunk, and returns whether another follows. No chunk is
    /// empty, unless all are.
    pub(super) fn next_chunk(&self, replay: &mut dyn Replay, records: &mut Vec<Record>) -> bool {
        records.clear();
        let size = self.output.len();
        let mut recorder = Recorder {
            records: take(records),
            bit_position: replay.bit_position(),
        };
        let has_more = replay.record(self, self.chunk_end(replay), &mut recorder);
        *records = recorder.records;
        // At the limit on output, the last packet is cut off.
        if let Some(last) = records.last_mut() {
            last.produced.end = last.produced.end.min(size);
        }
        has_more
    }

    /// Calls `visit` with each packet in one straight pass, until it breaks.
    pub fn each_packet<B>(
        &self,
        mut visit: impl FnMut(Packet) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some(mut replay) = self.replay() else {
            return ControlFlow::Continue(());
        };
        let mut records = Vec::new();
        let mut numbers = 0..;
        let mut has_more = true;
        while has_more {
            has_more = self.next_chunk(&mut *replay, &mut records);
            for (record, number) in records.iter().zip(&mut numbers) {
                visit(record.packet(number, self))?;
            }
        }
        ControlFlow::Continue(())
    }
}
