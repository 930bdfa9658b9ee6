//! Where a stream starts and ends.
//!
//! The declared size is only a hint, since files lie about it and still play:
//!
//! 1. An end marker ends the stream, wherever it comes.
//! 2. With exactly the declared size out and `code` at 0, the stream has ended without a marker.
//! 3. Otherwise decoding goes on, until a marker comes or the input ends with `code` at 0.
//! 4. If that fails within [`MARKER_ALLOWANCE`] bytes of the declared size, it was a damaged marker.

use super::packets::{Bounds, Halt, PacketDecoder};
use super::properties::Properties;
use super::range::{RangeDecoder, Registers};
use super::trace::Tracer;
use crate::{Decoder, Ending, Fault, Input, SLICE, Status, room};

/// The zero byte and the first value of `code`.
const PREAMBLE: usize = 5;
const MARKER_ALLOWANCE: usize = 16;
/// While input is still arriving, this much is held back: the allowance, and a packet (20 bytes at most) on either
/// side of it. So no packet ever has to be taken back.
const LOOKAHEAD: usize = 64;

/// An LZMA decoder. A clone is a snapshot from which decoding can be replayed.
#[derive(Clone)]
pub struct LzmaDecoder {
    packets: PacketDecoder,
    declared_size: Option<usize>,
    ending: Option<Ending>,
}

impl LzmaDecoder {
    /// A decoder for a stream that claims to give `declared_size` bytes, or makes no claim.
    pub fn new(properties: Properties, declared_size: Option<usize>) -> Self {
        Self { packets: PacketDecoder::new(properties), declared_size, ending: None }
    }

    /// Like [`Decoder::decode`], and shows `tracer` every step.
    pub fn decode_traced(
        &mut self,
        input: Input<'_>,
        output: &mut Vec<u8>,
        budget: usize,
        tracer: &mut impl Tracer,
    ) -> Status {
        if let Some(ending) = self.ending {
            return Status::Ended(ending);
        }
        let usable = if input.complete { usize::MAX } else { input.bytes.len().saturating_sub(LOOKAHEAD) };
        if self.consumed() >= usable {
            return Status::NeedsInput;
        }

        let produced = self.packets.produced;
        self.ending = if self.consumed() == 0 {
            self.start(input.bytes).err().map(Ending::Failed)
        } else if self.declared_size == Some(produced) {
            self.pass_declared_size(input.bytes, output, tracer)
        } else {
            let next_stop = self.declared_size.filter(|&size| size > produced).unwrap_or(usize::MAX);
            let bounds = Bounds { produced: produced.saturating_add(budget.max(1)).min(next_stop), consumed: usable };
            self.run(input.bytes, output, bounds, tracer)
        };
        let consumed = &mut self.packets.registers.consumed;
        *consumed = input.bytes.len().min(*consumed);
        self.ending.map_or(Status::Paused, Status::Ended)
    }

    fn start(&mut self, input: &[u8]) -> Result<(), Fault> {
        match *input {
            [0, a, b, c, d, ..] => {
                let code = u32::from_be_bytes([a, b, c, d]);
                self.packets.registers = Registers { range: u32::MAX, code, consumed: PREAMBLE };
                Ok(())
            }
            [first, ..] if first != 0 => Err(Fault::FirstByte(first)),
            _ => {
                self.packets.registers.consumed = input.len();
                Err(Fault::Cut)
            }
        }
    }

    fn run(&mut self, input: &[u8], output: &mut Vec<u8>, bounds: Bounds, tracer: &mut impl Tracer) -> Option<Ending> {
        let produced = self.packets.produced;
        let start = output.len() - produced;
        let bounds = match room::extend(output, bounds.produced - produced) {
            Ok(granted) => Bounds { produced: produced + granted, ..bounds },
            Err(fault) => return Some(Ending::Failed(fault)),
        };
        let halt = self.packets.run(input, &mut output[start..], bounds, tracer);
        output.truncate(start + self.packets.produced);

        Some(match halt? {
            Halt::Marker if self.comes_to_rest(input, tracer) => Ending::Marked,
            Halt::Marker => Ending::TrailerLost,
            Halt::Fault(Fault::Cut) if self.packets.registers.code == 0 => Ending::Unmarked,
            Halt::Fault(fault) => Ending::Failed(fault),
        })
    }

    /// Rules 2 and 4, in one go, so that the caller never sees output that is then withdrawn.
    fn pass_declared_size(&mut self, input: &[u8], output: &mut Vec<u8>, tracer: &mut impl Tracer) -> Option<Ending> {
        if self.comes_to_rest(input, tracer) {
            return Some(Ending::Unmarked);
        }
        self.declared_size = None;
        let (length, produced, consumed) = (output.len(), self.packets.produced, self.consumed());
        let allowed = consumed + MARKER_ALLOWANCE;

        let mut ending = None;
        while ending.is_none() && self.consumed() <= allowed {
            let bounds = Bounds { produced: self.packets.produced + SLICE, consumed: allowed + 1 };
            ending = self.run(input, output, bounds, tracer);
        }
        match ending? {
            Ending::Failed(fault) if fault != Fault::OutOfMemory && self.consumed().min(input.len()) <= allowed => {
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

    /// An encoder that stops here leaves `code` at 0, once the byte that the range still owes has been read.
    fn comes_to_rest(&mut self, input: &[u8], tracer: &mut impl Tracer) -> bool {
        let mut coder = RangeDecoder { registers: self.packets.registers, input, tracer };
        coder.normalize();
        self.packets.registers = coder.registers;
        coder.registers.code == 0 && coder.registers.consumed <= input.len()
    }
}

impl Decoder for LzmaDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        self.decode_traced(input, output, budget, &mut ())
    }

    fn consumed(&self) -> usize {
        self.packets.registers.consumed
    }

    fn max_expansion(&self) -> usize {
        // A repeat of 273 bytes takes 14 decisions, each at least log2(2048 / 2017) of a bit.
        7100
    }
}
