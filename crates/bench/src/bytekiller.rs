//! Packlens's Bytekiller decoder, and one that reads a bit at a time as the 68000 does.

use std::rc::Rc;

use packlens_codec::Stream;
use packlens_codec::bytekiller::Bytekiller;
use sha2::{Digest, Sha256};
use wasm_bindgen::prelude::*;

/// A `.Pak` file, and then what it unpacks to.
#[wasm_bindgen]
pub struct Unpacking {
    file: Vec<u8>,
    output: Vec<u8>,
}

#[wasm_bindgen]
impl Unpacking {
    /// Takes in the file.
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>) -> Self {
        Self {
            file,
            output: Vec::new(),
        }
    }

    /// Unpacks it with the decoder of this name. Each allocates its own output.
    pub fn run(&mut self, decoder: &str) {
        let ([_, stream @ .., _, size], _) = self.file.as_chunks() else {
            return;
        };
        let size = u32::from_be_bytes(*size) as usize;
        if decoder == "packlens" {
            let codec = Bytekiller {
                size,
                is_little_endian: false,
            };
            let mut unpacking = Stream::new(Rc::new(codec), 0..stream.as_flattened().len());
            unpacking.finish(stream.as_flattened());
            self.output = unpacking.into_output();
        } else {
            self.output = bit_at_a_time(stream, size).unwrap_or_default();
        }
    }

    /// The SHA-256 of what was unpacked.
    pub fn result(&self) -> String {
        hex::encode(Sha256::digest(&self.output))
    }
}

struct Register<'a> {
    bits: u32,
    longs: std::slice::Iter<'a, [u8; 4]>,
}

impl Register<'_> {
    #[inline(always)]
    fn take(&mut self, width: u32) -> usize {
        (0..width).fold(0, |value, _| {
            let mut bit = self.bits & 1;
            let mut rest = self.bits >> 1;
            if rest == 0 {
                let long = self
                    .longs
                    .next_back()
                    .map_or(0, |&long| u32::from_be_bytes(long));
                (bit, rest) = (long & 1, long >> 1 | 1 << 31);
            }
            self.bits = rest;
            2 * value + bit as usize
        })
    }
}

fn bit_at_a_time(stream: &[[u8; 4]], size: usize) -> Option<Vec<u8>> {
    let (first, longs) = stream.split_last()?;
    let (mut register, mut output, mut left) = (
        Register {
            bits: u32::from_be_bytes(*first),
            longs: longs.iter(),
        },
        vec![0; size],
        size,
    );
    while left > 0 {
        let (length, offset_width) = match (register.take(1), register.take(1)) {
            (0, 0) => (register.take(3) + 1, 0),
            (0, _) => (2, 8),
            (_, 0) => {
                if register.take(1) == 0 {
                    (3, 9)
                } else {
                    (4, 10)
                }
            }
            _ => {
                if register.take(1) == 0 {
                    (register.take(8) + 1, 12)
                } else {
                    (register.take(8) + 9, 0)
                }
            }
        };
        let offset = register.take(offset_width);
        let end = left;
        left = left.checked_sub(length)?;
        if offset_width == 0 {
            for byte in output[left..end].iter_mut().rev() {
                *byte = register.take(8) as u8;
            }
        } else {
            for place in (left..end).rev() {
                output[place] = output[place + offset];
            }
        }
    }
    Some(output)
}
