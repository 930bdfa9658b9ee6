//! Finding zlib streams in other data. Only one that passes its checksum is believed.

use std::ops::Range;
use std::rc::Rc;

use packlens_base::Count;
use packlens_codec::zlib::{Zlib, has_header};
use packlens_codec::{Ending, Input, Stream};
use packlens_format::stream::findings::PACKED_INSIDE;
use packlens_format::{Carved, Carver, Storage, Verdict};

use super::USUAL_METHOD;

/// Smaller streams are values in some structure, and would only crowd out the files.
const MIN_SIZE: usize = 64;
/// Such a stream belongs to a PNG picture.
const PNG_CHUNK: &[u8] = b"IDAT";
/// The effort of setting up a candidate, counted in bytes decompressed.
const SETUP_EFFORT: usize = 4096;

#[derive(Default)]
pub(super) struct ZlibCarver {
    candidate: Option<Stream>,
}

impl Carver for ZlibCarver {
    fn next_candidate(&self, bytes: &[u8], offsets: Range<usize>) -> Option<usize> {
        memchr::memchr_iter(USUAL_METHOD, &bytes[offsets.clone()])
            .map(|index| offsets.start + index)
            .find(|&offset| has_header(&bytes[offset..]) && !bytes[..offset].ends_with(PNG_CHUNK))
    }

    fn verify(&mut self, bytes: &[u8], offset: usize, effort: &mut usize) -> Verdict {
        let start = || Stream::new(Rc::new(Zlib::default()), offset..bytes.len());
        let mut stream = self.candidate.take().unwrap_or_else(start);
        let before = stream.produced();
        // The header and the checksum are steps without output, which are not worth a pause.
        for _ in 0..4 {
            stream.advance(Input::whole(bytes));
        }
        *effort += SETUP_EFFORT + stream.produced() - before;
        match stream.ending() {
            None => {
                self.candidate = Some(stream);
                Verdict::Pending
            }
            Some(Ending::Marked) if stream.produced() >= MIN_SIZE => Verdict::Found(Carved {
                bytes: stream.used(),
                storage: Some(Storage::Plain),
                about: format!(
                    "zlib · {} → {}",
                    Count(stream.used().len(), ""),
                    Count(stream.produced(), "byte")
                ),
                file_name: super::FILE_NAME,
                note: (PACKED_INSIDE, "compressed data"),
                fields: None,
                is_listed_last: true,
            }),
            Some(_) => Verdict::Rejected,
        }
    }
}
