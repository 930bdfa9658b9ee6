//! Recording the packets of a deflate stream, or of several in a row.

use packlens_protocol::packets::PacketKind;

use super::steps;
use super::tracer::{Token, Tracer};
use crate::trace::{DecodedStream, Explanation, Record, Recorder, Replay};
use crate::{Ending, Fault};

static LITERAL: PacketKind = PacketKind::new("literal", 0, "Stores one byte, as a Huffman code.");
static STORED: PacketKind = PacketKind::new(
    "stored",
    1,
    "Stores a run of bytes as they are, at 8 bits each.",
);
static MATCH: PacketKind = PacketKind::new(
    "match",
    2,
    "Copies earlier bytes. Its length and its distance are each a Huffman code and extra bits.",
);
static HEADER: PacketKind = PacketKind::new(
    "block",
    4,
    "Starts a block, and says which Huffman codes its packets use.",
);
static MEMBER: PacketKind = PacketKind::new(
    "member",
    6,
    "The trailer of one deflate stream and the header of the next.",
);
static END_OF_BLOCK: PacketKind = PacketKind::new("end", 8, "Ends the block.");

/// Empty blocks have no output, so a chunk also ends after this many packets.
const MAX_CHUNK_PACKETS: u64 = 1 << 15;

/// Takes the input and the offset at which one deflate stream ends. Returns where the next starts.
pub type NextStream = fn(&[u8], usize) -> Option<usize>;

/// A replay of deflate's packets. Wrappers such as zlib and gzip share it.
pub struct DeflateReplay {
    tracer: Tracer,
    /// How many bytes the earlier streams produce. A match cannot reach into those.
    earlier_output: usize,
    /// How many packets there are so far, and the number of the last that was a block's header.
    packets: u64,
    header_packet: u64,
    next_stream: NextStream,
}

impl DeflateReplay {
    /// A replay of a stream that starts at `offset` of its input.
    pub fn new(offset: usize) -> Self {
        Self::of_several(offset, |_, _| None)
    }

    /// A replay of several streams whose outputs are joined. The first starts at `offset`.
    pub fn of_several(offset: usize, next_stream: NextStream) -> Self {
        let tracer = Tracer::new(8 * offset as u64, 0);
        Self {
            tracer,
            earlier_output: 0,
            packets: 0,
            header_packet: 0,
            next_stream,
        }
    }

    /// Passes the next packets to `visit`, with the bit position and the output size after each,
    /// until it returns `false`. Returns whether more may follow, or `None` after a fault.
    #[inline(always)]
    fn run(
        &mut self,
        input: &[u8],
        mut visit: impl FnMut(&'static PacketKind, u32, u64, usize) -> bool,
    ) -> Option<bool> {
        let mut wants_more = true;
        loop {
            if self.tracer.has_ended() {
                let end = self.tracer.position.div_ceil(8) as usize;
                let Some(start) = (self.next_stream)(input, end) else {
                    return Some(false);
                };
                if !wants_more {
                    return Some(true);
                }
                self.earlier_output = self.produced();
                self.tracer = Tracer::new(8 * start as u64, 0);
                self.packets += 1;
                wants_more = visit(&MEMBER, 0, self.tracer.position, self.earlier_output);
            }
            if !wants_more {
                return Some(true);
            }
            let (result, ()) = self.tracer.run(input, (), |token, position, produced| {
                let (kind, distance) = match token {
                    Token::Literal => (&LITERAL, 0),
                    Token::Match { distance } => (&MATCH, distance),
                    Token::Stored => (&STORED, 0),
                    Token::EndOfBlock => (&END_OF_BLOCK, 0),
                    Token::Header => {
                        self.header_packet = self.packets;
                        (&HEADER, 0)
                    }
                };
                self.packets += 1;
                wants_more = visit(kind, distance, position, self.earlier_output + produced);
                wants_more
            });
            result.ok()?;
        }
    }

    /// Like [`Self::run`], for the chunk that ends at byte `end` of the output.
    #[inline(always)]
    fn run_chunk(
        &mut self,
        stream: &DecodedStream,
        end: usize,
        mut visit: impl FnMut(&'static PacketKind, u32, u64, usize),
    ) -> Option<bool> {
        let size = stream.output.len();
        let is_at_limit = stream.ending == Ending::Failed(Fault::OutOfMemory);
        // The packets that follow the last byte of output belong to the last chunk.
        let end = if end == size && !is_at_limit {
            size + 1
        } else {
            end
        };
        let mut packets = 0;
        let has_more = self.run(stream.input, |kind, distance, position, produced| {
            visit(kind, distance, position, produced);
            packets += 1;
            produced < end && packets < MAX_CHUNK_PACKETS
        })?;
        Some(has_more && self.produced() < size + usize::from(!is_at_limit))
    }

    fn suspended(&self) -> Self {
        Self {
            tracer: self.tracer.suspended(),
            ..*self
        }
    }
}

impl Replay for DeflateReplay {
    fn record(&mut self, stream: &DecodedStream, end: usize, recorder: &mut Recorder) -> bool {
        let mut start = self.produced();
        let has_more = self.run_chunk(stream, end, |kind, distance, position, produced| {
            recorder.add(kind, start..produced, position as i64 as f64, distance);
            start = produced;
        });
        if has_more.is_none() {
            recorder.add_fault(stream, self);
        }
        has_more == Some(true)
    }

    fn skip(&mut self, stream: &DecodedStream, end: usize) {
        self.run_chunk(stream, end, |_, _, _, _| {});
    }

    fn produced(&self) -> usize {
        self.earlier_output + self.tracer.produced
    }

    fn bit_position(&self) -> f64 {
        self.tracer.position as f64
    }

    fn snapshot(&self) -> Box<dyn Replay> {
        Box::new(self.suspended())
    }

    fn explain(&self, stream: &DecodedStream, record: &Record) -> Explanation {
        let mut replay = self.suspended();
        let start = record.bits.start as u64;
        if replay.tracer.position < start {
            replay.run(stream.input, |_, _, position, _| position < start);
        }
        if *record.kind == MEMBER {
            return Explanation::default();
        }
        let header_packet = (!replay.tracer.is_between_blocks()).then_some(replay.header_packet);
        Explanation {
            header_packet,
            ..steps::explain(stream, &replay.tracer)
        }
    }
}
