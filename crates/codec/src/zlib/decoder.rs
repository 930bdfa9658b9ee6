//! The zlib decoder. The header and checksum are read here, so that a bad checksum loses no output.

use simd_adler32::Adler32;

use super::CHECKSUM;
use crate::deflate::DeflateDecoder;
use crate::{Decoder, Ending, Fault, Input, Status};

/// The size of CMF and FLG, which come before the deflate stream.
pub const HEADER_SIZE: usize = 2;

/// Whether `input` starts with a valid zlib header that needs no preset dictionary.
pub fn has_header(input: &[u8]) -> bool {
    let Some(&[method, flags]) = input.first_chunk() else {
        return false;
    };
    let is_deflate = method & 0x0F == 8 && method >> 4 <= 7;
    let needs_dictionary = flags & 0x20 != 0;
    is_deflate && !needs_dictionary && u16::from_be_bytes([method, flags]).is_multiple_of(31)
}

/// A zlib decoder.
pub struct ZlibDecoder {
    deflate: DeflateDecoder,
    checksum: Adler32,
    consumed: usize,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    Header,
    Blocks,
    Checksum,
    Over(Ending),
}

impl Default for ZlibDecoder {
    fn default() -> Self {
        Self {
            deflate: DeflateDecoder::default(),
            checksum: Adler32::new(),
            consumed: 0,
            stage: Stage::Header,
        }
    }
}

impl ZlibDecoder {
    /// Each stage returns the next, or `None` if it needs more input.
    fn header(&mut self, rest: &[u8]) -> Option<Stage> {
        if !has_header(rest.get(..HEADER_SIZE)?) {
            return Some(Stage::Over(Ending::Failed(Fault::Invalid(
                "the data does not start with a valid zlib header",
            ))));
        }
        self.consumed = HEADER_SIZE;
        Some(Stage::Blocks)
    }

    fn blocks(&mut self, input: Input, output: &mut Vec<u8>, budget: usize) -> Option<Stage> {
        let start = output.len();
        let status = self.deflate.decode(
            Input {
                bytes: &input.bytes[HEADER_SIZE..],
                ..input
            },
            output,
            budget,
        );
        self.checksum.write(&output[start..]);
        self.consumed = HEADER_SIZE + self.deflate.consumed();
        match status {
            Status::Paused => Some(Stage::Blocks),
            Status::NeedsInput => None,
            Status::Ended(Ending::Marked) => Some(Stage::Checksum),
            Status::Ended(ending) => Some(Stage::Over(ending)),
        }
    }

    fn verify(&mut self, rest: &[u8]) -> Option<Stage> {
        let stored = u32::from_be_bytes(*rest.first_chunk()?);
        let computed = self.checksum.finish();
        self.consumed += size_of::<u32>();
        let ending = if stored == computed {
            Ending::Marked
        } else {
            Ending::Failed(Fault::Checksum {
                name: CHECKSUM,
                stored,
                computed,
            })
        };
        Some(Stage::Over(ending))
    }
}

impl Decoder for ZlibDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        let rest = &input.bytes[self.consumed..];
        let next = match self.stage {
            Stage::Header => self.header(rest),
            Stage::Blocks => self.blocks(input, output, budget),
            Stage::Checksum => self.verify(rest),
            Stage::Over(ending) => return Status::Ended(ending),
        };
        self.stage = match next {
            Some(stage) => stage,
            None if !input.complete => return Status::NeedsInput,
            None => {
                self.consumed = input.bytes.len();
                let only_checksum_is_lost = matches!(self.stage, Stage::Checksum);
                Stage::Over(if only_checksum_is_lost {
                    Ending::TrailerLost
                } else {
                    Ending::Failed(Fault::Cut)
                })
            }
        };
        match self.stage {
            Stage::Over(ending) => Status::Ended(ending),
            _ => Status::Paused,
        }
    }

    fn consumed(&self) -> usize {
        self.consumed
    }
}
