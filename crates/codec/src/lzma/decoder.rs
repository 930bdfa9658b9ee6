//! Where a stream starts and ends.
//!
//! The declared size is only a hint, since files lie about it and still play:
//!
//! 1. An end marker ends the stream, wherever it comes.
//! 2. With exactly the declared size out and `code` at 0, the stream has ended without a marker.
//! 3. Otherwise decoding goes on, until a marker comes or the input ends with `code` at 0.
//! 4. If that fails within [`MARKER_ALLOWANCE`] bytes of the declared size, it was a damaged
//!    marker.

use super::packets::{Bounds, Halt, PacketDecoder};
use super::properties::Properties;
use super::range::RangeDecoder;
use crate::{Decoder, Ending, Fault, Input, SLICE, Status, memory};

const MARKER_ALLOWANCE: usize = 16;
/// While input is still arriving, this much is held back: the allowance, and a packet (20 bytes at
/// most) on either side of it. So no packet ever has to be taken back.
const LOOKAHEAD: usize = 64;

/// An LZMA decoder.
pub struct LzmaDecoder {
    packets: PacketDecoder,
    declared_size: Option<usize>,
    ending: Option<Ending>,
}

impl LzmaDecoder {
    /// A decoder for a stream that claims to decompress to `declared_size` bytes, or makes no
    /// claim.
    pub fn new(properties: Properties, declared_size: Option<usize>) -> Self {
        Self {
            packets: PacketDecoder::new(properties),
            declared_size,
            ending: None,
        }
    }

    fn run(&mut self, input: &[u8], output: &mut Vec<u8>, bounds: Bounds) -> Option<Ending> {
        let produced = self.packets.produced;
        let start = output.len() - produced;
        let bounds = match memory::extend(output, bounds.produced - produced) {
            Ok(granted) => Bounds {
                produced: produced + granted,
                ..bounds
            },
            Err(fault) => return Some(Ending::Failed(fault)),
        };
        let halt = self
            .packets
            .run(input, &mut output[start..], bounds, &mut ());
        output.truncate(start + self.packets.produced);

        Some(match halt? {
            Halt::Marker if self.comes_to_rest(input) => Ending::Marked,
            Halt::Marker => Ending::TrailerLost,
            Halt::Fault(Fault::Cut) if self.packets.registers.code == 0 => Ending::Unmarked,
            Halt::Fault(fault) => Ending::Failed(fault),
        })
    }

    /// Rules 2 and 4, in one go, so that the caller never sees output that is then withdrawn.
    fn pass_declared_size(&mut self, input: &[u8], output: &mut Vec<u8>) -> Option<Ending> {
        if self.comes_to_rest(input) {
            return Some(Ending::Unmarked);
        }
        self.declared_size = None;
        let length = output.len();
        let produced = self.packets.produced;
        let consumed = self.consumed();
        let allowed = consumed + MARKER_ALLOWANCE;

        let mut ending = None;
        while ending.is_none() && self.consumed() <= allowed {
            let bounds = Bounds {
                produced: self.packets.produced + SLICE,
                consumed: allowed + 1,
            };
            ending = self.run(input, output, bounds);
        }
        match ending? {
            Ending::Failed(fault)
                if fault != Fault::OutOfMemory && self.consumed().min(input.len()) <= allowed =>
            {
                output.truncate(length);
                self.packets.produced = produced;
                if fault != Fault::Cut {
                    self.packets.registers.consumed = consumed;
                }
                Some(Ending::TrailerLost)
            }
            ending => Some(ending),
        }
    }

    /// An encoder that stops here leaves `code` at 0, once the byte that the range still owes has
    /// been read.
    fn comes_to_rest(&mut self, input: &[u8]) -> bool {
        let mut coder = RangeDecoder {
            registers: self.packets.registers,
            input,
            tracer: &mut (),
        };
        coder.normalize();
        self.packets.registers = coder.registers;
        coder.registers.code == 0 && coder.registers.consumed <= input.len()
    }
}

impl Decoder for LzmaDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        if let Some(ending) = self.ending {
            return Status::Ended(ending);
        }
        let usable = if input.complete {
            usize::MAX
        } else {
            input.bytes.len().saturating_sub(LOOKAHEAD)
        };
        if self.consumed() >= usable {
            return Status::NeedsInput;
        }

        let produced = self.packets.produced;
        self.ending = if self.consumed() == 0 {
            self.packets.start(input.bytes).err().map(Ending::Failed)
        } else if self.declared_size == Some(produced) {
            self.pass_declared_size(input.bytes, output)
        } else {
            let next_stop = self
                .declared_size
                .filter(|&size| size > produced)
                .unwrap_or(usize::MAX);
            let bounds = Bounds {
                produced: produced.saturating_add(budget.max(1)).min(next_stop),
                consumed: usable,
            };
            self.run(input.bytes, output, bounds)
        };
        let consumed = &mut self.packets.registers.consumed;
        *consumed = input.bytes.len().min(*consumed);
        self.ending.map_or(Status::Paused, Status::Ended)
    }

    fn consumed(&self) -> usize {
        self.packets.registers.consumed
    }
}
