//! Going through a stream again, to watch it.

use super::model::{LiteralCoder, Model};
use super::packets::{Bounds, PacketDecoder};
use super::{Properties, Tracer};

/// The decoding loop over output that is already there. It writes nothing, so a clone is a complete snapshot.
#[derive(Clone)]
pub struct LzmaReplay(PacketDecoder);

impl LzmaReplay {
    /// At the first packet of `stream`, if it has a valid start.
    pub fn new(properties: Properties, stream: &[u8]) -> Option<Self> {
        let mut decoder = PacketDecoder::new(properties);
        decoder.start(stream).ok().map(|()| Self(decoder))
    }

    /// Shows `tracer` the packets that start before byte `end` of `output`, up to an end marker or a fault.
    pub fn run(&mut self, stream: &[u8], output: &[u8], end: usize, tracer: &mut impl Tracer) {
        self.0.run(stream, output, Bounds { produced: end.min(output.len() + 1), consumed: usize::MAX }, tracer);
    }

    /// How many bytes the packets so far give.
    pub fn produced(&self) -> usize {
        self.0.produced
    }

    /// As [`Packet::bits_spent`](super::Packet::bits_spent). The zero byte at the start makes it 8 at first.
    pub fn bits_spent(&self) -> f64 {
        self.0.registers.bits_spent()
    }

    /// The state (0 to 11) that the next packet starts in.
    pub fn state(&self) -> usize {
        self.0.state
    }

    /// The last four distances, each less one.
    pub fn reps(&self) -> [u32; 4] {
        self.0.reps
    }

    /// How many bytes its tables take.
    pub fn footprint(&self) -> usize {
        size_of::<Model>() + size_of::<LiteralCoder>() * self.0.properties.literal_coders()
    }

    /// The stream's settings.
    pub fn properties(&self) -> Properties {
        self.0.properties
    }
}
