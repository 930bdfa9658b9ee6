//! Adding up packets as they pass.

use packlens_protocol::Strip;
use packlens_protocol::packets::PacketKind;
use packlens_protocol::sizes::{Amount, PacketStats};

use super::{DecodedStream, Record};
use crate::Direction;

/// The strip has at most this many blocks.
const BLOCKS: usize = 256;

#[derive(Default)]
pub(super) struct Tally {
    /// Indexed by colour, which is unique within a codec.
    kinds: [Option<(&'static PacketKind, Amount)>; PacketKind::COLORS],
    lengths: Vec<u64>,
    distances: Vec<u64>,
    block_size: usize,
    /// The edges of the strip's blocks, as produced bytes.
    edges: Vec<usize>,
    /// The bit position at each edge that has been reached.
    bits_at_edges: Vec<f64>,
}

impl Tally {
    pub fn new(stream: &DecodedStream) -> Self {
        // Blocks lie evenly in the space, which may start before the stream's output does.
        let size = stream.output_start + stream.output.len() as u64;
        let block_size = (size as usize).div_ceil(BLOCKS).max(1);
        let offsets = (0..size).step_by(block_size).chain([size]);
        let edge = |offset: u64| match stream.codec.info().direction {
            Direction::BackwardsInChunks => offset as usize,
            _ => stream.produced_at(&(offset..offset)).start,
        };
        let mut edges: Vec<_> = offsets.map(edge).collect();
        edges.sort_unstable();
        Self {
            block_size,
            edges,
            ..Self::default()
        }
    }

    #[inline]
    pub fn add(&mut self, record: &Record) {
        let size = record.produced.len();
        let (_, amount) = self.kinds[usize::from(record.kind.color)]
            .get_or_insert((record.kind, Amount::default()));
        *amount += Amount {
            count: 1,
            size: size as u64,
            cost: record.cost(),
        };
        if record.distance > 0 {
            count_by_magnitude(&mut self.lengths, size);
            count_by_magnitude(&mut self.distances, record.distance as usize);
        }
        while let Some(&edge) = self
            .edges
            .get(self.bits_at_edges.len())
            .filter(|&&edge| edge <= record.produced.end)
        {
            self.bits_at_edges.push(record.bit_position_at(edge));
        }
    }

    pub fn stats(&self) -> PacketStats {
        let kinds = self
            .kinds
            .iter()
            .flatten()
            .map(|&(kind, amount)| (kind.clone(), amount))
            .collect();
        PacketStats {
            kinds,
            lengths: self.lengths.clone(),
            distances: self.distances.clone(),
        }
    }

    pub fn strip(&self, stream: &DecodedStream) -> Strip {
        let per_byte = |bits: f64, bytes: usize| (bits / bytes.max(1) as f64) as f32;
        let reached = self.bits_at_edges.windows(2).zip(self.edges.windows(2));
        let mut blocks: Vec<_> = reached
            .map(|(bits, edges)| per_byte(bits[1] - bits[0], edges[1] - edges[0]))
            .collect();
        blocks.resize(self.edges.len() - 1, 0.0);
        match stream.codec.info().direction {
            Direction::Forwards => {}
            Direction::Backwards => blocks.reverse(),
            // The edges do not mirror on to each other, so each block takes the one at its start.
            Direction::BackwardsInChunks => {
                let cost_at = |&edge: &usize| {
                    let produced = stream.produced_at(&(edge as u64..edge as u64 + 1));
                    blocks.get(produced.start / self.block_size).copied()
                };
                let starts = &self.edges[..blocks.len()];
                blocks = starts.iter().filter_map(cost_at).collect();
            }
        }
        let all = self
            .kinds
            .iter()
            .flatten()
            .map(|&(_, amount)| amount)
            .sum::<Amount>();
        Strip {
            whole: per_byte(all.cost, all.size as usize),
            block_size: self.block_size as u64,
            blocks,
        }
    }
}

fn count_by_magnitude(counts: &mut Vec<u64>, value: usize) {
    let magnitude = value.next_power_of_two().ilog2() as usize;
    counts.resize(counts.len().max(magnitude + 1), 0);
    counts[magnitude] += 1;
}
