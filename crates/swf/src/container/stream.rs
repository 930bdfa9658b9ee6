//! Unpacking the movie, a slice at a time.

use packlens_codec::lzma::LzmaDecoder;
use packlens_codec::zlib::ZlibDecoder;
use packlens_codec::{Decoder, Ending, Fault, Input, SLICE, Status};
use packlens_cursor::limits::MAX_BYTES;

use super::header::{COMMON_SIZE, Header};
use super::{Compression, Signature};

pub(super) struct Stream {
    decoder: Box<dyn Decoder + Send>,
    start: usize,
    movie: Vec<u8>,
    ending: Option<Ending>,
}

impl Stream {
    pub fn new(signature: Signature, header: Header, file_size: usize) -> Option<Self> {
        let declared = (header.file_length as usize).checked_sub(COMMON_SIZE);
        let decoder: Box<dyn Decoder + Send> = match signature.compression {
            _ if signature.is_encrypted() => return None,
            Compression::None => return None,
            Compression::Zlib => Box::new(ZlibDecoder::default()),
            Compression::Lzma => Box::new(LzmaDecoder::new(header.lzma?.properties()?, declared)),
        };

        let mut movie =
            [signature.plain_magic().as_bytes(), &[header.version], &header.file_length.to_le_bytes()].concat();
        let possible = file_size.saturating_mul(decoder.max_expansion());
        packlens_codec::reserve(&mut movie, declared.unwrap_or(0).min(possible).min(MAX_BYTES));
        Some(Self { decoder, start: header.size, movie, ending: None })
    }

    pub fn advance(&mut self, file: Input) -> Option<Status> {
        if self.ending.is_some() {
            return None;
        }
        let input = Input { bytes: &file.bytes[self.start..], ..file };
        let mut status = self.decoder.decode(input, &mut self.movie, SLICE);
        if self.movie.len() > MAX_BYTES {
            self.movie.truncate(MAX_BYTES);
            status = Status::Ended(Ending::Failed(Fault::OutOfMemory));
        }
        if let Status::Ended(ending) = status {
            self.ending = Some(ending);
        }
        Some(status)
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// How many bytes the decoder has used.
    pub fn used(&self) -> usize {
        self.decoder.consumed()
    }

    /// Where in the file the used bytes end.
    pub fn end_offset(&self) -> usize {
        self.start + self.used()
    }

    pub fn movie_size(&self) -> usize {
        self.movie.len()
    }

    /// Whether the stream gave all that it holds, so that its sizes can be held against the declared ones.
    pub fn is_whole(&self) -> bool {
        self.ending
            .is_some_and(|ending| !matches!(ending, Ending::Failed(fault) if !matches!(fault, Fault::Checksum { .. })))
    }

    pub fn movie(&self) -> Option<Input<'_>> {
        let gave_nothing = matches!(self.ending, Some(Ending::Failed(_))) && self.movie.len() == COMMON_SIZE;
        (!gave_nothing).then(|| Input { bytes: &self.movie, complete: self.ending.is_some() })
    }
}
