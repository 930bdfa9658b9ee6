//! What every codec provides.

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

use crate::Decoder;
use crate::chunks::Chunk;
use crate::trace::Replay;

/// A compression method, with the parameters of one stream.
pub trait Codec: Any {
    /// The facts that hold for all streams of this codec.
    fn info(&self) -> &'static CodecInfo;

    /// A decoder at the start of the stream.
    fn decoder(&self) -> Box<dyn Decoder>;

    /// The size that the file declares for the output. A codec that runs backwards must have one.
    fn declared_size(&self) -> Option<usize> {
        None
    }

    /// The parameters that are worth showing, in a few words.
    fn parameters(&self) -> Option<String> {
        None
    }

    /// A replay at the first packet of `input`. `None` if the stream fails before that, or cannot
    /// be traced.
    fn replay(&self, _input: &[u8]) -> Option<Box<dyn Replay>> {
        None
    }

    /// The parts of the stream that are compressed by themselves, if it has any.
    fn chunks(&self) -> &[Chunk] {
        &[]
    }

    /// The bytes of `input` that store these bit positions. Both count in reading order.
    fn bytes_of(&self, _input: &[u8], bits: Range<f64>) -> Range<u64> {
        (bits.start / 8.0) as u64..(bits.end / 8.0).ceil() as u64
    }

    /// The inverse of [`Self::bytes_of`].
    fn bits_of(&self, _input: &[u8], bytes: Range<u64>) -> Range<f64> {
        8.0 * bytes.start as f64..8.0 * bytes.end as f64
    }
}

/// A codec's row in the registry.
pub struct CodecInfo {
    /// Its usual name.
    pub name: &'static str,
    /// Which way it reads and writes.
    pub direction: Direction,
    /// What follows its last packet.
    pub trailer: Trailer,
    /// The most output that one byte of input can produce. A declared size above that is false.
    pub max_expansion: usize,
    /// Whether it implements [`Codec::replay`].
    pub has_packets: bool,
    /// Why its packets' positions are only approximate, in a sentence. `None` if they are exact.
    pub approximation: Option<&'static str>,
    /// Makes the codec from two arbitrary bytes, for the fuzzer.
    pub arbitrary: fn([u8; 2]) -> Rc<dyn Codec>,
}

/// The order in which a codec reads its input and writes its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From the first byte to the last.
    Forwards,
    /// From the last byte to the first, as most Amiga packers do.
    Backwards,
    /// From the first of its [chunks](Codec::chunks) to the last, and backwards in each.
    BackwardsInChunks,
}

/// What ends a stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trailer {
    /// Nothing that can be told from the packets.
    None,
    /// An end marker, which may be left out.
    EndMarker,
    /// A checksum of the output, with this name.
    Checksum(&'static str),
}
