//! Either decoder, run again a chunk at a time.

use std::ops::{ControlFlow, Range};

use packlens_codec::bytekiller::{self, BytekillerDecoder, Token};
use packlens_codec::lzma::{self, LzmaReplay, PacketKind};
use packlens_codec::{Ending, Fault};
use packlens_protocol::packets::{Kind, Packet};

use crate::{Codec, Stream};

/// The bytes of output in a chunk: under a millisecond of decoding.
const CHUNK: usize = 16 * 1024;

/// A packet, in the terms that both codecs share.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub kind: Kind,
    pub produced: Range<usize>,
    pub spent: Range<f64>,
    /// 0 if it copies nothing.
    pub distance: u32,
}

impl Record {
    pub fn cost(&self) -> f64 {
        self.spent.end - self.spent.start
    }

    /// The bits spent when `produced` bytes are out, if each of this packet's bytes has an even share.
    pub fn spent_at(&self, produced: usize) -> f64 {
        let given = produced.clamp(self.produced.start, self.produced.end) - self.produced.start;
        self.spent.start + self.cost() * given as f64 / self.produced.len().max(1) as f64
    }

    pub fn packet(&self, number: u64, stream: &Stream) -> Packet {
        Packet {
            number,
            kind: self.kind,
            offset: stream.offsets_of(self.produced.clone()).start,
            length: self.produced.len() as u64,
            distance: (self.distance > 0).then_some(self.distance.into()),
            cost: self.cost(),
            bytes: stream.output[stream.turned(self.produced.clone())].to_vec(),
        }
    }
}

/// A decoder between two packets. A clone is a snapshot.
#[derive(Clone)]
pub(crate) enum Replay {
    Lzma(LzmaReplay),
    Bytekiller(BytekillerDecoder),
}

impl Replay {
    /// `None` if the stream fails before its first packet begins.
    pub fn new(stream: &Stream) -> Option<Self> {
        match stream.codec {
            Codec::Lzma(properties) => LzmaReplay::new(properties, stream.bytes).map(Self::Lzma),
            Codec::Bytekiller { .. } => {
                let mut decoder = BytekillerDecoder::new(stream.output.len());
                decoder.replay(stream.bytes, 0, &mut ()).ok().map(|()| Self::Bytekiller(decoder))
            }
        }
    }

    /// About how many bytes a snapshot takes.
    pub fn size(&self) -> usize {
        size_of::<Self>() + if let Self::Lzma(lzma) = self { lzma.footprint() } else { 0 }
    }

    /// Replaces `records` with the next chunk, and says whether another follows. No chunk is empty, unless all are.
    pub fn chunk(&mut self, stream: &Stream, records: &mut Vec<Record>) -> bool {
        records.clear();
        let (size, mut recorder) = (stream.output.len(), Recorder { spent: self.spent(), records });
        let end = size.min(self.produced() + CHUNK);
        let has_failed = match self {
            Self::Lzma(lzma) => {
                lzma.run(stream.bytes, stream.output, end, &mut recorder);
                if (end..size).contains(&lzma.produced()) {
                    return true;
                }
                !lzma_ending(lzma, stream, &mut recorder)
            }
            Self::Bytekiller(decoder) => match decoder.replay(stream.bytes, end, &mut recorder) {
                Ok(()) => return decoder.produced() < size,
                // That token is carried out as far as it fits.
                Err(Fault::Overshoot { .. }) => false,
                Err(_) => true,
            },
        };
        if has_failed {
            let (produced, spent) = (self.produced().min(size), self.spent().min(8.0 * stream.bytes.len() as f64));
            recorder.add(Kind::Damaged, produced..produced, spent.max(recorder.spent), 0);
        }
        // At the limit on output, the last packet is cut off.
        records.last_mut().into_iter().for_each(|last| last.produced.end = last.produced.end.min(size));
        false
    }

    /// Goes on to the packet that starts after `produced` bytes, and records nothing.
    pub fn skip_to(&mut self, stream: &Stream, produced: usize) {
        match self {
            Self::Lzma(lzma) => lzma.run(stream.bytes, stream.output, produced, &mut ()),
            Self::Bytekiller(decoder) => _ = decoder.replay(stream.bytes, produced, &mut ()),
        }
    }

    pub fn produced(&self) -> usize {
        match self {
            Self::Lzma(lzma) => lzma.produced(),
            Self::Bytekiller(decoder) => decoder.produced(),
        }
    }

    pub fn spent(&self) -> f64 {
        match self {
            Self::Lzma(lzma) => lzma.bits_spent(),
            Self::Bytekiller(decoder) => decoder.position() as f64,
        }
    }
}

/// Records the end marker, if one is due. Returns `false` if something else is in its place.
fn lzma_ending(lzma: &mut LzmaReplay, stream: &Stream, recorder: &mut Recorder) -> bool {
    if matches!(stream.ending, Ending::Unmarked | Ending::Failed(Fault::OutOfMemory)) {
        return true;
    }
    let mut after = Vec::new();
    lzma.run(stream.bytes, stream.output, usize::MAX, &mut Recorder { spent: recorder.spent, records: &mut after });
    after.retain(|record| record.kind == Kind::End);
    recorder.records.extend_from_slice(&after);
    !after.is_empty()
}

struct Recorder<'r> {
    spent: f64,
    records: &'r mut Vec<Record>,
}

impl Recorder<'_> {
    #[inline]
    fn add(&mut self, kind: Kind, produced: Range<usize>, spent: f64, distance: u32) {
        self.records.push(Record { kind, produced, spent: std::mem::replace(&mut self.spent, spent)..spent, distance });
    }
}

impl lzma::Tracer for Recorder<'_> {
    #[inline]
    fn packet(&mut self, packet: lzma::Packet) {
        let distance = packet.reps[0].wrapping_add(1);
        let (kind, distance) = match packet.kind {
            PacketKind::Literal { .. } => (Kind::Literal, 0),
            PacketKind::Match => (Kind::Match, distance),
            PacketKind::Rep(age) => ([Kind::Rep0, Kind::Rep1, Kind::Rep2, Kind::Rep3][usize::from(age)], distance),
            PacketKind::ShortRep => (Kind::ShortRep, distance),
            PacketKind::End => (Kind::End, 0),
        };
        self.add(kind, packet.offset..packet.offset + packet.length, packet.bits_spent, distance);
    }
}

impl bytekiller::Tracer for Recorder<'_> {
    #[inline]
    fn token(&mut self, Token { produced, offset, bits }: Token) {
        let kind = if offset.is_some() { Kind::Match } else { Kind::Literals };
        self.add(kind, produced, bits.end as f64, offset.unwrap_or(0) as u32);
    }
}

impl Stream<'_> {
    /// Whether it gets as far as the start of a packet.
    pub fn has_packets(&self) -> bool {
        Replay::new(self).is_some()
    }

    /// Shows `visit` each packet in one straight pass, until it breaks.
    pub fn each_packet<B>(&self, mut visit: impl FnMut(Packet) -> ControlFlow<B>) -> ControlFlow<B> {
        let (mut replay, mut records, mut numbers) = (Replay::new(self), Vec::new(), 0..);
        while let Some(mut current) = replay.take() {
            replay = current.chunk(self, &mut records).then_some(current);
            records.iter().zip(&mut numbers).try_for_each(|(record, number)| visit(record.packet(number, self)))?;
        }
        ControlFlow::Continue(())
    }
}
