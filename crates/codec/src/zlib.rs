//! zlib streams. The header and checksum are read here, so that a bad checksum loses no output.

use flate2::{Decompress, FlushDecompress};
use simd_adler32::Adler32;

use crate::{Decoder, Ending, Fault, Input, Status, room};

const HEADER_SIZE: usize = 2;

/// A zlib decoder.
pub struct ZlibDecoder {
    inflater: Decompress,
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
        Self { inflater: Decompress::new(false), checksum: Adler32::new(), consumed: 0, stage: Stage::Header }
    }
}

impl ZlibDecoder {
    /// Each stage returns the next, or `None` if it needs more input.
    fn header(&mut self, rest: &[u8]) -> Option<Stage> {
        let &[method, flags] = rest.first_chunk::<HEADER_SIZE>()?;
        let is_deflate = method & 0x0F == 8 && method >> 4 <= 7;
        let needs_dictionary = flags & 0x20 != 0;
        if !is_deflate || needs_dictionary || u16::from_be_bytes([method, flags]) % 31 != 0 {
            return Some(Stage::Over(Ending::Failed(Fault::ZlibHeader)));
        }
        self.consumed = HEADER_SIZE;
        Some(Stage::Blocks)
    }

    fn blocks(&mut self, rest: &[u8], output: &mut Vec<u8>, budget: usize) -> Option<Stage> {
        let start = output.len();
        let granted = match room::extend(output, budget) {
            Ok(granted) => granted,
            Err(fault) => return Some(Stage::Over(Ending::Failed(fault))),
        };
        // Empty blocks give no output, so the budget has to bound the input too.
        let offered = &rest[..rest.len().min(budget.max(1))];
        let (read_before, written_before) = (self.inflater.total_in(), self.inflater.total_out());
        let result = self.inflater.decompress(offered, &mut output[start..start + granted], FlushDecompress::None);
        let read = (self.inflater.total_in() - read_before) as usize;
        let written = (self.inflater.total_out() - written_before) as usize;

        output.truncate(start + written);
        self.checksum.write(&output[start..]);
        self.consumed += read;
        match result {
            Ok(flate2::Status::StreamEnd) => Some(Stage::Checksum),
            Ok(_) => (read + written > 0).then_some(Stage::Blocks),
            Err(_) => Some(Stage::Over(Ending::Failed(Fault::Deflate))),
        }
    }

    fn verify(&mut self, rest: &[u8]) -> Option<Stage> {
        let (stored, computed) = (u32::from_be_bytes(*rest.first_chunk()?), self.checksum.finish());
        self.consumed += size_of::<u32>();
        let ending =
            if stored == computed { Ending::Marked } else { Ending::Failed(Fault::Checksum { stored, computed }) };
        Some(Stage::Over(ending))
    }
}

impl Decoder for ZlibDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        let rest = &input.bytes[self.consumed..];
        let next = match self.stage {
            Stage::Header => self.header(rest),
            Stage::Blocks => self.blocks(rest, output, budget),
            Stage::Checksum => self.verify(rest),
            Stage::Over(ending) => return Status::Ended(ending),
        };
        self.stage = match next {
            Some(stage) => stage,
            None if !input.complete => return Status::NeedsInput,
            None => {
                self.consumed = input.bytes.len();
                let only_checksum_is_lost = matches!(self.stage, Stage::Checksum);
                Stage::Over(if only_checksum_is_lost { Ending::TrailerLost } else { Ending::Failed(Fault::Cut) })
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

    fn max_expansion(&self) -> usize {
        // A match of 258 bytes takes two bits at best.
        258 * 4
    }
}
