//! Drives a library's decoder that owns its input, and unpacks a declared number of bytes.

use crate::{Decoder, Ending, Fault, Input, Status};

/// Such a decoder.
pub(crate) trait Library: 'static {
    /// Appends `count` bytes to `output`. After a fault, it has appended only bytes that are right.
    fn fill(&mut self, output: &mut Vec<u8>, count: usize) -> Result<(), Fault>;

    /// How many bytes of input it has read.
    fn consumed(&self) -> usize;
}

/// A library may lose the piece in which it fails, so pieces are small, and always the same.
const PIECE: usize = 1024;

pub(crate) struct LibraryDecoder<L> {
    /// Makes the library's decoder from a copy of the input.
    start: Box<dyn Fn(Vec<u8>) -> L>,
    library: Option<L>,
    left: usize,
    ending: Option<Ending>,
}

impl<L> LibraryDecoder<L> {
    pub fn new(size: usize, start: impl Fn(Vec<u8>) -> L + 'static) -> Self {
        Self {
            start: Box::new(start),
            library: None,
            left: size,
            ending: None,
        }
    }
}

impl<L: Library> Decoder for LibraryDecoder<L> {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        if !input.complete {
            return Status::NeedsInput;
        }
        let library = self
            .library
            .get_or_insert_with(|| (self.start)(input.bytes.to_vec()));
        let end = output.len() + budget.max(1);
        while self.ending.is_none() && output.len() < end {
            let count = self.left.min(PIECE);
            self.left -= count;
            let reserved = output.try_reserve(count).map_err(|_| Fault::OutOfMemory);
            self.ending = match reserved.and_then(|()| library.fill(output, count)) {
                Ok(()) => (self.left == 0).then_some(Ending::Unmarked),
                Err(fault) => Some(Ending::Failed(fault)),
            };
        }
        self.ending.map_or(Status::Paused, Status::Ended)
    }

    fn consumed(&self) -> usize {
        self.library.as_ref().map_or(0, L::consumed)
    }
}
