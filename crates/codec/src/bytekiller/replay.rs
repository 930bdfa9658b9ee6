//! Decoding a Bytekiller stream again, to record its tokens.

use std::rc::Rc;

use super::{Bytekiller, BytekillerDecoder, Token, Tracer, steps, swap_longs};
use crate::Fault;
use crate::crunchers::{LITERALS, MATCH};
use crate::trace::{DecodedStream, Explanation, Record, Recorder, Replay};

#[derive(Clone)]
pub(super) struct BytekillerReplay {
    decoder: BytekillerDecoder,
    /// A little-endian stream, with big-endian longs. All snapshots share it.
    swapped: Option<Rc<[u8]>>,
}

impl BytekillerReplay {
    /// `None` unless `input` has a valid first chunk.
    pub fn new(codec: Bytekiller, input: &[u8]) -> Option<Self> {
        let swapped = codec.is_little_endian.then(|| swap_longs(input).into());
        let mut replay = Self {
            decoder: BytekillerDecoder::new(codec.size),
            swapped,
        };
        replay.run(input, 0, &mut ()).ok()?;
        Some(replay)
    }

    fn run(&mut self, input: &[u8], end: usize, tracer: &mut impl Tracer) -> Result<(), Fault> {
        self.decoder
            .replay(self.swapped.as_deref().unwrap_or(input), end, tracer)
    }
}

impl Replay for BytekillerReplay {
    fn record(&mut self, stream: &DecodedStream, end: usize, recorder: &mut Recorder) -> bool {
        match self.run(stream.input, end, recorder) {
            Ok(()) => return self.produced() < stream.output.len(),
            // That token is decoded as far as it fits.
            Err(Fault::Overshoot { .. }) => {}
            Err(_) => recorder.add_fault(stream, self),
        }
        false
    }

    fn skip(&mut self, stream: &DecodedStream, end: usize) {
        _ = self.run(stream.input, end, &mut ());
    }

    fn produced(&self) -> usize {
        self.decoder.produced()
    }

    fn bit_position(&self) -> f64 {
        self.decoder.position() as f64
    }

    fn snapshot(&self) -> Box<dyn Replay> {
        Box::new(self.clone())
    }

    fn explain(&self, stream: &DecodedStream, record: &Record) -> Explanation {
        steps::explain(
            stream,
            self.swapped.as_deref().unwrap_or(stream.input),
            self.swapped.is_some(),
            record,
        )
    }
}

impl Tracer for Recorder {
    #[inline]
    fn token(
        &mut self,
        Token {
            produced,
            offset,
            bits,
        }: Token,
    ) {
        let kind = if offset.is_some() { &MATCH } else { &LITERALS };
        self.add(kind, produced, bits.end as f64, offset.unwrap_or(0) as u32);
    }
}
