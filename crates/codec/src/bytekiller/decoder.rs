//! From tokens to bytes.

use std::hint::select_unpredictable as select;
use std::ops::Range;

use super::bits::{AHEAD, ahead, first_position};
use super::head::Head;
use crate::window::Window;
use crate::{Decoder, Ending, Fault, Input, Status, memory};

/// One run of literals, or one match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// Its output, counted from the end of the output.
    pub produced: Range<usize>,
    /// How far above them a match copies from. `None` for literals.
    pub offset: Option<usize>,
    /// Its bits in reading order, counted from the end of the stream. The sentinel and the zeros
    /// above it come first.
    pub bits: Range<u64>,
}

/// Sees every token of a [`BytekillerDecoder`], in order.
pub trait Tracer {
    /// A token has been decoded.
    #[inline(always)]
    fn token(&mut self, _token: Token) {}
}

impl Tracer for () {}

/// A Bytekiller decoder. It appends the output last byte first. A clone is a snapshot.
#[derive(Clone)]
pub struct BytekillerDecoder {
    size: usize,
    produced: usize,
    position: u64,
    stream_bits: u64,
    ending: Option<Ending>,
}

impl BytekillerDecoder {
    /// A decoder for a stream that decompresses to `size` bytes. Nothing else says where it ends.
    pub fn new(size: usize) -> Self {
        Self {
            size,
            produced: 0,
            position: 0,
            stream_bits: 0,
            ending: None,
        }
    }

    /// Like [`Decoder::decode`], and shows `tracer` every token.
    pub fn decode_traced(
        &mut self,
        input: Input<'_>,
        output: &mut Vec<u8>,
        budget: usize,
        tracer: &mut impl Tracer,
    ) -> Status {
        if !input.complete {
            return Status::NeedsInput;
        }
        if self.ending.is_none() {
            self.ending = self
                .slice(input.bytes.as_rchunks().1, output, budget, tracer)
                .map_or_else(
                    |fault| Some(Ending::Failed(fault)),
                    |()| (self.produced == self.size).then_some(Ending::Unmarked),
                );
        }
        self.ending.map_or(Status::Paused, Status::Ended)
    }

    /// Shows `tracer` the tokens up to `end` bytes of output, and writes nothing: no token depends
    /// on the output.
    pub fn replay(
        &mut self,
        stream: &[u8],
        end: usize,
        tracer: &mut impl Tracer,
    ) -> Result<(), Fault> {
        let stream = stream.as_rchunks().1;
        self.start(stream)?;
        self.tokens(stream, &[][..], end.min(self.size), tracer)
    }

    /// How many bytes the tokens so far produce.
    pub fn produced(&self) -> usize {
        self.produced
    }

    /// How many bits are behind it, as [`Token::bits`] counts them.
    pub fn position(&self) -> u64 {
        self.position.min(self.stream_bits)
    }

    fn start(&mut self, stream: &[[u8; 4]]) -> Result<(), Fault> {
        if self.stream_bits == 0 {
            self.stream_bits = stream.len() as u64 * 32;
            let first_chunk = u32::from_be_bytes(*stream.last().ok_or(Fault::Cut)?);
            self.position = first_position(first_chunk).ok_or(Fault::Invalid(
                "the first chunk is 0, and so has no sentinel bit",
            ))?;
        }
        Ok(())
    }

    fn slice(
        &mut self,
        stream: &[[u8; 4]],
        output: &mut Vec<u8>,
        budget: usize,
        tracer: &mut impl Tracer,
    ) -> Result<(), Fault> {
        self.start(stream)?;
        let start = output.len() - self.produced;
        let end = self
            .size
            .min(self.produced + memory::extend(output, budget.min(self.size - self.produced))?);
        let result = self.tokens(stream, &mut output[start..], end, tracer);
        output.truncate(start + self.produced);
        result
    }

    /// Decodes whole tokens into `window`, which has slack past `end`.
    #[inline(never)]
    fn tokens(
        &mut self,
        stream: &[[u8; 4]],
        mut window: impl Window,
        end: usize,
        tracer: &mut impl Tracer,
    ) -> Result<(), Fault> {
        let stream = stream.as_flattened();
        let mut position = self.position;
        let mut produced = self.produced;
        let size = self.size;
        let result = loop {
            if produced >= end {
                break Ok(());
            }
            let first_bit = position;
            let bits = ahead(stream, position);
            let head = Head::of(bits);
            let is_match = head.offset_width > 0;
            let offset = head.offset(bits);
            let length = usize::from(head.length);
            position += u64::from(head.width);
            if position > self.stream_bits {
                break Err(Fault::Cut);
            } else if offset > produced {
                break Err(Fault::BeyondEnd { offset });
            }

            if length <= select(is_match, offset.min(size_of::<u128>()), LITERALS_AT_ONCE) {
                // Most tokens are this short. Both kinds are worked out, since which one comes
                // cannot be predicted.
                // Literals load from far back, where no write is still under way.
                let copy = window
                    .bytes()
                    .get(select(is_match, produced - offset, 0)..)
                    .and_then(<[u8]>::first_chunk)
                    .map_or(0, |&bytes| u128::from_le_bytes(bytes));
                let first = select(is_match, copy as u64, literals(bits >> 5));
                window.put(
                    produced,
                    (copy >> 64 << 64 | u128::from(first)).to_le_bytes(),
                );
            } else if !is_match {
                for done in (0..length).step_by(AHEAD as usize / 8) {
                    let bits = ahead(
                        stream,
                        first_bit + u64::from(head.own_width) + 8 * done as u64,
                    );
                    window.put(produced + done, literals(bits).to_le_bytes());
                }
            } else if offset == 0 {
                break Err(Fault::ZeroOffset);
            } else {
                window.repeat(produced, offset, length);
            }
            let left = size - produced;
            tracer.token(Token {
                produced: produced..produced + length.min(left),
                offset: is_match.then_some(offset),
                bits: first_bit..position,
            });
            produced += length.min(left);
            if length > left {
                break Err(Fault::Overshoot {
                    bytes: length - left,
                });
            }
        };
        (self.position, self.produced) = (position, produced);
        result
    }
}

/// How many literals follow a short count within the bits that are read at once.
const LITERALS_AT_ONCE: usize = (AHEAD as usize - 5) / 8;

/// The bytes that `bits` hold, the first of them lowest.
#[inline(always)]
fn literals(bits: u64) -> u64 {
    bits.reverse_bits().swap_bytes()
}

impl Decoder for BytekillerDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        self.decode_traced(input, output, budget, &mut ())
    }

    /// They are the stream's last bytes, not its first.
    fn consumed(&self) -> usize {
        self.position().div_ceil(32) as usize * 4
    }

    fn unread_bits(&self) -> u64 {
        self.stream_bits.saturating_sub(self.position)
    }
}
