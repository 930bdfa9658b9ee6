//! Inflating in bulk, which the zlib-rs library does.

use flate2::{Decompress, FlushDecompress};

use super::DeflateFault;
use super::tracer::Tracer;
use crate::{Decoder, Ending, Fault, Input, SLICE, Status, memory};

/// A deflate decoder.
pub struct DeflateDecoder {
    inflater: Decompress,
    /// zlib-rs does not say where a fault is, so the tracer then looks for it.
    tracer: Option<Tracer>,
    ending: Option<Ending>,
}

impl Default for DeflateDecoder {
    fn default() -> Self {
        Self {
            inflater: Decompress::new(false),
            tracer: None,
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
            Err(_) => {
                self.tracer = Some(Tracer::new(0, 0));
                Ok(Status::Paused)
            }
        }
    }
}

impl Decoder for DeflateDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        if let Some(ending) = self.ending {
            return Status::Ended(ending);
        }
        let status = match &mut self.tracer {
            Some(_) if !input.complete => Ok(Status::NeedsInput),
            Some(tracer) => look_for_fault(tracer, input.bytes),
            None => self.inflate(input, output, budget),
        };
        let status = status.unwrap_or_else(|fault| Status::Ended(Ending::Failed(fault)));
        if let Status::Ended(ending) = status {
            self.ending = Some(ending);
        }
        status
    }

    fn consumed(&self) -> usize {
        match &self.tracer {
            Some(tracer) if self.ending.is_some() => tracer.position.div_ceil(8) as usize,
            _ => self.inflater.total_in() as usize,
        }
    }
}

/// Traces a slice of a stream that zlib-rs has refused.
fn look_for_fault(tracer: &mut Tracer, input: &[u8]) -> Result<Status, Fault> {
    let end = tracer.position + 8 * SLICE as u64;
    match tracer.run(input, (), |_, position, _| position < end).0 {
        Ok(()) if tracer.has_ended() => Err(Fault::Invalid("the deflate data is invalid")),
        Ok(()) => Ok(Status::Paused),
        Err(DeflateFault::Cut) => Err(Fault::Cut),
        Err(fault) => Err(Fault::Deflate {
            fault,
            bit: (tracer.position.wrapping_neg() % 8) as u8,
        }),
    }
}
