//! From tokens to bytes.

use std::ops::Range;

use super::bits::BitReader;
use crate::window::Window;
use crate::{Decoder, Ending, Fault, Input, Status, room};

/// One run of literals, or one match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// The bytes that it gives, counted from the end of the output.
    pub produced: Range<usize>,
    /// How far above them a match copies from. `None` for literals.
    pub offset: Option<usize>,
    /// Its bits in reading order, counted from the end of the stream. The sentinel and the zeros above it come first.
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
    reader: BitReader,
    stream_bits: u64,
    ending: Option<Ending>,
}

/// Puts what a decoder has appended in its right order. Bytes that it never reached are 0.
pub fn turn_round(output: &mut Vec<u8>, size: usize) {
    output.resize(size, 0);
    output.reverse();
}

impl BytekillerDecoder {
    /// A decoder for a stream that gives `size` bytes. Nothing else says where it ends.
    pub fn new(size: usize) -> Self {
        Self { size, produced: 0, reader: BitReader::default(), stream_bits: 0, ending: None }
    }

    /// How many bits of the stream have not been read. A packer leaves none.
    pub fn unread_bits(&self) -> u64 {
        self.stream_bits.saturating_sub(self.reader.position())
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
            self.ending = self.slice(input.bytes.as_rchunks().1, output, budget, tracer).map_or_else(
                |fault| Some(Ending::Failed(fault)),
                |()| (self.produced == self.size).then_some(Ending::Unmarked),
            );
        }
        self.ending.map_or(Status::Paused, Status::Ended)
    }

    /// Shows `tracer` the tokens up to `end` bytes of output, and writes nothing: no token depends on the output.
    pub fn replay(&mut self, stream: &[u8], end: usize, tracer: &mut impl Tracer) -> Result<(), Fault> {
        let stream = stream.as_rchunks().1;
        self.start(stream)?;
        self.tokens(stream, &[][..], end.min(self.size), tracer)
    }

    /// How many bytes the tokens so far give.
    pub fn produced(&self) -> usize {
        self.produced
    }

    /// How many bits are behind it, as [`Token::bits`] counts them.
    pub fn position(&self) -> u64 {
        self.reader.position().min(self.stream_bits)
    }

    fn start(&mut self, stream: &[[u8; 4]]) -> Result<(), Fault> {
        if self.stream_bits == 0 {
            self.stream_bits = stream.len() as u64 * 32;
            let first_chunk = u32::from_be_bytes(*stream.last().ok_or(Fault::Cut)?);
            self.reader = BitReader::start(first_chunk).ok_or(Fault::NoSentinel)?;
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
        let end = self.size.min(self.produced + room::extend(output, budget.min(self.size - self.produced))?);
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
        let (mut reader, mut produced, size) = (self.reader, self.produced, self.size);
        let result = loop {
            if produced >= end {
                break Ok(());
            }
            let (first_bit, (width, length, offset)) = (reader.position(), head(reader.peek(stream)));
            reader.skip(width);
            if offset.is_none() {
                literals(&mut reader, stream, &mut window, produced, length);
            }
            match offset {
                _ if reader.position() > self.stream_bits => break Err(Fault::Cut),
                Some(0) => break Err(Fault::ZeroOffset),
                Some(offset) if offset > produced => break Err(Fault::BeyondEnd { offset }),
                Some(offset) => window.repeat(produced, offset, length),
                None => {}
            }
            let left = size - produced;
            tracer.token(Token {
                produced: produced..produced + length.min(left),
                offset,
                bits: first_bit..reader.position(),
            });
            produced += length.min(left);
            if length > left {
                break Err(Fault::Overshoot { bytes: length - left });
            }
        };
        (self.reader, self.produced) = (reader, produced);
        result
    }
}

/// The width of the token at the top of `bits`, without any literals; how many bytes it gives; and a match's offset.
#[inline(always)]
pub(super) fn head(bits: u64) -> (u32, usize, Option<usize>) {
    let field = |start: u32, width: u32| (bits << start >> (64 - width)) as usize;
    match field(0, 3) {
        0b000 | 0b001 => (5, field(2, 3) + 1, None),
        0b111 => (11, field(3, 8) + 9, None),
        0b110 => (23, field(3, 8) + 1, Some(field(11, 12))),
        prefix => {
            // 01, 100 and 101: worked out, because a branch on which it is would often be mispredicted.
            let length = prefix.max(3) - 1;
            let (prefix_width, offset_width) = (length.min(3) as u32, length as u32 + 6);
            (prefix_width + offset_width, length, Some(field(prefix_width, offset_width)))
        }
    }
}

/// Four at a time, so it may write up to three bytes more, in the slack.
#[inline(always)]
fn literals(reader: &mut BitReader, stream: &[[u8; 4]], window: &mut impl Window, position: usize, length: usize) {
    for done in (0..length).step_by(4) {
        window.put(position + done, ((reader.peek(stream) >> 32) as u32).to_be_bytes());
        reader.skip((length - done).min(4) as u32 * 8);
    }
}

impl Decoder for BytekillerDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        self.decode_traced(input, output, budget, &mut ())
    }

    /// They are the stream's last bytes, not its first.
    fn consumed(&self) -> usize {
        self.position().div_ceil(32) as usize * 4
    }

    fn max_expansion(&self) -> usize {
        super::MAX_EXPANSION
    }
}
