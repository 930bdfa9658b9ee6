//! The codecs of LhA archives, which the delharc library decodes.

use std::io::Cursor;
use std::rc::Rc;

use delharc::decode::{Decoder as _, DecoderAny};
use delharc::{CompressionMethod, LhaError};

use crate::library::{Library, LibraryDecoder};
use crate::{Codec, CodecInfo, Decoder, Direction, Fault, Trailer};

/// LhA's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "LhA",
    direction: Direction::Forwards,
    trailer: Trailer::None,
    // A block with one symbol needs no bits for it, but no packer writes much of that.
    max_expansion: 2048,
    has_packets: false,
    approximation: None,
    arbitrary: |[method, size]| {
        Rc::new(Lha {
            method: METHODS[usize::from(method) % METHODS.len()],
            size: 67 * usize::from(size),
        })
    },
};

const METHODS: [CompressionMethod; 7] = {
    use CompressionMethod::*;
    [Lh1, Lh4, Lh5, Lh6, Lh7, Lz5, Lzs]
};

/// The parameters of an LhA stream.
pub struct Lha {
    method: CompressionMethod,
    size: usize,
}

impl Lha {
    /// The codec of the `method` with this id, such as `-lh5-`. `None` if there is no such codec.
    pub fn new(method: &[u8], size: usize) -> Option<Self> {
        let method = METHODS
            .into_iter()
            .find(|known| known.as_identifier() == method)?;
        Some(Self { method, size })
    }
}

impl Codec for Lha {
    fn info(&self) -> &'static CodecInfo {
        &INFO
    }

    fn decoder(&self) -> Box<dyn Decoder> {
        let method = self.method;
        Box::new(LibraryDecoder::new(self.size, move |bytes| {
            DecoderAny::new_from_compression(method, Cursor::new(bytes))
        }))
    }

    fn declared_size(&self) -> Option<usize> {
        Some(self.size)
    }
}

impl Library for DecoderAny<Cursor<Vec<u8>>> {
    fn fill(&mut self, output: &mut Vec<u8>, count: usize) -> Result<(), Fault> {
        let start = output.len();
        output.resize(start + count, 0);
        self.fill_buffer(&mut output[start..]).map_err(|error| {
            output.truncate(start);
            match error {
                LhaError::Io(_) => Fault::Cut,
                _ => Fault::Invalid("a block's Huffman codes are invalid"),
            }
        })
    }

    fn consumed(&self) -> usize {
        self.get_ref().position() as usize
    }
}
