//! Unpacking a stream, a slice at a time.

use std::ops::Range;

use packlens_codec::lzma::{LzmaDecoder, Properties};
use packlens_codec::zlib::ZlibDecoder;
use packlens_codec::{Decoder, Ending, Fault, Input, SLICE, Status};
use packlens_cursor::limits::MAX_BYTES;

/// What a container says of the data that its stream gives.
pub struct Payload {
    /// The space that it becomes.
    pub space: &'static str,
    /// A word for it in a sentence.
    pub noun: &'static str,
    /// Its first bytes, which the container holds outside the stream.
    pub prefix: Vec<u8>,
    /// How many bytes the stream is said to give.
    pub declared_size: Option<usize>,
}

/// A stream, and as much of its output as has been unpacked.
pub struct Stream {
    decoder: Box<dyn Decoder + Send>,
    lzma: Option<Properties>,
    start: usize,
    pub(crate) payload: Payload,
    output: Vec<u8>,
    ending: Option<Ending>,
}

impl Stream {
    /// The stream that may fill `room` in its file. It is LZMA if it has such properties, and zlib otherwise.
    pub fn new(lzma: Option<Properties>, room: Range<usize>, payload: Payload) -> Self {
        let decoder: Box<dyn Decoder + Send> = match lzma {
            Some(properties) => Box::new(LzmaDecoder::new(properties, payload.declared_size)),
            None => Box::new(ZlibDecoder::default()),
        };
        let (mut output, possible) = (payload.prefix.clone(), room.len().saturating_mul(decoder.max_expansion()));
        packlens_codec::reserve(&mut output, payload.declared_size.unwrap_or(0).min(possible).min(MAX_BYTES));
        Self { decoder, lzma, start: room.start, payload, output, ending: None }
    }

    /// Unpacks one more slice, and says whether that got anywhere.
    pub fn advance(&mut self, file: Input) -> bool {
        if self.ending.is_some() {
            return false;
        }
        let input = Input { bytes: &file.bytes[self.start..], ..file };
        let mut status = self.decoder.decode(input, &mut self.output, SLICE);
        if self.output.len() > MAX_BYTES {
            self.output.truncate(MAX_BYTES);
            status = Status::Ended(Ending::Failed(Fault::OutOfMemory));
        }
        if let Status::Ended(ending) = status {
            self.ending = Some(ending);
        }
        status != Status::NeedsInput
    }

    /// How it ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Its properties, if it is LZMA.
    pub fn lzma(&self) -> Option<Properties> {
        self.lzma
    }

    /// The bytes of the file that the decoder has used.
    pub fn used(&self) -> Range<usize> {
        self.start..self.start + self.decoder.consumed()
    }

    /// How many bytes of the file have been unpacked, while that is still going on.
    pub fn unpacking_at(&self) -> Option<usize> {
        self.ending.is_none().then(|| self.used().end)
    }

    /// Whether the stream gave all that it holds, so that its sizes can be held against the declared ones.
    pub fn is_whole(&self) -> bool {
        self.ending
            .is_some_and(|ending| !matches!(ending, Ending::Failed(fault) if !matches!(fault, Fault::Checksum { .. })))
    }

    /// Whether a zlib stream's Adler-32 holds, if it has one.
    pub fn checksum_holds(&self) -> Option<bool> {
        match self.ending? {
            Ending::Marked if self.lzma.is_none() => Some(true),
            Ending::Failed(Fault::Checksum { .. }) => Some(false),
            _ => None,
        }
    }

    /// The payload so far. `None` if the stream has failed before its first byte.
    pub fn output(&self) -> Option<Input<'_>> {
        let gave_nothing = matches!(self.ending, Some(Ending::Failed(_))) && self.decoded().is_empty();
        (!gave_nothing).then(|| Input { bytes: &self.output, complete: self.ending.is_some() })
    }

    /// The payload so far, without its prefix.
    pub fn decoded(&self) -> &[u8] {
        &self.output[self.payload.prefix.len()..]
    }

    /// An LZMA stream that has ended, for its packets.
    pub fn traceable<'a>(&'a self, file: &'a [u8]) -> Option<packlens_trace::Stream<'a>> {
        Some(packlens_trace::Stream {
            codec: packlens_trace::Codec::Lzma(self.lzma?),
            bytes: &file[self.start..],
            start: self.start as u64,
            output: self.decoded(),
            output_start: self.payload.prefix.len() as u64,
            ending: self.ending?,
        })
    }

    /// The size of the payload so far.
    pub fn output_size(&self) -> usize {
        self.output.len()
    }
}
