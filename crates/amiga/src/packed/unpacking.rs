//! Unpacking a stream, a slice at a time.

use packlens_codec::bytekiller::{BytekillerDecoder, turn_round};
use packlens_codec::{Decoder, Ending, Fault, Input, SLICE, Status};
use packlens_cursor::limits::MAX_BYTES;
use packlens_trace::{Codec, Stream};

use super::Packed;

pub(crate) struct Unpacking {
    pub packed: Packed,
    pub decoder: BytekillerDecoder,
    /// The stream, if the file does not have its longs in the decoder's order.
    swapped: Option<Vec<u8>>,
    output: Vec<u8>,
    /// How it ended, and how many of the output's last bytes were reached.
    pub outcome: Option<(Ending, usize)>,
}

impl Unpacking {
    /// `None` if the unpacked size cannot be right. Without memory for all of it, it ends at once.
    pub fn new(packed: Packed, file: &[u8]) -> Option<Self> {
        let (size, mut output) = (packed.size as usize, Vec::new());
        if !packed.is_size_possible() || size > MAX_BYTES {
            return None;
        }
        packlens_codec::reserve(&mut output, size);
        let swapped = packed.layout.is_little_endian.then(|| packed.longs(file).into_owned());
        let outcome = (output.capacity() < size).then_some((Ending::Failed(Fault::OutOfMemory), 0));
        Some(Self { packed, decoder: BytekillerDecoder::new(size), swapped, output, outcome })
    }

    /// Returns whether there was anything left to do.
    pub fn advance(&mut self, file: &[u8]) -> bool {
        if self.outcome.is_some() {
            return false;
        }
        let stream = self.swapped.as_deref().unwrap_or(&file[self.packed.stream.clone()]);
        if let Status::Ended(ending) = self.decoder.decode(Input::whole(stream), &mut self.output, SLICE) {
            self.outcome = Some((ending, self.output.len()));
            turn_round(&mut self.output, self.packed.size as usize);
        }
        true
    }

    /// The stream, once it has ended.
    pub fn traceable<'a>(&'a self, file: &'a [u8]) -> Option<Stream<'a>> {
        Some(Stream {
            codec: Codec::Bytekiller { is_little_endian: self.packed.layout.is_little_endian },
            bytes: self.swapped.as_deref().unwrap_or(&file[self.packed.stream.clone()]),
            start: self.packed.stream.start as u64,
            output: &self.output,
            output_start: 0,
            ending: self.outcome.filter(|_| self.output.len() == self.packed.size as usize)?.0,
        })
    }

    /// It is written from its end, so it has no start to show until it is whole.
    pub fn output(&self) -> Option<&[u8]> {
        self.outcome.filter(|&(_, reached)| reached > 0).map(|_| &self.output[..])
    }
}
