//! Decoding an LZMA2 stream.

use super::Lzma2Start;
use super::chunks::ChunkReader;
use crate::{Decoder, Ending, Fault, Input, Status, memory};

/// An LZMA2 decoder.
pub struct Lzma2Decoder {
    reader: ChunkReader,
    input_size: usize,
    ending: Option<Ending>,
}

impl Lzma2Decoder {
    /// A decoder of the stream at `start`.
    pub fn new(start: Lzma2Start) -> Self {
        Self {
            reader: ChunkReader::new(start, 0),
            input_size: 0,
            ending: None,
        }
    }

    /// Returns whether the stream goes on.
    fn advance(
        &mut self,
        input: &[u8],
        output: &mut Vec<u8>,
        budget: usize,
    ) -> Result<bool, Fault> {
        let reader = &mut self.reader;
        if reader.is_between_chunks() {
            return reader.begin_chunk(input);
        }
        let start = output.len() - reader.produced;
        let end = reader.produced
            + memory::extend(output, budget.min(reader.output_end - reader.produced))?;
        let result = if reader.is_stored() {
            output.truncate(start + reader.produced);
            let bytes = reader.stored_bytes(input, end);
            bytes.map(|bytes| output.extend_from_slice(&input[bytes]))
        } else {
            let window = &mut output[start + reader.dictionary_start.unwrap_or(0)..];
            reader.run(input, window, end, &mut ())
        };
        output.truncate(start + reader.produced);
        result.map(|()| true)
    }
}

impl Decoder for Lzma2Decoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        if !input.complete {
            return Status::NeedsInput;
        }
        self.input_size = input.bytes.len();
        if self.ending.is_none() {
            self.ending = match self.advance(input.bytes, output, budget) {
                Ok(goes_on) => (!goes_on).then_some(Ending::Marked),
                Err(fault) => Some(Ending::Failed(fault)),
            };
        }
        self.ending.map_or(Status::Paused, Status::Ended)
    }

    fn consumed(&self) -> usize {
        self.reader.consumed().min(self.input_size)
    }
}
