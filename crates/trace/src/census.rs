//! Adding up packets as they pass.

use packlens_protocol::Strip;
use packlens_protocol::packets::Kind;
use packlens_protocol::sizes::{Amount, PacketStats};

use crate::Stream;
use crate::replay::Record;

/// The strip has at most this many blocks.
const BLOCKS: usize = 256;

pub(crate) struct Tally {
    kinds: [Amount; Kind::ALL.len()],
    lengths: Vec<u64>,
    distances: Vec<u64>,
    block_size: usize,
    /// The edges of the strip's blocks, as produced bytes.
    edges: Vec<usize>,
    /// The bits spent at each edge that has been reached.
    spent_at_edges: Vec<f64>,
}

impl Tally {
    pub fn new(stream: &Stream) -> Self {
        // Blocks lie evenly in the space, which may start before the stream's output does.
        let size = stream.output_start + stream.output.len() as u64;
        let block_size = (size as usize).div_ceil(BLOCKS).max(1);
        let offsets = (0..size).step_by(block_size).chain([size]);
        let mut edges: Vec<_> = offsets.map(|offset| stream.produced_at(&(offset..offset)).start).collect();
        edges.sort_unstable();
        let (lengths, distances, spent_at_edges) = Default::default();
        Self { kinds: Default::default(), lengths, distances, block_size, edges, spent_at_edges }
    }

    #[inline]
    pub fn add(&mut self, record: &Record) {
        let size = record.produced.len();
        self.kinds[record.kind as usize] += Amount { count: 1, size: size as u64, cost: record.cost() };
        if record.distance > 0 {
            count_by_magnitude(&mut self.lengths, size);
            count_by_magnitude(&mut self.distances, record.distance as usize);
        }
        while let Some(&edge) = self.edges.get(self.spent_at_edges.len()).filter(|&&edge| edge <= record.produced.end) {
            self.spent_at_edges.push(record.spent_at(edge));
        }
    }

    pub fn census(&self) -> PacketStats {
        let kinds = Kind::ALL.into_iter().zip(self.kinds).filter(|(_, amount)| amount.count > 0).collect();
        PacketStats { kinds, lengths: self.lengths.clone(), distances: self.distances.clone() }
    }

    pub fn strip(&self, stream: &Stream) -> Strip {
        let per_byte = |bits: f64, bytes: usize| (bits / bytes.max(1) as f64) as f32;
        let reached = self.spent_at_edges.windows(2).zip(self.edges.windows(2));
        let mut blocks: Vec<_> =
            reached.map(|(spent, edges)| per_byte(spent[1] - spent[0], edges[1] - edges[0])).collect();
        blocks.resize(self.edges.len() - 1, 0.0);
        if stream.is_backwards() {
            blocks.reverse();
        }
        let all = self.kinds.iter().copied().sum::<Amount>();
        Strip { whole: per_byte(all.cost, all.size as usize), block_size: self.block_size as u64, blocks }
    }
}

fn count_by_magnitude(counts: &mut Vec<u64>, value: usize) {
    let magnitude = value.next_power_of_two().ilog2() as usize;
    counts.resize(counts.len().max(magnitude + 1), 0);
    counts[magnitude] += 1;
}
