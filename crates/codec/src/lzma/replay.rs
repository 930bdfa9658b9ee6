//! Decoding an LZMA stream again, to record its packets.

use packlens_protocol::packets::PacketKind;

use super::packets::{Bounds, PacketDecoder};
use super::tracer::{DecodedPacket, Operation, Tracer};
use super::{Properties, steps};
use crate::trace::{DecodedStream, Explanation, Record, Recorder, Replay};
use crate::{Ending, Fault};

static LITERAL: PacketKind = PacketKind::new("literal", 0, "Spells out one byte.");
static MATCH: PacketKind = PacketKind::new(
    "match",
    2,
    "Copies bytes that are already written, from a distance that it spells out.",
);
static REPS: [PacketKind; 4] = [
    PacketKind::new("rep0", 3, "Copies from the same distance as the last copy."),
    PacketKind::new(
        "rep1",
        4,
        "Copies from the second-last distance that was used.",
    ),
    PacketKind::new(
        "rep2",
        5,
        "Copies from the third-last distance that was used.",
    ),
    PacketKind::new(
        "rep3",
        6,
        "Copies from the fourth-last distance that was used.",
    ),
];
static SHORT_REP: PacketKind = PacketKind::new(
    "shortrep",
    7,
    "Copies one byte, from the same distance as the last copy.",
);
static END: PacketKind = PacketKind::new(
    "end",
    8,
    "Ends the stream: a match with the largest distance that there is.",
);

/// The decoding loop over output that is already there. It writes nothing, so a clone is a complete
/// snapshot.
#[derive(Clone)]
pub(super) struct LzmaReplay {
    pub decoder: PacketDecoder,
}

impl LzmaReplay {
    /// `None` unless `input` has a valid start.
    pub fn new(properties: Properties, input: &[u8]) -> Option<Self> {
        let mut decoder = PacketDecoder::new(properties);
        decoder.start(input).ok()?;
        Some(Self { decoder })
    }

    /// Shows `tracer` the packets that start before byte `end` of the output, up to an end marker
    /// or a fault.
    pub fn run_traced(&mut self, stream: &DecodedStream, end: usize, tracer: &mut impl Tracer) {
        let bounds = Bounds {
            produced: end.min(stream.output.len() + 1),
            consumed: usize::MAX,
        };
        self.decoder
            .run(stream.input, stream.output, bounds, tracer);
    }

    /// Records the end marker if one is due, or else the packet that fails in its place.
    fn record_ending(&mut self, stream: &DecodedStream, recorder: &mut Recorder) {
        if matches!(
            stream.ending,
            Ending::Unmarked | Ending::Failed(Fault::OutOfMemory)
        ) {
            return;
        }
        let mut rest = Recorder::at(recorder.bit_position());
        self.run_traced(stream, usize::MAX, &mut rest);
        match rest.records.pop().filter(|last| *last.kind == END) {
            Some(marker) => recorder.records.push(marker),
            None => recorder.add_fault(stream, self),
        }
    }
}

impl Replay for LzmaReplay {
    fn record(&mut self, stream: &DecodedStream, end: usize, recorder: &mut Recorder) -> bool {
        self.run_traced(stream, end, recorder);
        let has_more = (end..stream.output.len()).contains(&self.produced());
        if !has_more {
            self.record_ending(stream, recorder);
        }
        has_more
    }

    fn skip(&mut self, stream: &DecodedStream, end: usize) {
        self.run_traced(stream, end, &mut ());
    }

    fn produced(&self) -> usize {
        self.decoder.produced
    }

    fn bit_position(&self) -> f64 {
        self.decoder.registers.bits_spent()
    }

    fn snapshot(&self) -> Box<dyn Replay> {
        Box::new(self.clone())
    }

    fn footprint(&self) -> usize {
        size_of::<Self>() + self.decoder.footprint()
    }

    fn explain(&self, stream: &DecodedStream, record: &Record) -> Explanation {
        steps::explain(stream, self.clone(), record.produced.start)
    }
}

impl Tracer for Recorder {
    #[inline]
    fn packet(&mut self, packet: DecodedPacket) {
        let distance = packet.reps[0].wrapping_add(1);
        let (kind, distance) = match packet.kind {
            Operation::Literal { .. } => (&LITERAL, 0),
            Operation::Match => (&MATCH, distance),
            Operation::Rep(age) => (&REPS[usize::from(age)], distance),
            Operation::ShortRep => (&SHORT_REP, distance),
            Operation::End => (&END, 0),
        };
        self.add(
            kind,
            packet.offset..packet.offset + packet.length,
            packet.bits_spent,
            distance,
        );
    }
}
