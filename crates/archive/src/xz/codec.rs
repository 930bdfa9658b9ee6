//! Decoding all blocks of an `.xz` file into one output.

use std::ops::Range;
use std::rc::Rc;

use packlens_codec::lzma::{LZMA2_INFO, Lzma2Decoder, Lzma2Replay};
use packlens_codec::trace::Replay;
use packlens_codec::{Codec, CodecInfo, Decoder, Ending, Input, Status};

use super::block::{Block, Check};

/// A file's blocks, up to the first whose header cannot be read.
#[derive(Clone)]
pub(super) struct Xz(pub Rc<[Block]>);

impl Codec for Xz {
    fn info(&self) -> &'static CodecInfo {
        &LZMA2_INFO
    }

    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(XzDecoder {
            blocks: self.0.clone(),
            finished: Vec::new(),
            current: None,
            consumed: 0,
            ending: None,
        })
    }

    fn replay(&self, _: &[u8]) -> Option<Box<dyn Replay>> {
        let starts = self.0.iter().map(|block| block.start).collect();
        Some(Box::new(Lzma2Replay::new(starts)?))
    }
}

pub(super) struct XzDecoder {
    blocks: Rc<[Block]>,
    /// Each block's output, and the check that it should have.
    finished: Vec<(Range<usize>, Option<Vec<u8>>)>,
    current: Option<(Lzma2Decoder, Check)>,
    consumed: usize,
    ending: Option<Ending>,
}

impl XzDecoder {
    /// The check of the block whose first chunk is at `offset`, once that is decoded.
    pub fn computed_check(&self, offset: usize) -> Option<&[u8]> {
        let number = self
            .blocks
            .partition_point(|block| block.start.offset < offset);
        self.finished.get(number)?.1.as_deref()
    }

    fn output_start(&self) -> usize {
        self.finished.last().map_or(0, |(output, _)| output.end)
    }

    /// Returns the ending, if the file is over.
    fn advance(&mut self, input: Input, output: &mut Vec<u8>, budget: usize) -> Option<Ending> {
        let blocks = self.blocks.clone();
        let Some(block) = blocks.get(self.finished.len()) else {
            return Some(Ending::Marked);
        };
        let start = || (Lzma2Decoder::new(block.start), Check::new(block.check));
        let (mut decoder, mut check) = self.current.take().unwrap_or_else(start);
        let before = output.len();
        let status = decoder.decode(input, output, budget);
        self.consumed = decoder.consumed();
        if block.filters.is_empty() {
            check.update(&output[before..]);
        }
        match status {
            Status::Ended(Ending::Marked) => {
                let bytes = self.output_start()..output.len();
                if !block.filters.is_empty() {
                    check.update(&block.unfilter(&output[bytes.clone()]));
                }
                self.finished.push((bytes, check.finish()));
            }
            Status::Ended(ending) => return Some(ending),
            Status::Paused | Status::NeedsInput => self.current = Some((decoder, check)),
        }
        None
    }
}

impl Decoder for XzDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        if !input.complete {
            return Status::NeedsInput;
        }
        if self.ending.is_none() {
            self.ending = self.advance(input, output, budget);
        }
        self.ending.map_or(Status::Paused, Status::Ended)
    }

    fn consumed(&self) -> usize {
        self.consumed
    }

    fn filtered(&self, output: &[u8]) -> Option<Vec<u8>> {
        if self.blocks.iter().all(|block| block.filters.is_empty()) {
            return None;
        }
        let finished = self.finished.iter().map(|(bytes, _)| bytes.clone());
        let outputs = finished.chain(Some(self.output_start()..output.len()));
        let blocks = self.blocks.iter().zip(outputs);
        Some(
            blocks
                .flat_map(|(block, bytes)| block.unfilter(&output[bytes]))
                .collect(),
        )
    }
}
