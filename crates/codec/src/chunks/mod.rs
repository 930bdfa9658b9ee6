//! A stream of chunks that are each compressed by themselves, as in XPK.

mod decoder;
mod replay;

use std::ops::Range;
use std::rc::Rc;

use self::decoder::ChunksDecoder;
use self::replay::ChunksReplay;
use crate::trace::Replay;
use crate::xpk::{METHODS, Method};
use crate::{Codec, CodecInfo, Decoder, Direction, Fault, Trailer};

/// The row of chunks that have no packets.
pub static INFO: CodecInfo = CodecInfo {
    name: "XPK",
    direction: Direction::Forwards,
    trailer: Trailer::None,
    // SHRI spells a match of 64 KiB in about 5 bytes.
    max_expansion: 16_384,
    has_packets: false,
    approximation: None,
    arbitrary: |[method, size]| {
        let mut chunks = Chunks::default();
        for _ in 0..2 {
            let coding = Coding::Method(&METHODS[usize::from(method) % METHODS.len()]);
            chunks.push(coding, 100, 1 + 7 * usize::from(size), method % 2 == 0);
        }
        Rc::new(chunks)
    },
};
static FORWARDS_INFO: CodecInfo = CodecInfo {
    has_packets: true,
    ..INFO
};
static BACKWARDS_INFO: CodecInfo = CodecInfo {
    direction: Direction::BackwardsInChunks,
    ..FORWARDS_INFO
};

/// The chunks of a stream, whose input is theirs with nothing in between.
#[derive(Clone, Default)]
pub struct Chunks {
    list: Rc<Vec<Chunk>>,
    /// The row for the first chunk that has packets.
    info: Option<&'static CodecInfo>,
}

/// One chunk.
#[derive(Clone)]
pub struct Chunk {
    coding: Coding,
    pub(crate) input: Range<usize>,
    pub(crate) output: Range<usize>,
    /// Whether it holds the differences between its output's bytes.
    has_delta: bool,
}

/// How a chunk is compressed.
#[derive(Clone)]
pub enum Coding {
    /// Not at all.
    Stored,
    /// With a codec that files of their own also use.
    Stream(Rc<dyn Codec>),
    /// With a method that only XPK has.
    Method(&'static Method),
    /// In a way that cannot be decoded.
    Damaged(Fault),
}

impl Chunks {
    /// Adds a chunk that takes `packed_size` bytes of the input, and unpacks to `size`.
    pub fn push(&mut self, coding: Coding, packed_size: usize, size: usize, has_delta: bool) {
        if let Coding::Stream(codec) = &coding
            && codec.info().has_packets
        {
            self.info.get_or_insert(match codec.info().direction {
                Direction::Forwards => &FORWARDS_INFO,
                _ => &BACKWARDS_INFO,
            });
        }
        let last = self.list.last();
        let input = last.map_or(0, |last| last.input.end);
        let output = last.map_or(0, |last| last.output.end);
        Rc::make_mut(&mut self.list).push(Chunk {
            coding,
            input: input..input.saturating_add(packed_size),
            output: output..output.saturating_add(size),
            has_delta,
        });
    }
}

impl Chunk {
    /// Its part of the stream's `input`.
    fn input_in<'a>(&self, input: &'a [u8]) -> &'a [u8] {
        &input[self.input.start.min(input.len())..self.input.end.min(input.len())]
    }
}

impl Codec for Chunks {
    fn info(&self) -> &'static CodecInfo {
        self.info.unwrap_or(&INFO)
    }

    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(ChunksDecoder::new(self.list.clone()))
    }

    fn declared_size(&self) -> Option<usize> {
        self.list.last().map(|last| last.output.end)
    }

    fn replay(&self, _: &[u8]) -> Option<Box<dyn Replay>> {
        self.info.map(|_| Box::new(ChunksReplay::default()) as _)
    }

    fn chunks(&self) -> &[Chunk] {
        &self.list
    }
}
