//! Any scheme as a [`Codec`].

use std::ops::Range;
use std::rc::Rc;

use super::decruncher::{Decruncher, SchemeDecoder};
use super::replay::{Observer, SchemeReplay};
use super::scheme::Scheme;
use crate::trace::Replay;
use crate::{Codec, CodecInfo, Decoder, Direction, Fault, Trailer};

/// The [`CodecInfo::approximation`] of a scheme whose literals lie between its bits.
pub(super) const INTERLEAVED: &str = "The position is approximate. The decruncher fetches a packet's bits \
    ahead of its whole bytes, so they can lie earlier in the file. Each step names its exact place.";

/// What the rows of all crunchers share.
pub(super) const BACKWARDS: CodecInfo = CodecInfo {
    name: "",
    direction: Direction::Backwards,
    trailer: Trailer::None,
    max_expansion: 1,
    has_packets: true,
    approximation: None,
    arbitrary: |_| unreachable!("each row has its own"),
};

/// A size of output for the fuzzer.
pub(super) fn arbitrary_size([low, high]: [u8; 2]) -> usize {
    usize::from(high) * 67 + usize::from(low)
}

/// A codec whose streams can be tested without writing their output.
pub trait Cruncher: Codec {
    /// Reads the packets of `input` that start in the first `limit` bytes of output.
    fn trial(&self, input: &[u8], limit: usize) -> Trial;
}

/// What reading some packets has shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trial {
    /// The fault at which it stopped.
    pub fault: Option<Fault>,
    /// How many bytes the packets produce.
    pub produced: usize,
    /// How many of them are matches.
    pub matches: usize,
    /// How many bytes of input they take.
    pub consumed: usize,
}

/// The codec of a stream of `scheme` that unpacks to `size` bytes.
pub(crate) fn cruncher(
    info: &'static CodecInfo,
    scheme: impl Scheme,
    size: usize,
) -> Rc<dyn Cruncher> {
    Rc::new(SchemeCodec { info, scheme, size })
}

struct SchemeCodec<S> {
    info: &'static CodecInfo,
    scheme: S,
    size: usize,
}

impl<S: Scheme> SchemeCodec<S> {
    fn started(&self, input: &[u8]) -> Result<Decruncher<S>, Fault> {
        Decruncher::start(
            self.scheme.clone(),
            self.size,
            input,
            &mut Observer::default(),
        )
    }

    /// How many bytes are fetched before the first packet. Its first bits may be left over from any.
    fn preamble(&self, input: &[u8]) -> u64 {
        self.started(input)
            .map_or(0, |decruncher| decruncher.position.fetched as u64)
    }

    /// Within a unit, the bits need not be read in the order of the bytes.
    fn in_whole_units(bytes: Range<u64>) -> Range<u64> {
        let unit = S::UNIT as u64;
        match S::LITERALS {
            Some(_) if !bytes.is_empty() => {
                bytes.start / unit * unit..bytes.end.next_multiple_of(unit)
            }
            _ => bytes,
        }
    }
}

impl<S: Scheme> Cruncher for SchemeCodec<S> {
    fn trial(&self, input: &[u8], limit: usize) -> Trial {
        let mut decruncher = match self.started(input) {
            Ok(decruncher) => decruncher,
            Err(fault) => {
                return Trial {
                    fault: Some(fault),
                    ..Trial::default()
                };
            }
        };
        let mut observer = Observer::default();
        let fault = decruncher.replay(input, limit, &mut observer).err();
        if decruncher.produced == self.size {
            decruncher.finish(input, &mut observer);
        }
        Trial {
            fault,
            produced: decruncher.produced,
            matches: observer.matches,
            consumed: decruncher.position.fetched.min(input.len()),
        }
    }
}

impl<S: Scheme> Codec for SchemeCodec<S> {
    fn info(&self) -> &'static CodecInfo {
        self.info
    }

    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(SchemeDecoder::new(self.scheme.clone(), self.size))
    }

    fn declared_size(&self) -> Option<usize> {
        Some(self.size)
    }

    fn replay(&self, input: &[u8]) -> Option<Box<dyn Replay>> {
        Some(Box::new(SchemeReplay(self.started(input).ok()?)))
    }

    fn bytes_of(&self, input: &[u8], bits: Range<f64>) -> Range<u64> {
        // Whole bytes come after the rest of the unit that was fetched before them.
        let ahead = if S::LITERALS.is_none() {
            S::UNIT - 1
        } else {
            0
        };
        let start = (bits.start / 8.0) as u64;
        let start = if start < self.preamble(input) {
            0
        } else {
            start
        };
        Self::in_whole_units(start..(bits.end / 8.0).ceil() as u64 + ahead as u64)
    }

    fn bits_of(&self, input: &[u8], bytes: Range<u64>) -> Range<f64> {
        let bytes = Self::in_whole_units(bytes);
        8.0 * bytes.start as f64..8.0 * bytes.end.max(self.preamble(input)) as f64
    }
}
