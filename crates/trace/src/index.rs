//! The one pass over a stream, and getting back to any chunk of it.

use std::collections::VecDeque;

use packlens_protocol::Strip;
use packlens_protocol::sizes::PacketStats;

use crate::Stream;
use crate::census::Tally;
use crate::replay::{Record, Replay};

/// Snapshots may take this much, and an eighth of the output's size.
const SNAPSHOT_BYTES: usize = 16 << 20;
const CACHED_CHUNKS: usize = 4;

/// What one pass over a stream leaves behind.
pub struct Trace {
    /// Where each chunk starts, and last of all how far the pass has got.
    pub(crate) marks: Vec<Mark>,
    /// The decoder before every `stride`th chunk.
    snapshots: Vec<Replay>,
    stride: usize,
    /// The decoder of the pass, while that goes on.
    head: Option<Replay>,
    records: Vec<Record>,
    tally: Tally,
    /// The last one used is at the front.
    cache: VecDeque<Chunk>,
}

#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub packets: u64,
    pub produced: usize,
    pub spent: f64,
}

pub(crate) struct Chunk {
    number: usize,
    pub before: Replay,
    pub records: Vec<Record>,
    after: Replay,
}

impl Trace {
    /// Before the pass.
    pub fn new(stream: &Stream) -> Self {
        let head = Replay::new(stream);
        Self {
            marks: vec![Mark { packets: 0, produced: 0, spent: head.as_ref().map_or(0.0, Replay::spent) }],
            snapshots: Vec::new(),
            stride: 1,
            head,
            records: Vec::new(),
            tally: Tally::new(stream),
            cache: VecDeque::new(),
        }
    }

    /// Traces one more chunk, and says whether there was one.
    pub fn step(&mut self, stream: &Stream) -> bool {
        let Some(mut head) = self.head.take() else { return false };
        if (self.marks.len() - 1).is_multiple_of(self.stride) {
            self.snapshots.push(head.clone());
            if self.snapshots.len() * head.size() > SNAPSHOT_BYTES + stream.output.len() / 8 {
                self.snapshots = std::mem::take(&mut self.snapshots).into_iter().step_by(2).collect();
                self.stride *= 2;
            }
        }
        self.head = head.chunk(stream, &mut self.records).then_some(head);
        self.records.iter().for_each(|record| self.tally.add(record));
        if let Some(last) = self.records.last() {
            let packets = self.packets() + self.records.len() as u64;
            self.marks.push(Mark { packets, produced: last.produced.end, spent: last.spent.end });
        }
        true
    }

    /// How many bytes of output the pass has been through, while it is still going on.
    pub fn tracing_at(&self) -> Option<usize> {
        self.head.as_ref().map(Replay::produced)
    }

    /// How many packets there are so far.
    pub fn packets(&self) -> u64 {
        self.frontier().packets
    }

    /// What they add up to.
    pub fn census(&self) -> PacketStats {
        self.tally.census()
    }

    /// What each stretch of the output costs, once the pass is over.
    pub fn cost_strip(&self, stream: &Stream) -> Option<Strip> {
        (self.head.is_none() && self.frontier().produced > 0).then(|| self.tally.strip(stream))
    }

    pub(crate) fn frontier(&self) -> Mark {
        self.marks[self.marks.len() - 1]
    }

    /// A chunk that the pass has been through.
    pub(crate) fn chunk(&mut self, stream: &Stream, number: usize) -> &Chunk {
        let cached = self.cache.iter().position(|chunk| chunk.number == number);
        let chunk = cached.and_then(|place| self.cache.remove(place)).unwrap_or_else(|| self.replay(stream, number));
        self.cache.truncate(CACHED_CHUNKS - 1);
        self.cache.push_front(chunk);
        &self.cache[0]
    }

    fn replay(&self, stream: &Stream, number: usize) -> Chunk {
        let snapshot = (number / self.stride * self.stride, &self.snapshots[number / self.stride]);
        // Going on from a cached chunk keeps a sweep linear, however far apart the snapshots are.
        let resumable = self.cache.iter().map(|chunk| (chunk.number + 1, &chunk.after));
        let (_, nearest) =
            resumable.fold(snapshot, |best, other| if (best.0..=number).contains(&other.0) { other } else { best });
        let (mut replay, mut records) = (nearest.clone(), Vec::new());
        replay.skip_to(stream, self.marks[number].produced);
        let before = replay.clone();
        replay.chunk(stream, &mut records);
        Chunk { number, before, records, after: replay }
    }
}
