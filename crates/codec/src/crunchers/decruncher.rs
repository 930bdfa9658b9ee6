//! The loop that turns any scheme's packets into bytes.

use super::bits::{Bits, Position, Watcher};
use super::scheme::{Packet, Scheme};
use crate::window::Window;
use crate::{Decoder, Ending, Fault, Input, Status, memory};

/// A packet that starts within a slice may end this far past it. The rest of the slack is for wide
/// copies.
const OVERHANG: usize = memory::SLACK - 32;

/// A decoder between two packets. A clone is a snapshot.
#[derive(Clone)]
pub(super) struct Decruncher<S> {
    pub scheme: S,
    pub position: Position,
    pub produced: usize,
    pub size: usize,
}

/// Why the loop has stopped.
enum Pause {
    Done,
    /// This packet does not fit in the window, or has more literals than the input.
    Long(Packet),
}

impl<S: Scheme> Decruncher<S> {
    /// A decoder at the first packet of `input`.
    pub fn start(
        mut scheme: S,
        size: usize,
        input: &[u8],
        watcher: &mut impl Watcher,
    ) -> Result<Self, Fault> {
        let mut bits = Bits::new(input, Position::default(), watcher);
        scheme.start(&mut bits)?;
        if bits.has_overrun() {
            return Err(Fault::Cut);
        }
        Ok(Self {
            scheme,
            position: bits.position(),
            produced: 0,
            size,
        })
    }

    /// Shows `watcher` the packets that start before byte `end` of the output, and writes nothing.
    pub fn replay(
        &mut self,
        input: &[u8],
        end: usize,
        watcher: &mut impl Watcher,
    ) -> Result<(), Fault> {
        let no_output = &[][..];
        match self.packets(input, no_output, end.min(self.size), self.size, watcher)? {
            Pause::Done => Ok(()),
            Pause::Long(packet) => self.long_packet(packet, input, no_output, watcher),
        }
    }

    /// Reads what follows the last packet.
    pub fn finish(&mut self, input: &[u8], watcher: &mut impl Watcher) {
        let mut bits = Bits::new(input, self.position, watcher);
        self.scheme.finish(&mut bits);
        self.position = bits.position();
    }

    /// Appends about `budget` bytes to `output`.
    fn slice(&mut self, input: &[u8], output: &mut Vec<u8>, budget: usize) -> Result<(), Fault> {
        let start = output.len() - self.produced;
        let end = self.produced + memory::extend(output, budget.min(self.size - self.produced))?;
        let limit = self.size.min(end + OVERHANG);
        let pause = self.packets(
            input,
            &mut output[start..],
            end.min(self.size),
            limit,
            &mut (),
        );
        output.truncate(start + self.produced);
        let Pause::Long(packet) = pause? else {
            return Ok(());
        };
        let length = self.possible_length(packet, input);
        output
            .try_reserve(length + memory::SLACK)
            .map_err(|_| Fault::OutOfMemory)?;
        output.resize(output.len() + length + memory::SLACK, 0);
        let result = self.long_packet(packet, input, &mut output[start..], &mut ());
        output.truncate(start + self.produced);
        result
    }

    /// Decodes the packets that start before `end`, as long as they end by `limit`.
    #[inline(never)]
    fn packets(
        &mut self,
        input: &[u8],
        mut window: impl Window,
        end: usize,
        limit: usize,
        watcher: &mut impl Watcher,
    ) -> Result<Pause, Fault> {
        let mut bits = Bits::new(input, self.position, watcher);
        let mut scheme = self.scheme.clone();
        let mut produced = self.produced;
        let result = loop {
            if produced >= end {
                break Ok(Pause::Done);
            }
            bits.refill();
            let packet = match scheme.packet(&mut bits) {
                _ if bits.has_overrun() => break Err(Fault::Cut),
                Ok(packet) => packet,
                Err(fault) => break Err(fault),
            };
            let room = limit - produced;
            let length = match packet {
                Packet::Block => 0,
                Packet::Literal(byte) => {
                    window.put(produced, [byte]);
                    1
                }
                Packet::Literals(count) if count <= room && count <= bits.literals_left() => {
                    bits.literals(count, &mut window, produced);
                    count
                }
                Packet::Match { distance, .. } if distance.wrapping_sub(1) >= produced => {
                    break Err(out_of_reach(distance, S::IS_BACKWARDS));
                }
                Packet::Match { length, distance } if length <= room => {
                    window.repeat(produced, distance, length);
                    length
                }
                Packet::Literals(_) | Packet::Match { .. } => break Ok(Pause::Long(packet)),
            };
            produced += length;
            let count = bits.count();
            if !bits
                .watcher
                .packet(packet, produced - length..produced, count)
            {
                break Ok(Pause::Done);
            }
        };
        self.scheme = scheme;
        self.position = bits.position();
        self.produced = produced;
        result
    }

