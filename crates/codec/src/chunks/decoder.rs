//! Decoding one chunk after another. A damaged chunk spoils only its own output.

use std::rc::Rc;

use packlens_base::limits::MAX_PACKED_INPUT;

use super::{Chunk, Coding, INFO};
use crate::xpk::Unpacker;
use crate::{Codec, Decoder, Ending, Fault, Input, Status, Stream, delta, memory};

/// Zeros stand in for a damaged chunk. This bounds how many of them junk can produce.
const MAX_DAMAGED_CHUNKS: usize = 16;

pub(super) struct ChunksDecoder {
    chunks: Rc<Vec<Chunk>>,
    next: usize,
    unpacker: Unpacker,
    consumed: usize,
    /// The first fault, and how much input had been used by then.
    fault: Option<(Fault, usize)>,
    damaged_chunks: usize,
}

impl ChunksDecoder {
    pub fn new(chunks: Rc<Vec<Chunk>>) -> Self {
        Self {
            chunks,
            next: 0,
            unpacker: Unpacker::default(),
            consumed: 0,
            fault: None,
            damaged_chunks: 0,
        }
    }

    /// Appends what there is of a chunk's output. A fault comes with its position in the chunk.
    fn unpack(
        &mut self,
        chunk: &Chunk,
        packed: &[u8],
        output: &mut Vec<u8>,
    ) -> Result<(), (Fault, usize)> {
        let size = chunk.output.len();
        match &chunk.coding {
            Coding::Stored => {
                output.extend_from_slice(&packed[..size.min(packed.len())]);
                Ok(())
            }
            Coding::Stream(codec) => unpack_stream(codec, packed, size, output),
            Coding::Method(method) => {
                let result = self.unpacker.unpack(method, packed, size, output);
                result.map_err(|fault| (fault, 0))
            }
            Coding::Damaged(fault) => Err((*fault, 0)),
        }
    }

    /// Returns whether decoding can go on after this chunk.
    fn decode_chunk(&mut self, chunk: &Chunk, input: &[u8], output: &mut Vec<u8>) -> bool {
        let packed = chunk.input_in(input);
        let size = chunk.output.len();
        let end = output.len().saturating_add(size);
        let is_possible =
            size <= MAX_PACKED_INPUT.min(chunk.input.len().saturating_mul(INFO.max_expansion));
        let has_room = is_possible && output.try_reserve(size + memory::SLACK).is_ok();
        let result = match (is_possible, has_room) {
            (false, _) => Err((Fault::Invalid("a chunk claims an impossible size"), 0)),
            (_, false) => Err((Fault::OutOfMemory, 0)),
            _ => self.unpack(chunk, packed, output),
        };
        let is_cut = packed.len() < chunk.input.len();
        let fault = match result {
            _ if is_cut => Some((Fault::Cut, packed.len())),
            Ok(()) => (output.len() < end).then_some((Fault::EARLY_END, packed.len())),
            Err((Fault::Cut, position)) => Some((
                Fault::Invalid("a chunk's packets need more bits than it has"),
                position,
            )),
            Err(fault) => Some(fault),
        };
        self.consumed = chunk.input.end.min(input.len());
        let Some((fault, position)) = fault else {
            return true;
        };
        self.fault.get_or_insert((
            fault,
            self.consumed.min(chunk.input.start + position.max(1)),
        ));
        self.damaged_chunks += 1;
        let can_go_on =
            has_room && self.damaged_chunks <= MAX_DAMAGED_CHUNKS && self.next < self.chunks.len();
        if can_go_on {
            output.resize(end, 0);
        }
        can_go_on
    }
}

fn unpack_stream(
    codec: &Rc<dyn Codec>,
    packed: &[u8],
    size: usize,
    output: &mut Vec<u8>,
) -> Result<(), (Fault, usize)> {
    let mut stream = Stream::new(codec.clone(), 0..packed.len()).with_limit(size);
    stream.finish(packed);
    output.extend_from_slice(stream.output().map_or(&[], |unpacked| unpacked.bytes));
    let fault = match stream.ending() {
        Some(Ending::Failed(Fault::OutOfMemory)) => {
            Fault::Invalid("a chunk holds more than its header says")
        }
        Some(Ending::Failed(fault)) => fault,
        _ => return Ok(()),
    };
    Err((fault, stream.stopped_at() + 1))
}

impl Decoder for ChunksDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, _: usize) -> Status {
        if !input.complete {
            return Status::NeedsInput;
        }
        let chunks = self.chunks.clone();
        let Some(chunk) = chunks.get(self.next) else {
            return Status::Ended(
                self.fault
                    .map_or(Ending::Unmarked, |(fault, _)| Ending::Failed(fault)),
            );
        };
        self.next += 1;
        if !self.decode_chunk(chunk, input.bytes, output) {
            self.next = chunks.len();
        }
        Status::Paused
    }

    fn consumed(&self) -> usize {
        self.fault.map_or(self.consumed, |(_, consumed)| consumed)
    }

    fn filtered(&self, output: &[u8]) -> Option<Vec<u8>> {
        let mut filtered = None;
        for chunk in self.chunks.iter().filter(|chunk| chunk.has_delta) {
            let bytes = chunk.output.start.min(output.len())..chunk.output.end.min(output.len());
            delta::sum_in_place(&mut filtered.get_or_insert_with(|| output.to_vec())[bytes]);
        }
        filtered
    }
}
