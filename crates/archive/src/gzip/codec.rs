//! Decoding all members of a gzip file into one output.

use std::rc::Rc;

use packlens_codec::deflate::{self, DeflateDecoder, DeflateReplay};
use packlens_codec::trace::Replay;
use packlens_codec::{Codec, CodecInfo, Decoder, Ending, Fault, Input, Status, Trailer};
use packlens_cursor::Mark;

use super::header::{MAGIC, header};

const CHECKSUM: &str = "CRC-32";
/// The CRC-32 and the size.
const TRAILER_SIZE: usize = 8;

static INFO: CodecInfo = CodecInfo {
    name: "gzip",
    trailer: Trailer::Checksum(CHECKSUM),
    arbitrary: |_| Rc::new(GzipCodec),
    ..deflate::INFO
};

pub(super) struct GzipCodec;

impl Codec for GzipCodec {
    fn info(&self) -> &'static CodecInfo {
        &INFO
    }

    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(GzipDecoder::default())
    }

    fn replay(&self, file: &[u8]) -> Option<Box<dyn Replay>> {
        let next_member = |file: &[u8], end| data_start(file, end + TRAILER_SIZE);
        Some(Box::new(DeflateReplay::of_several(
            data_start(file, 0)?,
            next_member,
        )))
    }
}

/// The offset of the compressed data of the member at `offset`, if there is one with a whole header.
fn data_start(file: &[u8], offset: usize) -> Option<usize> {
    if !file.get(offset..)?.starts_with(&MAGIC) {
        return None;
    }
    Mark::from(file)
        .at(offset as u64)
        .read(|c| header(c).map(|()| c.offset() as usize))
}

/// What decoding has revealed of a member.
#[derive(Clone, Copy, Default)]
pub(super) struct MemberState {
    /// The size of its compressed data.
    pub compressed_size: u32,
    /// The size and the checksum of its output.
    pub size: u32,
    pub crc32: u32,
    /// Whether the file has its whole trailer.
    pub has_trailer: bool,
}

#[derive(Default)]
pub(super) struct GzipDecoder {
    /// Each member that has been begun.
    pub members: Vec<MemberState>,
    /// The decoder of the last member, and where its data starts, until it has ended.
    deflate: Option<(DeflateDecoder, usize)>,
    consumed: usize,
    /// The first checksum that failed. Later members are decoded all the same.
    fault: Option<Fault>,
    ending: Option<Ending>,
}

impl MemberState {
    /// The fault, if this is not the `stored` checksum.
    pub fn checksum_fault(self, stored: u32) -> Option<Fault> {
        (stored != self.crc32).then_some(Fault::Checksum {
            name: CHECKSUM,
            stored,
            computed: self.crc32,
        })
    }
}

impl GzipDecoder {
    /// Each of these returns the ending, if the stream is over.
    fn begin_member(&mut self, file: &[u8]) -> Option<Ending> {
        if !file[self.consumed..].starts_with(&MAGIC) {
            return Some(self.fault.map_or(Ending::Marked, Ending::Failed));
        }
        self.members.push(MemberState::default());
        let data_start = data_start(file, self.consumed);
        self.consumed = data_start.unwrap_or(file.len());
        self.deflate = data_start.map(|start| (DeflateDecoder::default(), start));
        data_start.is_none().then_some(Ending::Failed(Fault::Cut))
    }

    fn inflate(&mut self, file: &[u8], output: &mut Vec<u8>, budget: usize) -> Option<Ending> {
        let (deflate, data_start) = self.deflate.as_mut()?;
        let member = self.members.last_mut()?;
        let output_start = output.len();
        let status = deflate.decode(Input::whole(&file[*data_start..]), output, budget);
        let mut hasher = crc32fast::Hasher::new_with_initial(member.crc32);
        hasher.update(&output[output_start..]);
        member.crc32 = hasher.finalize();
        member.size += (output.len() - output_start) as u32;
        member.compressed_size = deflate.consumed() as u32;
        self.consumed = *data_start + deflate.consumed();
        match status {
            Status::Ended(Ending::Marked) => self.end_member(file),
            Status::Ended(ending) => Some(ending),
            Status::Paused | Status::NeedsInput => None,
        }
    }

    fn end_member(&mut self, file: &[u8]) -> Option<Ending> {
        self.deflate = None;
        let member = self.members.last_mut()?;
        let Some(&[a, b, c, d, ..]) = file[self.consumed..].first_chunk::<TRAILER_SIZE>() else {
            member.compressed_size += (file.len() - self.consumed) as u32;
            self.consumed = file.len();
            return Some(Ending::TrailerLost);
        };
        member.has_trailer = true;
        self.fault = self
            .fault
            .or(member.checksum_fault(u32::from_le_bytes([a, b, c, d])));
        self.consumed += TRAILER_SIZE;
        None
    }
}

impl Decoder for GzipDecoder {
    fn decode(&mut self, input: Input<'_>, output: &mut Vec<u8>, budget: usize) -> Status {
        if !input.complete {
            return Status::NeedsInput;
        }
        if self.ending.is_none() {
            self.ending = if self.deflate.is_some() {
                self.inflate(input.bytes, output, budget)
            } else {
                self.begin_member(input.bytes)
            };
        }
        self.ending.map_or(Status::Paused, Status::Ended)
    }

    fn consumed(&self) -> usize {
        self.consumed
    }
}