    /// How much of a long packet the output has room for, and the input has literals for.
    fn possible_length(&self, packet: Packet, input: &[u8]) -> usize {
        let length = match packet {
            Packet::Literals(count) => {
                count.min(Bits::<S, _>::new(input, self.position, &mut ()).literals_left())
            }
            Packet::Match { length, .. } => length,
            Packet::Literal(_) | Packet::Block => 0,
        };
        length.min(self.size - self.produced)
    }

    /// Decodes as much of a long packet as is possible.
    #[cold]
    fn long_packet(
        &mut self,
        packet: Packet,
        input: &[u8],
        mut window: impl Window,
        watcher: &mut impl Watcher,
    ) -> Result<(), Fault> {
        let start = self.produced;
        let possible = self.possible_length(packet, input);
        let mut bits = Bits::<S, _>::new(input, self.position, watcher);
        let length = match packet {
            Packet::Literals(count) => {
                bits.literals(possible, &mut window, start);
                count
            }
            Packet::Match { length, distance } => {
                window.repeat(start, distance, possible);
                length
            }
            Packet::Literal(_) | Packet::Block => 0,
        };
        self.position = bits.position();
        self.produced += possible;
        watcher.packet(packet, start..self.produced, self.position.bits());
        match length - possible {
            0 => Ok(()),
            _ if self.produced < self.size => Err(Fault::Cut),
            _ if S::MAY_OVERSHOOT && matches!(packet, Packet::Match { .. }) => Ok(()),
            bytes => Err(Fault::Overshoot { bytes }),
        }
    }
}

/// The fault of a match whose source has not been written.
#[cold]
pub(crate) fn out_of_reach(distance: usize, is_backwards: bool) -> Fault {
    match distance {
        0 => Fault::ZeroOffset,
        offset if is_backwards => Fault::BeyondEnd { offset },
        _ => Fault::BeforeStart {
            distance: distance as u64,
        },
    }
}

/// A [`Decruncher`] that waits for its input, and remembers how it has ended.
pub(super) struct SchemeDecoder<S> {
    decruncher: Decruncher<S>,
    /// Known once decoding has begun.
    input_size: Option<usize>,
    ending: Option<Ending>,
}

impl<S: Scheme> SchemeDecoder<S> {
    pub fn new(scheme: S, size: usize) -> Self {
        Self {
            decruncher: Decruncher {
                scheme,
                position: Position::default(),
                produced: 0,
                size,
            },
            input_size: None,
            ending: None,
        }
    }

    fn advance(
        &mut self,
        input: &[u8],
        output: &mut Vec<u8>,
        budget: usize,
    ) -> Result<bool, Fault> {
        let decruncher = &mut self.decruncher;
        if self.input_size.replace(input.len()).is_none() {
            *decruncher =
                Decruncher::start(decruncher.scheme.clone(), decruncher.size, input, &mut ())?;
        }
        decruncher.slice(input, output, budget)?;
        let is_complete = decruncher.produced == decruncher.size;
        if is_complete {
            decruncher.finish(input, &mut ());
        }
        Ok(is_complete)
    }
}

impl<S: Scheme> Decoder for SchemeDecoder<S> {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        if !input.complete {
            return Status::NeedsInput;
        }
        if self.ending.is_none() {
            self.ending = match self.advance(input.bytes, output, budget) {
                Ok(is_complete) => is_complete.then_some(Ending::Unmarked),
                Err(fault) => Some(Ending::Failed(fault)),
            };
        }
        self.ending.map_or(Status::Paused, Status::Ended)
    }

    fn consumed(&self) -> usize {
        self.input_size
            .unwrap_or(0)
            .min(self.decruncher.position.fetched)
    }

    fn unread_bits(&self) -> u64 {
        (8 * self.input_size.unwrap_or(0) as u64).saturating_sub(self.decruncher.position.bits())
    }

    fn filtered(&self, output: &[u8]) -> Option<Vec<u8>> {
        self.decruncher.scheme.filtered(output)
    }
}
