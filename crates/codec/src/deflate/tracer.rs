//! Reading a deflate stream packet by packet, without writing its output.

use std::rc::Rc;

use super::header::{self, Body, Codes};
use super::reader::{Reader, Sink};
use super::symbols::{DISTANCES, END_OF_BLOCK, FIRST_LENGTH, LENGTHS};
use super::{Alphabet, DeflateFault};

/// One packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Header,
    Stored,
    Literal,
    Match { distance: u32 },
    EndOfBlock,
}

/// A position between two packets.
#[derive(Clone)]
pub(super) struct Tracer {
    /// In bits.
    pub position: u64,
    pub produced: usize,
    /// The position of the current block's header.
    pub block_start: u64,
    is_final_block: bool,
    stage: Stage,
}

#[derive(Clone)]
enum Stage {
    Header,
    Stored {
        left: usize,
    },
    Coded(Rc<Codes>),
    /// Inside a coded block, whose codes have to be read again.
    Suspended,
    Ended,
}

impl Tracer {
    /// A tracer for a stream, or a block of one, that starts at the bit `position`.
    pub fn new(position: u64, produced: usize) -> Self {
        Self {
            position,
            produced,
            block_start: position,
            is_final_block: false,
            stage: Stage::Header,
        }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.stage, Stage::Ended)
    }

    pub fn is_between_blocks(&self) -> bool {
        matches!(self.stage, Stage::Header | Stage::Ended)
    }

    /// A copy without the tables of the current block, which take several kilobytes.
    pub fn suspended(&self) -> Self {
        match self.stage {
            Stage::Coded(_) => Self {
                stage: Stage::Suspended,
                ..*self
            },
            _ => self.clone(),
        }
    }

    /// The codes of the current block, unless it is stored or damaged.
    pub fn codes(&self, input: &[u8]) -> Option<Rc<Codes>> {
        let mut reader = Reader {
            input,
            position: self.block_start,
            sink: (),
        };
        match header::read(&mut reader).ok()?.body {
            Body::Coded(codes) => Some(codes),
            Body::Stored { .. } => None,
        }
    }

    /// Reads packets until the stream ends, or `visit` returns `false`. It gets each packet, and
    /// the position and the output size after it. After a fault, `position` follows the bad bits.
    ///
    /// Returns the sink, which has the elements of all that was read.
    #[inline]
    pub fn run<S: Sink>(
        &mut self,
        input: &[u8],
        sink: S,
        mut visit: impl FnMut(Token, u64, usize) -> bool,
    ) -> (Result<(), DeflateFault>, S) {
        let mut reader = Reader {
            input,
            position: self.position,
            sink,
        };
        let mut result = Ok(true);
        while result == Ok(true) {
            let token = match self.stage.clone() {
                Stage::Header => self.header(&mut reader),
                Stage::Stored { left } => self.stored(&mut reader, left),
                Stage::Coded(codes) => {
                    result = self.coded(&mut reader, &codes, &mut visit);
                    continue;
                }
                Stage::Suspended => {
                    self.stage = self.codes(input).map_or(Stage::Ended, Stage::Coded);
                    continue;
                }
                Stage::Ended => break,
            };
            result = token.map(|token| visit(token, reader.position, self.produced));
        }
        self.position = reader.position;
        (result.map(drop), reader.sink)
    }

    fn header(&mut self, reader: &mut Reader<impl Sink>) -> Result<Token, DeflateFault> {
        self.block_start = reader.position;
        let header = header::read(reader)?;
        self.is_final_block = header.is_final;
        match header.body {
            Body::Stored { length: 0 } => self.end_block(),
            Body::Stored { length } => {
                self.stage = Stage::Stored {
                    left: length.into(),
                }
            }
            Body::Coded(codes) => self.stage = Stage::Coded(codes),
        }
        Ok(Token::Header)
    }

    /// The bytes before a cut are a packet of their own.
    fn stored(
        &mut self,
        reader: &mut Reader<impl Sink>,
        left: usize,
    ) -> Result<Token, DeflateFault> {
        let length = left.min(((reader.end() - reader.position) / 8) as usize);
        reader.position += 8 * length as u64;
        self.produced += length;
        match length {
            0 => return Err(DeflateFault::Cut),
            _ if length == left => self.end_block(),
            _ => {
                self.stage = Stage::Stored {
                    left: left - length,
                }
            }
        }
        Ok(Token::Stored)
    }

    /// Reads up to the end of the block, and returns whether `visit` wants more.
    #[inline(always)]
    fn coded(
        &mut self,
        reader: &mut Reader<impl Sink>,
        codes: &Codes,
        visit: &mut impl FnMut(Token, u64, usize) -> bool,
    ) -> Result<bool, DeflateFault> {
        loop {
            let packet = coded_packet(reader, codes, self.produced);
            let (token, length) = reader.unless_cut(packet)?;
            self.produced += length;
            let wants_more = visit(token, reader.position, self.produced);
            if token == Token::EndOfBlock {
                self.end_block();
                return Ok(wants_more);
            }
            if !wants_more {
                return Ok(false);
            }
        }
    }

    fn end_block(&mut self) {
        self.stage = if self.is_final_block {
            Stage::Ended
        } else {
            Stage::Header
        };
    }
}

/// Returns the packet, and the length of its output.
#[inline(always)]
fn coded_packet(
    reader: &mut Reader<impl Sink>,
    codes: &Codes,
    produced: usize,
) -> Result<(Token, usize), DeflateFault> {
    let alphabet = Alphabet::LiteralOrLength;
    let length = match reader.symbol(alphabet, &codes.literals)? {
        ..END_OF_BLOCK => return Ok((Token::Literal, 1)),
        END_OF_BLOCK => return Ok((Token::EndOfBlock, 0)),
        symbol => {
            let span = LENGTHS.get(usize::from(symbol - FIRST_LENGTH));
            reader.extra(
                alphabet,
                *span.ok_or(DeflateFault::ReservedSymbol { alphabet, symbol })?,
            )
        }
    };

    let alphabet = Alphabet::Distance;
    let symbol = reader.symbol(alphabet, &codes.distances)?;
    let span = DISTANCES.get(usize::from(symbol));
    let span = *span.ok_or(DeflateFault::ReservedSymbol { alphabet, symbol })?;
    let distance = u32::from(reader.extra(alphabet, span));
    if distance as usize > produced {
        return Err(DeflateFault::BeforeStart { distance });
    }
    Ok((Token::Match { distance }, length.into()))
}
