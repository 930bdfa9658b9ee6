//! Inflating in bulk, which the zlib-rs library does.

use flate2::{Decompress, FlushDecompress};

use crate::{Decoder, Ending, Fault, Input, Status, memory};

/// A deflate decoder.
pub struct DeflateDecoder {
    inflater: Decompress,
    ending: Option<Ending>,
}

impl Default for DeflateDecoder {
    fn default() -> Self {
        Self {
            inflater: Decompress::new(false),
            ending: None,
        }
    }
}

impl DeflateDecoder {
    fn inflate(
        &mut self,
        input: Input,
        output: &mut Vec<u8>,
        budget: usize,
    ) -> Result<Status, Fault> {
        let start = output.len();
        let granted = memory::extend(output, budget)?;
        let read_before = self.consumed();
        let written_before = self.inflater.total_out();
        // Empty blocks produce no output, so the budget has to bound the input too.
        let offered = &input.bytes[read_before..input.bytes.len().min(read_before + budget.max(1))];
        let result = self.inflater.decompress(
            offered,
            &mut output[start..start + granted],
            FlushDecompress::None,
        );
        let written = (self.inflater.total_out() - written_before) as usize;
        output.truncate(start + written);

        match result {
            Ok(flate2::Status::StreamEnd) => Ok(Status::Ended(Ending::Marked)),
            Ok(_) if written > 0 || self.consumed() > read_before => Ok(Status::Paused),
            Ok(_) if input.complete => Err(Fault::Cut),
            Ok(_) => Ok(Status::NeedsInput),
            Err(_) => Err(Fault::Invalid("the deflate data is invalid")),
        }
    }
}

impl Decoder for DeflateDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        if let Some(ending) = self.ending {
            return Status::Ended(ending);
        }
        let status = self
            .inflate(input, output, budget)
            .unwrap_or_else(|fault| Status::Ended(Ending::Failed(fault)));
        if let Status::Ended(ending) = status {
            self.ending = Some(ending);
        }
        status
    }

    fn consumed(&self) -> usize {
        self.inflater.total_in() as usize
    }
}
