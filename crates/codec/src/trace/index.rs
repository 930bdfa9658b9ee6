//! The index of a stream: one pass builds it, and it leads back to any chunk of packets.

use std::collections::VecDeque;

use packlens_protocol::Strip;
use packlens_protocol::sizes::PacketStats;

use super::stats::Tally;
use super::{DecodedStream, Record, Replay};

/// Snapshots may take this much, and an eighth of the output's size.
const SNAPSHOT_BYTES: usize = 16 << 20;
const CACHED_CHUNKS: usize = 4;

/// The chunk boundaries, decoder snapshots and statistics of one stream.
pub struct Trace {
    /// Where each chunk starts, and last of all how far the pass has got.
    pub(crate) boundaries: Vec<Boundary>,
    /// The decoder before every `stride`th chunk.
    snapshots: Vec<Box<dyn Replay>>,
    stride: usize,
    /// The decoder of the pass, while that goes on.
    head: Option<Box<dyn Replay>>,
    records: Vec<Record>,
    tally: Tally,
    /// The last one used is at the front.
    cache: VecDeque<Chunk>,
}

#[derive(Clone, Copy)]
pub(crate) struct Boundary {
    pub packets: u64,
    pub produced: usize,
    pub bits: f64,
}

pub(crate) struct Chunk {
    number: usize,
    pub before: Box<dyn Replay>,
    pub records: Vec<Record>,
    after: Box<dyn Replay>,
}

impl Trace {
    /// An empty trace of `stream`.
    pub fn new(stream: &DecodedStream) -> Self {
        let head = stream.replay();
        Self {
            boundaries: vec![Boundary {
                packets: 0,
                produced: 0,
                bits: head.as_ref().map_or(0.0, |head| head.bit_position()),
            }],
            snapshots: Vec::new(),
            stride: 1,
            head,
            records: Vec::new(),
            tally: Tally::new(stream),
            cache: VecDeque::new(),
        }
    }

    /// Traces one more chunk, and says whether there was one.
    pub fn step(&mut self, stream: &DecodedStream) -> bool {
        let Some(mut head) = self.head.take() else {
            return false;
        };
        if (self.boundaries.len() - 1).is_multiple_of(self.stride) {
            self.snapshots.push(head.snapshot());
            if self.snapshots.len() * head.footprint() > SNAPSHOT_BYTES + stream.output.len() / 8 {
                self.snapshots = std::mem::take(&mut self.snapshots)
                    .into_iter()
                    .step_by(2)
                    .collect();
                self.stride *= 2;
            }
        }
        self.head = stream
            .next_chunk(&mut *head, &mut self.records)
            .then_some(head);
        for record in &self.records {
            self.tally.add(record);
        }
        if let Some(last) = self.records.last() {
            let packets = self.packets() + self.records.len() as u64;
            self.boundaries.push(Boundary {
                packets,
                produced: last.produced.end,
                bits: last.bits.end,
            });
        }
        true
    }

    /// How many bytes of output the pass has been through, while it is still going on.
    pub fn tracing_at(&self) -> Option<usize> {
        self.head.as_ref().map(|head| head.produced())
    }

    /// How many packets there are so far.
    pub fn packets(&self) -> u64 {
        self.frontier().packets
    }

    /// About how many bytes of memory the snapshots and the boundaries take.
    pub fn footprint(&self) -> usize {
        let snapshots = self
            .snapshots
            .iter()
            .map(|snapshot| size_of_val(snapshot) + snapshot.footprint());
        snapshots.sum::<usize>() + size_of_val(&self.boundaries[..])
    }

    /// The statistics of those packets.
    pub fn stats(&self) -> PacketStats {
        self.tally.stats()
    }

    /// What each stretch of the output costs, once the pass is over.
    pub fn cost_strip(&self, stream: &DecodedStream) -> Option<Strip> {
        (self.head.is_none() && self.frontier().produced > 0).then(|| self.tally.strip(stream))
    }

    pub(crate) fn frontier(&self) -> Boundary {
        self.boundaries[self.boundaries.len() - 1]
    }

    /// A chunk that the pass has been through.
    pub(crate) fn chunk(&mut self, stream: &DecodedStream, number: usize) -> &Chunk {
        let cached = self.cache.iter().position(|chunk| chunk.number == number);
        let chunk = cached
            .and_then(|place| self.cache.remove(place))
            .unwrap_or_else(|| self.replay(stream, number));
        self.cache.truncate(CACHED_CHUNKS - 1);
        self.cache.push_front(chunk);
        &self.cache[0]
    }

    fn replay(&self, stream: &DecodedStream, number: usize) -> Chunk {
        let snapshot = (
            number / self.stride * self.stride,
            &self.snapshots[number / self.stride],
        );
        // Going on from a cached chunk keeps a sweep linear, however far apart the snapshots are.
        let resumable = self
            .cache
            .iter()
            .map(|chunk| (chunk.number + 1, &chunk.after));
        let (nearest_chunk, nearest) = resumable.fold(snapshot, |best, other| {
            if (best.0..=number).contains(&other.0) {
                other
            } else {
                best
            }
        });
        let mut replay = nearest.snapshot();
        let mut records = Vec::new();
        for _ in nearest_chunk..number {
            stream.skip_chunk(&mut *replay);
        }
        let before = replay.snapshot();
        stream.next_chunk(&mut *replay, &mut records);
        Chunk {
            number,
            before,
            records,
            after: replay,
        }
    }
}
