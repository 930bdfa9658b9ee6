//! The codec of the Amiga's LZX archives, which the amiga-lzx library decodes.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

use amiga_lzx::Error;

use crate::library::{Library, LibraryDecoder};
use crate::{Codec, CodecInfo, Decoder, Direction, Fault, Trailer};

/// LZX's row in the registry.
pub static INFO: CodecInfo = CodecInfo {
    name: "LZX",
    direction: Direction::Forwards,
    trailer: Trailer::None,
    // A match of 258 bytes takes 7 bits.
    max_expansion: 300,
    has_packets: false,
    approximation: None,
    arbitrary: |[_, size]| {
        Rc::new(Lzx {
            size: 67 * usize::from(size),
        })
    },
};

/// The parameters of an LZX stream.
pub struct Lzx {
    /// The size of the output.
    pub size: usize,
}

impl Codec for Lzx {
    fn info(&self) -> &'static CodecInfo {
        &INFO
    }

    fn decoder(&self) -> Box<dyn Decoder> {
        Box::new(LibraryDecoder::new(self.size, |bytes| {
            let consumed = Rc::default();
            let input = SharedCursor {
                bytes,
                position: Rc::clone(&consumed),
            };
            LzxLibrary {
                decoder: amiga_lzx::decoder::Decoder::new(input),
                consumed,
            }
        }))
    }

    fn declared_size(&self) -> Option<usize> {
        Some(self.size)
    }
}

struct LzxLibrary {
    decoder: amiga_lzx::decoder::Decoder<SharedCursor>,
    consumed: Rc<Cell<usize>>,
}

impl Library for LzxLibrary {
    fn fill(&mut self, output: &mut Vec<u8>, count: usize) -> Result<(), Fault> {
        self.decoder
            .decode_into(output, count)
            .map_err(|error| match error {
                Error::Truncated | Error::Io(_) => Fault::Cut,
                Error::InvalidArchive(reason) => Fault::Invalid(reason),
                _ => Fault::Invalid("a block's Huffman codes are invalid"),
            })
    }

    fn consumed(&self) -> usize {
        self.consumed.get()
    }
}

/// The library keeps its reader to itself, so this one shares its position.
struct SharedCursor {
    bytes: Vec<u8>,
    position: Rc<Cell<usize>>,
}

impl Read for SharedCursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&self.bytes[self.position.get()..]).read(buffer)?;
        self.position.update(|position| position + count);
        Ok(count)
    }
}
