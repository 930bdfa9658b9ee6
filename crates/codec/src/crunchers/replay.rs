//! Reading a cruncher's stream again, to record its packets.

use std::ops::Range;

use packlens_protocol::packets::PacketKind;

use super::bits::{Element, Watcher};
use super::decruncher::Decruncher;
use super::scheme::{Packet, Scheme};
use super::steps;
use crate::Fault;
use crate::trace::{DecodedStream, Explanation, Record, Recorder, Replay};

static LITERAL: PacketKind = PacketKind::new("literal", 0, "Spells out one byte.");
pub(crate) static LITERALS: PacketKind =
    PacketKind::new("literals", 1, "Spells out a run of bytes, at 8 bits each.");
pub(crate) static MATCH: PacketKind = PacketKind::new(
    "match",
    2,
    "Copies bytes that are already written, from a distance that it spells out.",
);
static BLOCK: PacketKind = PacketKind::new(
    "block",
    4,
    "Starts a block, and defines any Huffman codes that its packets use.",
);

/// Blocks have no output, so a chunk of packets also ends after this many bits.
const MAX_CHUNK_BITS: u64 = 1 << 18;

/// The one watcher for all that is not plain decoding, so that each scheme is compiled only twice.
#[derive(Default)]
pub(super) struct Observer<'a> {
    recorder: Option<&'a mut Recorder>,
    elements: Option<Vec<Element>>,
    /// The bit position from which no packet is begun.
    stop: Option<u64>,
    pub matches: usize,
}

impl Watcher for Observer<'_> {
    const IS_ACTIVE: bool = true;

    #[inline(always)]
    fn elements(&mut self) -> Option<&mut Vec<Element>> {
        self.elements.as_mut()
    }

    #[inline]
    fn packet(&mut self, packet: Packet, produced: Range<usize>, end: u64) -> bool {
        let (kind, distance) = match packet {
            Packet::Literal(_) => (&LITERAL, 0),
            Packet::Literals(_) => (&LITERALS, 0),
            Packet::Match { distance, .. } => (&MATCH, distance),
            Packet::Block => (&BLOCK, 0),
        };
        self.matches += usize::from(distance > 0);
        if let Some(recorder) = &mut self.recorder {
            recorder.add(kind, produced, end as f64, distance as u32);
        }
        self.stop.is_none_or(|stop| end < stop)
    }
}

pub(super) struct SchemeReplay<S>(pub Decruncher<S>);

impl<S: Scheme> SchemeReplay<S> {
    fn run_chunk(
        &mut self,
        input: &[u8],
        end: usize,
        recorder: Option<&mut Recorder>,
    ) -> Result<(), Fault> {
        let mut observer = Observer {
            recorder,
            stop: Some(self.0.position.bits() + MAX_CHUNK_BITS),
            ..Observer::default()
        };
        self.0.replay(input, end, &mut observer)
    }
}

impl<S: Scheme> Replay for SchemeReplay<S> {
    fn record(&mut self, stream: &DecodedStream, end: usize, recorder: &mut Recorder) -> bool {
        match self.run_chunk(stream.input, end, Some(recorder)) {
            Ok(()) => return self.produced() < stream.output.len().min(self.0.size),
            // That packet is decoded as far as it fits.
            Err(Fault::Overshoot { .. }) => {}
            Err(_) => recorder.add_fault(stream, self),
        }
        false
    }

    fn skip(&mut self, stream: &DecodedStream, end: usize) {
        _ = self.run_chunk(stream.input, end, None);
    }

    fn produced(&self) -> usize {
        self.0.produced
    }

    fn bit_position(&self) -> f64 {
        self.0.position.bits() as f64
    }

    fn snapshot(&self) -> Box<dyn Replay> {
        Box::new(Self(self.0.clone()))
    }

    fn explain(&self, stream: &DecodedStream, record: &Record) -> Explanation {
        let start = record.bits.start as u64;
        let mut decruncher = self.0.clone();
        let mut observer = Observer {
            stop: Some(start),
            ..Observer::default()
        };
        if decruncher.position.bits() >= start
            || decruncher
                .replay(stream.input, usize::MAX, &mut observer)
                .is_ok()
        {
            observer.elements = Some(Vec::new());
            _ = decruncher.replay(stream.input, usize::MAX, &mut observer);
        }
        steps::explain(stream, record, &observer.elements.unwrap_or_default())
    }
}
