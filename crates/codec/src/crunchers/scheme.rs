//! What each cruncher has to describe.

use super::bits::{Bits, Layout, Watcher};
use crate::Fault;

/// What a packet does.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Packet {
    /// Writes this byte.
    Literal(u8),
    /// Writes this many bytes, which follow in the stream.
    Literals(usize),
    /// Copies bytes that are already written.
    Match { length: usize, distance: usize },
    /// Starts a block, and writes nothing.
    Block,
}

/// One way to spell packets, and what it remembers between them.
pub(crate) trait Scheme: Layout + Clone + 'static {
    /// Whether its packer lets the last match run past the end of the output.
    const MAY_OVERSHOOT: bool = false;

    /// Reads what comes before the first packet.
    fn start(&mut self, _bits: &mut Bits<Self, impl Watcher>) -> Result<(), Fault> {
        Ok(())
    }

    /// Reads one packet, up to its literals.
    fn packet(&mut self, bits: &mut Bits<Self, impl Watcher>) -> Result<Packet, Fault>;

    /// Reads what comes after the last packet.
    fn finish(&mut self, _bits: &mut Bits<Self, impl Watcher>) {}

    /// See [`Decoder::filtered`](crate::Decoder::filtered).
    fn filtered(&self, _output: &[u8]) -> Option<Vec<u8>> {
        None
    }
}
